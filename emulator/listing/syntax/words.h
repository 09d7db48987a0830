#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "emulator/text/text.h"

namespace hp32 {

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline bool has_small_letter(std::string_view text) {
    return std::ranges::any_of(text, ascii::is_lower);
}
inline bool has_capital(std::string_view text) {
    return std::ranges::any_of(text, ascii::is_upper);
}
inline bool has_digit(std::string_view text) { return std::ranges::any_of(text, ascii::is_digit); }

inline bool has_only_signs(std::string_view text) {
    return std::ranges::none_of(text, ascii::is_alphanumeric);
}

/// Words in capitals, which stand for themselves in either case.
using Words = std::initializer_list<std::string_view>;

inline bool is_one_of(std::string_view word, Words names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return is_spelt(word, name); });
}

/// The same for any word of `text`, or any run of letters in a word.
inline bool has_any_word(std::string_view text, Words names) {
    for (auto end = text.begin(); end != text.end();) {
        const auto start = std::find_if(end, text.end(), ascii::is_letter);
        end = std::find_if_not(start, text.end(), ascii::is_letter);
        if (is_one_of({start, end}, names)) return true;
    }
    return false;
}

/// It stops at a dozen, which is more than any line has.
inline std::size_t count_words(std::string_view text) {
    constexpr std::size_t many = 12;
    std::size_t count = 0;
    while (count < many && !take_word(text).empty()) ++count;
    return count;
}

inline bool has_lower_case_word(std::string_view text) {
    const auto are_lower = [](char left, char right) {
        return ascii::is_lower(left) && ascii::is_lower(right);
    };
    return std::ranges::adjacent_find(text, are_lower) != text.end();
}

/// True for `Enter`, but not for `ENTER` or `CLx`.
inline bool is_capitalised(std::string_view text) {
    return text.size() > 2 && ascii::is_upper(text[0]) && ascii::is_lower(text[1]) &&
           ascii::is_lower(text[2]);
}

/// True for `x&lt` or `A&#215`: the `;` of an HTML entity was taken to start a comment.
inline bool ends_in_entity(std::string_view text) {
    const std::size_t start = text.rfind('&');
    if (start == std::string_view::npos) return false;
    const std::string_view name = text.substr(start + 1);
    return (name.starts_with('#') || has_lower_case_word(name)) && !contains(name, " ") &&
           ascii::is_alphanumeric(name.back());
}

inline bool ends_as_sentence(std::string_view text) {
    return text.ends_with('.') || text.ends_with(':') || text.ends_with('!') || text.ends_with('?');
}

/// True for text that is surely no line, however garbled: `Now add them up.` It is not so for a
/// question, a formula, a message in capitals, or words in brackets that stand for lines.
inline bool is_plain_sentence(std::string_view text) {
    constexpr std::size_t long_sentence = 9;
    if (text.starts_with("-- ") && text.ends_with(" --") && text.size() > 6) {
        text = text.substr(3, text.size() - 6);
    }
    const std::size_t words = count_words(text);
    const bool has_sign = text.find_first_of("=*^<>?") != std::string_view::npos;
    const bool is_heading = is_capitalised(text) && text.ends_with(':');
    return ascii::is_alphanumeric(text[0]) && (words > 1 || is_heading) &&
           (!has_sign || words >= long_sentence) &&
           2 * std::ranges::count_if(text, ascii::is_lower) >
               std::ranges::count_if(text, ascii::is_letter);
}

/// `Page 2`, `Page 1 of 9`, or a row of dashes or the like: it says nothing about a program.
inline bool is_furniture(std::string_view text) {
    constexpr auto nowhere = std::string_view::npos;
    if (text == "--") return true;
    if (take_prefix(text, "PAGE ")) return text.find_first_not_of("0123456789 of/") == nowhere;
    return text.size() > 2 && text.find_first_not_of("-=_*~: \t") == nowhere &&
           std::ranges::count(text, text.back()) + std::ranges::count(text, '-') > 2;
}

}  // namespace hp32
