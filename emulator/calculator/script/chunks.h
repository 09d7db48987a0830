#pragma once

#include <algorithm>
#include <string_view>

#include "emulator/calculator/script/word_reader.h"
#include "emulator/text/ascii.h"

namespace hp32 {

/// A run of text with no white space in it, which may hold several words.
struct Chunk {
    std::string_view text;
    /// Where it ends in the whole text.
    std::size_t end = 0;
    /// More of it may still be typed.
    bool is_open = false;
};

/// The next chunk from `start` on. It is empty at the end of the text.
inline Chunk chunk_at(std::string_view text, std::size_t start, TextEnd text_end) {
    while (start < text.size() && ascii::is_space(text[start])) ++start;
    std::size_t end = start;
    // No word is nearly so long, and a megabyte of `1+1+` must not be searched again for each one.
    constexpr std::size_t longest = 256;
    while (end < std::min(text.size(), start + longest) && !ascii::is_space(text[end])) ++end;
    return {text.substr(start, end - start), end, end == text.size() && text_end == TextEnd::open};
}

}  // namespace hp32
