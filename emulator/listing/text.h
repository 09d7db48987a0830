#pragma once

#include <string>
#include <string_view>

namespace hp32 {

/// Valid UTF-8 with no control characters: each of those, and each bad byte, becomes U+FFFD.
std::string printable(std::string_view text);

/// The same text in ASCII, with stand-ins for the calculator's symbols and `?` for the rest.
std::string to_ascii(std::string_view text);

}  // namespace hp32
