#include "emulator/checker/mistakes.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "emulator/calculator/calculator.h"
#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Any two names of a group can be misread for each other.
constexpr auto similar_names =
    std::to_array<std::string_view>({"STO STO+ STO- STO× STO÷",
                                     "RCL RCL+ RCL- RCL× RCL÷",
                                     "STO RCL",
                                     "STO+ RCL+",
                                     "STO- RCL-",
                                     "STO× RCL×",
                                     "STO÷ RCL÷",
                                     "GTO XEQ",
                                     "GTO STO",
                                     "ISG DSE",
                                     "INPUT VIEW",
                                     "SF CF FS?",
                                     "+ - × ÷",
                                     "- +/-",
                                     "+ Σ+",
                                     "Σ+ Σ-",
                                     "R↓ R↑ RND",
                                     "IP FP",
                                     "LN LOG",
                                     "eˣ yˣ 10ˣ x²",
                                     "SQRT x² ˣ√y",
                                     "RTN STOP PSE",
                                     "CLx CLΣ CLVARS",
                                     "x<>y x≠y? x<y? x>y? x=y? x≤y? x≥y?",
                                     "x≠0? x<0? x>0? x=0? x≤0? x≥0?",
                                     "x≠y? x≠0?",
                                     "x<y? x<0?",
                                     "x>y? x>0?",
                                     "x=y? x=0?",
                                     "x≤y? x≤0?",
                                     "x≥y? x≥0?",
                                     "y,x→θ,r θ,r→y,x",
                                     "CMPLX+ CMPLX- CMPLX× CMPLX÷"});

constexpr auto similar_operands = std::to_array<std::string_view>(
    {"I i (i)", "I J L T", "O Q D", "C G O", "U V", "V W", "V Y", "M N", "M W", "N H", "N Z", "E F",
     "P R B", "B D", "S Z", "K X", "X Y"});

/// The other words of the groups that `word` is in.
std::vector<std::string_view> similar_to(std::string_view word,
                                         std::span<const std::string_view> groups) {
    std::vector<std::string_view> found;
    for (const std::string_view group : groups) {
        std::vector<std::string_view> words = words_of(group);
        if (std::erase(words, word) > 0) found.insert(found.end(), words.begin(), words.end());
    }
    return found;
}

void add_mistake(std::vector<Mistake>& mistakes, SlipKind kind, const std::string& text) {
    if (auto line = parse_instruction(text)) mistakes.push_back({kind, {std::move(*line)}});
}

void add_look_alikes(std::vector<Mistake>& mistakes, const Line& line) {
    const std::string name{spec(line.op).name};
    const std::string operand = operand_text(line.op, line.operand);
    for (const std::string_view other : similar_to(operand, similar_operands)) {
        add_mistake(mistakes, SlipKind::look_alike, name + ' ' + std::string{other});
    }
    for (const std::string_view other : similar_to(name, similar_names)) {
        add_mistake(mistakes, SlipKind::look_alike, std::string{other} + ' ' + operand);
    }
    if (line.op == op("x<>y")) add_mistake(mistakes, SlipKind::look_alike, "x<> Y");
    if (line.op == op("x<>") && operand == "Y") add_mistake(mistakes, SlipKind::look_alike, "x<>y");
}

void add_wrong_digits(std::vector<Mistake>& mistakes, const Line& line) {
    constexpr std::array<std::string_view, 4> similar_digits{"0 6 8 9", "1 7", "3 5 8", "5 6"};
    const std::string text = instruction_text(line);
    add_mistake(mistakes, SlipKind::digit,
                instruction_text({.op = line.op, .number = -line.number}));
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto add = [&](SlipKind kind, std::size_t removed, std::string_view inserted) {
            add_mistake(mistakes, kind, std::string{text}.replace(at, removed, inserted));
        };
        for (const auto digit : similar_to(text.substr(at, 1), similar_digits)) {
            add(SlipKind::look_alike, 1, digit);
        }
        for (const char digit : std::string_view{"0123456789"}) {
            add(SlipKind::digit, 1, {&digit, 1});
        }
        add(SlipKind::digit, 1, "");
        add(SlipKind::digit, 0, text.substr(at, 1));
        if (at + 1 < text.size()) add(SlipKind::digit, 2, std::string{text[at + 1], text[at]});
    }
}

bool are_neighbours(Key left, Key right) {
    // The lower rows have five keys across the width of six.
    const auto across = [](KeyPlace place) {
        return (2 * place.column + 1) * (place.row < 3 ? 5 : 6);
    };
    const KeyPlace from = place_of(left);
    const KeyPlace to = place_of(right);
    const int apart = std::abs(across(from) - across(to));
    return from.row == to.row ? std::abs(from.column - to.column) == 1
                              : std::abs(from.row - to.row) == 1 && apart <= 6;
}

void add_wrong_keys(std::vector<Mistake>& mistakes, const Line& line, const Model& model) {
    constexpr std::size_t most_keys = 6;
    const std::vector<Key> right = keys_of(line, model.family);
    for (std::size_t at = 0; at < right.size() && right.size() <= most_keys; ++at) {
        const bool shifts = is_shift(right[at], model.family);
        std::vector<Key> keys = right;
        for (std::uint8_t index = 0; index < key_count; ++index) {
            keys[at] = Key{index};
            if (!are_neighbours(right[at], keys[at])) continue;
            const bool is_other_shift = shifts && is_shift(keys[at], model.family);
            mistakes.push_back(
                {is_other_shift ? SlipKind::missed_shift : SlipKind::neighbouring_key,
                 lines_recorded(keys, model)});
        }
        keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(at));
        if (shifts) mistakes.push_back({SlipKind::missed_shift, lines_recorded(keys, model)});
    }
}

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
    if (calculator.display().menu || calculator.display().is_lit(Annunciator::letters)) return {};
    calculator.settle();
    return calculator.program().lines.to_vector();
}

std::vector<Mistake> mistakes_of(const Line& line, const Model& model) {
    std::vector<Mistake> mistakes;
    if (line.op == op("number")) {
        add_wrong_digits(mistakes, line);
    } else {
        add_look_alikes(mistakes, line);
    }
    add_wrong_keys(mistakes, line, model);
    std::erase_if(mistakes, [&](const Mistake& mistake) {
        return mistake.lines.empty() || std::ranges::any_of(mistake.lines, is_label) ||
               (mistake.lines.size() == 1 && same_step(mistake.lines[0], line));
    });
    std::ranges::stable_sort(mistakes, {}, &Mistake::kind);
    return mistakes;
}

}  // namespace hp32
