#pragma once

#include <span>
#include <vector>

#include "emulator/calculator/keyboard/keyboard.h"
#include "emulator/checker/mistakes.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// A label's lines, with the keys that record each.
struct KeyedLabel {
    std::span<const Line> lines{};
    Model model = model_32sii;
    std::vector<std::vector<Key>> keys{};
};

KeyedLabel keyed_label(std::span<const Line> lines, const Model& model);

/// What one false key press in the line at `at` would record: a neighbouring key, a key missed or
/// doubled, or two keys out of turn. They are found by pressing those keys on a calculator.
std::vector<Slip> finger_slips(const KeyedLabel& label, std::size_t at);

/// The same for a press of any key that is no neighbour of the right one.
std::vector<Slip> wrong_key_slips(const KeyedLabel& label, std::size_t at);

/// The lines that these keys record in program entry; none if they leave something unfinished.
std::vector<Line> lines_recorded(std::span<const Key> keys, const Model& model);

bool is_shift(Key key, Family family);

/// The keys for `line`, by itself or after `previous`.
std::vector<Key> keys_of(const Line& line, Family family, const Line* previous = nullptr);

}  // namespace hp32
