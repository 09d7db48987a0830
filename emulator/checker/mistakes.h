#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "emulator/calculator/keyboard/keyboard.h"

namespace hp32 {

/// Likeliest first.
enum class SlipKind : std::uint8_t {
    look_alike,
    left_out,
    missed_shift,
    neighbouring_key,
    doubled,
    swapped,
    /// A digit, point or sign of a number.
    digit,
    /// Two lines that became one number.
    run_together,
    extra,
    other,
};

/// What one line may become by a slip.
struct Mistake {
    SlipKind kind = SlipKind::other;
    std::vector<Line> lines{};
};

/// Likeliest first. Slips of the finger are found by pressing the wrong keys on a calculator.
std::vector<Mistake> mistakes_of(const Line& line, const Model& model);

/// The lines that these keys record in program entry; none if they leave something unfinished.
std::vector<Line> lines_recorded(std::span<const Key> keys, const Model& model);

bool is_shift(Key key, Family family);

/// The keys for `line` by itself.
std::vector<Key> keys_of(const Line& line, Family family);

}  // namespace hp32
