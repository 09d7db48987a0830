#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "emulator/text/ascii.h"

namespace hp32 {

/// `1 disc`, `2 discs`.
inline std::string counted(std::uint64_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

/// The text with a capital at its start and a full stop at its end.
inline std::string as_sentence(std::string text) {
    text[0] = ascii::upper(text[0]);
    return text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

}  // namespace hp32
