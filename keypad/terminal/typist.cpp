#include "keypad/terminal/typist.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/entry/operand_entry.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

bool is_figure_or_operator(char character) {
    return std::string_view{"0123456789.+-*/"}.find(character) != std::string_view::npos;
}

bool is_typing_text(const State& state) {
    return state.draft && state.draft->typed && !state.has_overlay();
}

/// True if some spelling of some instruction starts with `text`.
bool starts_spelling(std::string_view text) {
    const std::string start = fold_spelling(text);
    for (const Op function : all_ops()) {
        for (std::string_view names = spec(function).aliases; !names.empty();) {
            const std::string_view name = names.substr(0, names.find(' '));
            if (fold_spelling(name).starts_with(start)) return true;
            names.remove_prefix(std::min(name.size() + 1, names.size()));
        }
        if (fold_spelling(spec(function).name).starts_with(start)) return true;
    }
    return false;
}

}  // namespace

void Typist::reset() {
    end_word();
    opening_.reset();
}

void Typist::end_word() {
    word_.clear();
    has_acted_ = is_glued_ = false;
}

void Typist::type_text(std::string_view text) {
    desk_.change([&](Calculator& calculator) { calculator.type_equation(text); });
    reset();
}

void Typist::key_word(std::string_view word) {
    const WordMeaning meaning = read_word(word, desk_.calculator().state());
    const bool stops = word == "C" || word == "c" || fold_spelling(word) == fold_spelling("R/S");
    if (desk_.calculator().running() && !stops) {
        desk_.complain("The program is running; R/S or C stops it.");
    } else if (meaning.problem.empty()) {
        desk_.key_in(meaning);
    } else {
        desk_.complain(fmt::format("{}: {}", word, problem_text(meaning)));
    }
}

bool Typist::acts_at_once(char character) const {
    const State& state = desk_.calculator().state();
    if (is_figure_or_operator(character)) return true;
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay)) {
        return expects_letter(*entry) && ascii::is_letter(character);
    }
    const auto* menu = std::get_if<MenuId>(&state.overlay);
    return menu != nullptr && *menu >= MenuId::confirm_clear_all &&
           std::string_view{"yYnN"}.find(character) != std::string_view::npos;
}

bool Typist::grow_acted_word(char character) {
    const State& before = start_->snapshot.calculator.state();
    const std::string longer = word_ + character;
    const bool is_operand = std::holds_alternative<OperandEntry>(before.overlay);
    const bool is_number = !number_commands(longer, before.machine.modes.base).empty();
    const bool is_whole =
        (is_operand || is_number || longer == "+/-") && read_word(longer, before).problem.empty();
    if (!is_whole && (is_operand || !starts_spelling(longer))) return false;

    // One more digit only adds a key; anything else changes the meaning of those before it.
    const bool is_plain_number = is_number && !before.has_overlay() && !longer.starts_with('-') &&
                                 longer.size() <= Number::digits;
    const bool only_adds =
        is_whole ? is_plain_number && ascii::is_digit(character) : is_figure_or_operator(character);
    word_ = longer;
    if (only_adds) {
        key_word({&character, 1});
        return true;
    }
    desk_.rewind(*start_);
    has_acted_ = is_whole;
    if (is_whole) key_word(word_);
    return true;
}

void Typist::start_word(char character) {
    is_glued_ = !word_.empty();
    word_ = character;
    has_acted_ = acts_at_once(character);
    // What goes on during a run cannot be taken back.
    start_ = desk_.calculator().running() ? std::nullopt : std::optional{desk_.bookmark()};
    if (!has_acted_) return;
    opening_.reset();
    key_word(word_);
}

bool Typist::is_in_brackets() const {
    return is_spelt(std::string_view{word_}.substr(0, 3), "EQ[") && !word_.ends_with(']');
}

/// R/S ends most lines of a page's instructions, where no space follows it, so it needs none.
void Typist::add_to_name(char character) {
    const bool closes_brackets = is_in_brackets() && character == ']';
    word_ += character;
    if (!closes_brackets && !is_spelt(word_, "R/S")) return;
    key_word(word_);
    has_acted_ = true;
    start_.reset();
    opening_.reset();
}

std::optional<std::string> Typist::type(char character) {
    if (is_typing_text(desk_.calculator().state())) {
        type_text({&character, 1});
    } else if (character == ' ' && !is_in_brackets()) {
        if (!pending().empty()) return finish_name();
        end_word();
    } else if (!pending().empty()) {
        add_to_name(character);
    } else {
        const bool may_grow = !word_.empty() && start_ && (!is_glued_ || ascii::is_digit(word_[0]));
        if (!may_grow || !grow_acted_word(character)) start_word(character);
    }
    return std::nullopt;
}

