#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hp32 {

/// What a symbol stands for, if it is one of several that look alike: `∙` is `*`, and `≦` is `<=`.
std::optional<std::string_view> look_alike_of(char32_t character);

/// The text with every kind of minus, times and divide sign in its ASCII form.
std::string with_plain_signs(std::string_view text);

}  // namespace hp32
