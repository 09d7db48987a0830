#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "emulator/listing/page/classify.h"

namespace hp32 {

// For stage 3 alone: which of the candidates number lines.

/// What a listing has between each number and its instruction.
enum class Filler : std::uint8_t { none, key_codes, dash, dash_and_space };

/// Reads the text after a line number.
Cell without_filler(std::string_view text, Filler filler);

struct NumberVerdict {
    bool numbers_line = false;
    /// It, or a line before it in its routine, does not start a row.
    bool is_run_on = false;
    Filler filler = Filler::none;
    bool follows_keys = false;
};

/// One for each cell.
std::vector<NumberVerdict> judge_line_numbers(std::span<const PageCell> cells);

}  // namespace hp32
