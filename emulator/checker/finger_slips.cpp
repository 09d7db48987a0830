#include "emulator/checker/finger_slips.h"

#include <algorithm>
#include <cstdlib>

#include "emulator/calculator/calculator.h"
#include "emulator/calculator/keyboard/keystrokes.h"

namespace hp32 {

namespace {

/// The work grows with the square of a line's keys, so the longest equations are left out.
constexpr std::size_t most_keys_tried = 150;

/// True for the keys that touch, at a side or a corner.
bool are_neighbours(Key left, Key right) {
    const KeyPlace from = place_of(left);
    const KeyPlace to = place_of(right);
    return left != right && std::abs(from.row - to.row) <= 1 &&
           std::abs(from.column - to.column) <= 1;
}

/// The keys of a line and of those round it, with which to try slips.
class KeyedPassage {
  public:
    KeyedPassage(std::span<const Line> lines, std::size_t at, const Model& model)
        : model_{model}, first_{at > 0 && !is_label(lines[at - 1]) ? at - 1 : at} {
        lines_ = lines.subspan(first_, std::min(lines.size(), at + 3) - first_);
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            if (first_ + index == at) own_start_ = keys_.size();
            const Line* previous = index > 0 ? &lines_[index - 1] : nullptr;
            for (const Keystroke& press : keystrokes_for(lines_[index], previous, model.family)) {
                keys_.push_back(press.key);
            }
            if (first_ + index == at) own_end_ = keys_.size();
        }
    }

    /// Calls `trial` for each press of the line.
    std::vector<Slip> slips(void (KeyedPassage::*trial)(std::size_t)) && {
        if (own_end_ - own_start_ > most_keys_tried) return {};
        for (std::size_t at = own_start_; at < own_end_; ++at) (this->*trial)(at);
        return std::move(slips_);
    }

    void try_far_keys(std::size_t at) {
        for (std::uint8_t index = 0; index < key_count; ++index) {
            if (!are_neighbours(keys_[at], Key{index})) {
                attempt(SlipKind::wrong_key, at, 1, {Key{index}});
            }
        }
    }

    void try_fumbles(std::size_t at) {
        const Key right = keys_[at];
        const bool shifts = is_shift(right, model_.family);
        for (std::uint8_t index = 0; index < key_count; ++index) {
            const Key wrong{index};
            if (!are_neighbours(right, wrong)) continue;
            const bool is_other_shift = shifts && is_shift(wrong, model_.family);
            attempt(is_other_shift ? SlipKind::missed_shift : SlipKind::neighbouring_key, at, 1,
                    {wrong});
        }
        attempt(shifts ? SlipKind::missed_shift : SlipKind::missed_key, at, 1, {});
        attempt(SlipKind::doubled_key, at, 1, {right, right});
        if (at + 1 < keys_.size()) attempt(SlipKind::swapped_keys, at, 2, {keys_[at + 1], right});
    }

  private:
    /// Presses `pressed` in place of `count` keys, and keeps the lines that come out otherwise.
    void attempt(SlipKind kind, std::size_t at, std::ptrdiff_t count,
                 std::initializer_list<Key> pressed) {
        std::vector<Key> keys = keys_;
        const auto place = keys.begin() + static_cast<std::ptrdiff_t>(at);
        keys.insert(keys.erase(place, place + count), pressed);
        const std::vector<Line> recorded = lines_recorded(keys, model_);
        if (recorded.empty() || std::ranges::any_of(recorded, is_label)) return;
        std::span<const Line> meant = lines_;
        std::span<const Line> keyed = recorded;
        const auto both_have_more = [&] { return !meant.empty() && !keyed.empty(); };
        std::size_t start = first_;
        for (; both_have_more() && same_step(meant.front(), keyed.front()); ++start) {
            meant = meant.subspan(1);
            keyed = keyed.subspan(1);
        }
        while (both_have_more() && same_step(meant.back(), keyed.back())) {
            meant = meant.first(meant.size() - 1);
            keyed = keyed.first(keyed.size() - 1);
        }
        if (meant.empty() && keyed.empty()) return;
        slips_.push_back({kind, start, meant.size(), {keyed.begin(), keyed.end()}});
    }

    Model model_;
    /// The index of the passage's first line in its label.
    std::size_t first_;
    std::span<const Line> lines_;
    std::vector<Key> keys_;
    /// Where the keys of the line being tried start and end.
    std::size_t own_start_ = 0;
    std::size_t own_end_ = 0;
    std::vector<Slip> slips_;
};

}  // namespace

bool is_shift(Key key, Family family) {
    const Command& command = key_cap(key, family).plain.command;
    return command == Command{Control::left_shift} || command == Command{Control::right_shift};
}

std::vector<Key> keys_of(const Line& line, Family family) {
    std::vector<Key> keys;
    for (const Keystroke& press : keystrokes_for(line, nullptr, family)) keys.push_back(press.key);
    return keys;
}

std::vector<Line> lines_recorded(std::span<const Key> keys, const Model& model) {
    Calculator calculator{model};
    calculator.perform(Control::program);
    for (const Key key : keys) calculator.press(key);
    if (calculator.state().has_overlay() || calculator.state().workspace != Workspace::program) {
        return {};
    }
    calculator.settle();
    return calculator.program().lines.to_vector();
}

std::vector<Slip> finger_slips(std::span<const Line> lines, std::size_t at, const Model& model) {
    return KeyedPassage{lines, at, model}.slips(&KeyedPassage::try_fumbles);
}

std::vector<Slip> wrong_key_slips(std::span<const Line> lines, std::size_t at, const Model& model) {
    return KeyedPassage{lines, at, model}.slips(&KeyedPassage::try_far_keys);
}

}  // namespace hp32
