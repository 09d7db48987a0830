#pragma once

#include <span>
#include <vector>

#include "emulator/calculator/keyboard/keyboard.h"
#include "emulator/checker/mistakes.h"

namespace hp32 {

/// What one false key press in the line at `at` would record: a neighbouring key, a key missed or
/// doubled, or two keys out of turn. They are found by pressing those keys on a calculator, with
/// the lines on both sides, since a line that is left unfinished takes keys from the next.
std::vector<Slip> finger_slips(std::span<const Line> lines, std::size_t at, const Model& model);

/// The same for a press of any key that is no neighbour of the right one.
std::vector<Slip> wrong_key_slips(std::span<const Line> lines, std::size_t at, const Model& model);

/// The lines that these keys record in program entry; none if they leave something unfinished.
std::vector<Line> lines_recorded(std::span<const Key> keys, const Model& model);

bool is_shift(Key key, Family family);

/// The keys for `line` by itself.
std::vector<Key> keys_of(const Line& line, Family family);

}  // namespace hp32