/// Among equations, what is no name is text, and so is a letter by itself other than the key C.
bool Typist::is_equation_text(bool is_known) const {
    const State& state = desk_.calculator().state();
    if (!state.edits_equations() || state.has_overlay()) return false;
    const bool is_variable = word_.size() == 1 && ascii::is_letter(word_[0]) &&
                             std::string_view{"CcEnrmb"}.find(word_[0]) == std::string_view::npos;
    return !is_known || is_variable || (is_glued_ && state.draft);
}

/// In `C = 2*PI*R` and `sin (x)`, the second word shows that the first was no key but text.
bool Typist::reopen_as_text(const Opening& opening) {
    const bool was_variable =
        opening.word.size() == 1 && !find_op(opening.word) && word_.starts_with('=');
    const bool was_function = word_.size() > 1 && word_.starts_with('(') && find_op(opening.word);
    if (!was_variable && !was_function) return false;
    desk_.rewind(opening.before);
    type_text(opening.word + word_);
    return true;
}

std::optional<std::string> Typist::own_word(const std::string& word) const {
    const auto found = std::ranges::find(own_words_, fold_spelling(word), fold_spelling);
    return found == own_words_.end() ? std::nullopt : std::optional{*found};
}

/// `Roll`, before `dn`.
bool Typist::is_half_of_spelling() const {
    return word_.find(' ') == std::string::npos && !find_op(word_) && starts_spelling(word_) &&
           completions().empty();
}

std::optional<std::string> Typist::finish_name() {
    const std::optional<Opening> opening = std::exchange(opening_, std::nullopt);
    if (opening && reopen_as_text(*opening)) return std::nullopt;
    const bool is_known = read_word(word_, desk_.calculator().state()).problem.empty();
    if (!own_word(word_) && is_equation_text(is_known)) {
        type_text(word_);
    } else if (!is_known && is_half_of_spelling()) {
        word_ += ' ';
    } else {
        if (const std::vector<std::string> names = completions(); !is_known && names.size() == 1) {
            word_ = names[0];
        }
        return key_name();
    }
    return std::nullopt;
}

std::optional<std::string> Typist::key_name() {
    const std::string word = word_;
    reset();
    if (std::optional<std::string> own = own_word(word)) return own;
    const State& state = desk_.calculator().state();
    const bool could_open = state.edits_equations() && !state.has_overlay() &&
                            (!state.draft || state.draft->text.empty());
    if (could_open && ascii::is_letter(word[0])) opening_ = {word, desk_.bookmark()};
    key_word(word);
    return std::nullopt;
}

std::optional<std::string> Typist::enter() {
    const bool ends_name = !pending().empty() || (has_acted_ && !start_ && word_.size() > 1);
    const bool was_text = is_typing_text(desk_.calculator().state());
    std::optional<std::string> asked = pending().empty() ? std::nullopt : finish_name();
    if (!pending().empty()) key_word(word_);
    if (!ends_name || (!was_text && is_typing_text(desk_.calculator().state()))) key_word("ENTER");
    reset();
    return asked;
}

void Typist::backspace() {
    if (!pending().empty()) return erase_last_character(word_);
    reset();
    desk_.key_in({{Control::backspace}});
}

void Typist::escape() {
    if (pending().empty()) desk_.key_in({{Control::cancel}});
    reset();
}

std::vector<std::string> Typist::completions() const {
    const State& state = desk_.calculator().state();
    if (pending().empty() || std::holds_alternative<OperandEntry>(state.overlay)) return {};
    std::vector<std::string> names = key_names(state.model().family);
    names.insert(names.end(), own_words_.begin(), own_words_.end());
    const std::string start = fold_spelling(word_);
    std::erase_if(names,
                  [&](const std::string& name) { return !fold_spelling(name).starts_with(start); });
    std::ranges::stable_sort(names, {}, &std::string::size);
    return names;
}

void Typist::complete() {
    const std::vector<std::string> names = completions();
    if (names.empty()) return;
    std::string common = names[0];
    for (const std::string& name : names) {
        common.erase(std::ranges::mismatch(common, name).in1, common.end());
    }
    if (common.size() >= word_.size()) word_ = common;
}

}  // namespace hp32
