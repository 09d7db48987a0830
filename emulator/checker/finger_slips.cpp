#include "emulator/checker/finger_slips.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "emulator/calculator/calculator.h"
#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/instructions/lookup.h"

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

Calculator in_program_entry(const Model& model) {
    Calculator calculator{model};
    calculator.perform(Control::program);
    return calculator;
}

/// Missing if the keys have left something unfinished.
std::optional<std::vector<Line>> lines_in(Calculator& calculator) {
    const State& state = calculator.state();
    if (state.has_overlay() || state.workspace != Workspace::program) return std::nullopt;
    calculator.settle();
    return calculator.program().lines.to_vector();
}

/// True if the next key starts a new line after the last, whatever was pressed before.
bool is_between_lines(const State& state) {
    return state.workspace == Workspace::program && !state.has_overlay() && !state.number &&
           !state.draft && !state.message && state.shift == Shift::none &&
           state.line_shown() == state.program->last_line();
}

/// The keys of one line, with which to try slips. The line above is keyed first, since a wrong key
/// may delete it, and up to two lines below, since a line left unfinished takes keys from them.
class KeyedPassage {
  public:
    KeyedPassage(const KeyedLabel& label, std::size_t at)
        : label_{label},
          at_{at},
          first_{at > 0 && !is_label(label.lines[at - 1]) ? at - 1 : at},
          own_{label.keys[at]},
          before_{in_program_entry(label.model)} {
        if (first_ == at) return;
        // A number that is keyed first needs no keys to part it from the one above.
        const Line& above = label.lines[first_];
        press(before_,
              has_name(above.op) ? label.keys[first_] : keys_of(above, label.model.family));
    }

    /// Calls `trial` for each press of the line.
    std::vector<Slip> slips(void (KeyedPassage::*trial)(std::size_t)) && {
        if (own_.size() > most_keys_tried) return {};
        for (std::size_t index = 0; index < own_.size(); ++index) {
            (this->*trial)(index);
            before_.press(own_[index]);
        }
        return std::move(slips_);
    }

    void try_far_keys(std::size_t index) {
        for (std::uint8_t number = 0; number < key_count; ++number) {
            const Key wrong{number};
            if (wrong != own_[index] && !are_neighbours(own_[index], wrong)) {
                attempt(SlipKind::wrong_key, {wrong}, index + 1);
            }
        }
    }

    void try_fumbles(std::size_t index) {
        const Family family = label_.model.family;
        const Key right = own_[index];
        const bool shifts = is_shift(right, family);
        for (std::uint8_t number = 0; number < key_count; ++number) {
            const Key wrong{number};
            if (!are_neighbours(right, wrong)) continue;
            const bool is_other_shift = shifts && is_shift(wrong, family);
            attempt(is_other_shift ? SlipKind::missed_shift : SlipKind::neighbouring_key, {wrong},
                    index + 1);
        }
        attempt(shifts ? SlipKind::missed_shift : SlipKind::missed_key, {}, index + 1);
        attempt(SlipKind::doubled_key, {right, right}, index + 1);
        if (index + 1 < own_.size()) {
            attempt(SlipKind::swapped_keys, {own_[index + 1], right}, index + 2);
        } else if (at_ + 1 < label_.keys.size() && !label_.keys[at_ + 1].empty()) {
            attempt(SlipKind::swapped_keys, {label_.keys[at_ + 1].front(), right}, index + 2);
        }
    }

  private:
    static void press(Calculator& calculator, std::span<const Key> keys) {
        for (const Key key : keys) calculator.press(key);
    }

    /// Presses `pressed`, and then goes on rightly from the press with the index `next`, which may
    /// be the second of the line below.
    void attempt(SlipKind kind, std::initializer_list<Key> pressed, std::size_t next) {
        Calculator calculator = before_;
        press(calculator, pressed);
        std::size_t end = at_;
        while (end < std::min(label_.lines.size(), at_ + 3)) {
            const std::span<const Key> keys = label_.keys[end++];
            const std::size_t done = std::min(next, keys.size());
            press(calculator, keys.subspan(done));
            next -= done;
            const bool may_run_on = !has_name(label_.lines[end - 1].op);
            if (next == 0 && !may_run_on && is_between_lines(calculator.state())) break;
        }
        if (const std::optional<std::vector<Line>> keyed = lines_in(calculator)) {
            keep_difference(kind, label_.lines.subspan(first_, end - first_), *keyed);
        }
    }

    void keep_difference(SlipKind kind, std::span<const Line> meant, std::span<const Line> keyed) {
        if (std::ranges::any_of(keyed, is_label)) return;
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

    const KeyedLabel& label_;
    std::size_t at_;
    /// The index of the passage's first line in its label.
    std::size_t first_;
    std::span<const Key> own_;
    /// It has had the keys before the press being tried.
    Calculator before_;
    std::vector<Slip> slips_;
};

}  // namespace

KeyedLabel keyed_label(std::span<const Line> lines, const Model& model) {
    KeyedLabel label{lines, model};
    for (std::size_t at = 0; at < lines.size(); ++at) {
        label.keys.push_back(keys_of(lines[at], model.family, at > 0 ? &lines[at - 1] : nullptr));
    }
    return label;
}

bool is_shift(Key key, Family family) {
    const Command& command = key_cap(key, family).plain.command;
    return command == Command{Control::left_shift} || command == Command{Control::right_shift};
}

std::vector<Key> keys_of(const Line& line, Family family, const Line* previous) {
    std::vector<Key> keys;
    for (const Keystroke& press : keystrokes_for(line, previous, family)) keys.push_back(press.key);
    return keys;
}

std::vector<Line> lines_recorded(std::span<const Key> keys, const Model& model) {
    Calculator calculator = in_program_entry(model);
    for (const Key key : keys) calculator.press(key);
    return lines_in(calculator).value_or(std::vector<Line>{});
}

std::vector<Slip> finger_slips(const KeyedLabel& label, std::size_t at) {
    return KeyedPassage{label, at}.slips(&KeyedPassage::try_fumbles);
}

std::vector<Slip> wrong_key_slips(const KeyedLabel& label, std::size_t at) {
    return KeyedPassage{label, at}.slips(&KeyedPassage::try_far_keys);
}

}  // namespace hp32
