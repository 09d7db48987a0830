#include "emulator/calculator/script/word_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/entry/workspaces.h"
#include "emulator/calculator/script/chunks.h"
#include "emulator/calculator/script/equation_words.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/look_alikes.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

Word spanning(std::size_t length, Word word) {
    word.length = length;
    return word;
}

bool is_operator(char c) { return c == '+' || c == '-' || c == '*' || c == '/'; }

/// How many bytes of `text` its first `count` characters take.
std::size_t bytes_of(std::string_view text, std::size_t count) {
    std::string_view rest = text;
    for (; count > 0 && !rest.empty(); --count) take_character(rest);
    return text.size() - rest.size();
}

/// How far the characters that a number may have reach, whether or not they make one.
std::size_t number_reach(std::string_view text, Base base) {
    std::size_t at = text.starts_with('-') ? 1 : 0;
    const auto skip_digits = [&] {
        const auto is_part = [&](char c) {
            const bool is_hex = ascii::upper(c) >= 'A' && ascii::upper(c) <= 'F';
            return ascii::is_digit(c) || c == '.' || c == ',' ||
                   (is_hex && base == Base::hexadecimal);
        };
        while (at < text.size() && is_part(text[at])) ++at;
    };
    skip_digits();
    if (at == text.size() || ascii::upper(text[at]) != 'E') return at;
    ++at;
    if (at < text.size() && (text[at] == '-' || text[at] == '+')) ++at;
    skip_digits();
    return at;
}

/// The number that starts a chunk, but without the first letters of a name, as in `5enter`.
std::size_t number_length(std::string_view chunk, Base base) {
    std::size_t length = number_reach(chunk, base);
    if (length > 0 && chunk[length - 1] == '+') --length;
    const bool is_in_name = length < chunk.size() && !is_operator(chunk[length]);
    while (is_in_name && length > 0 && ascii::is_letter(chunk[length - 1])) --length;
    return chunk.substr(0, length) == "-" ? 0 : length;
}

/// `1/x`, `10^x`, `+/-`, `/c` or `->HMS` at the start of a chunk.
std::size_t odd_name_length(std::string_view chunk) {
    constexpr std::size_t longest = 8;
    for (std::size_t length = std::min(chunk.size(), longest); length > 1; --length) {
        const bool ends_here =
            length == chunk.size() || is_operator(chunk[length]) || ascii::is_digit(chunk[length]);
        if (ends_here && find_op(chunk.substr(0, length))) return length;
    }
    return 0;
}

/// The length of a first word that needs no space after it, or zero. Directly after another word,
/// as in `2-3*` and `3+-`, a sign is an operator.
std::size_t leading_length(std::string_view chunk, Base base, bool is_joined) {
    if (chunk.starts_with("+/-")) return 3;
    if (is_joined && is_operator(chunk[0])) return chunk.starts_with("->") ? 0 : 1;
    const bool may_be_odd_name =
        !ascii::is_letter(chunk[0]) && number_reach(chunk, base) < chunk.size();
    if (const std::size_t name = may_be_odd_name ? odd_name_length(chunk) : 0) return name;
    if (const std::size_t number = number_length(chunk, base)) return number;
    return is_operator(chunk[0]) && !chunk.starts_with("->") ? 1 : 0;
}

/// A listing reads `+5` and `+-` as one line each, and the keys as two.
std::string_view doubt_about_plus(std::string_view chunk) {
    if (chunk.size() < 2 || chunk[0] != '+') return "";
    if (ascii::is_digit(chunk[1])) return "leave out the +, or put a space after it to add";
    return chunk[1] == '-' ? "write +/- to change the sign, or + - to add and subtract" : "";
}

/// Joins a spelling of several words, such as `Roll dn` or `X NE Y?`, unless each is a key.
std::optional<Word> with_later_words(Word first, std::string_view text, TextEnd end,
                                     const State& state) {
    std::string joined{text.substr(0, first.length)};
    bool are_all_keys = !first.is_unknown();
    Chunk next{.text = {}, .end = first.length};
    for (int count = 1; count < 3 && starts_longer_spelling(joined); ++count) {
        next = chunk_at(text, next.end, end);
        joined += next.text;
        if (next.is_open && (starts_longer_spelling(joined) || find_op(joined))) {
            return std::nullopt;
        }
        if (next.is_open || next.text.empty()) break;
        are_all_keys = are_all_keys && !meaning_of_word(next.text, state).is_unknown();
        if (find_op(joined) && !are_all_keys) {
            first = spanning(next.end, meaning_of_word(joined, state));
        }
    }
    return first;
}

/// The `FN` and `d` of `INTEG FN d X` are no operands. Zero if the chunk is neither.
std::optional<std::size_t> integral_filler_length(std::string_view text, TextEnd end) {
    const Chunk chunk = chunk_at(text, 0, end);
    if (chunk.is_open && (is_spelt(chunk.text, "F") || is_spelt(chunk.text, "FN"))) {
        return std::nullopt;
    }
    if (is_spelt(chunk.text, "FN")) return chunk.end;
    if (chunk.text != "d") return 0;
    const Chunk next = chunk_at(text, chunk.end, end);
    if (next.is_open && (next.text.size() < 2 || next.text[0] == '(')) return std::nullopt;
    return letter_named(next.text) ? chunk.end : 0;
}

std::optional<Word> read_operand(std::string_view text, TextEnd end, const State& state) {
    const auto& entry = std::get<OperandEntry>(state.overlay);
    if (entry.op == op("∫FN d")) {
        const std::optional<std::size_t> filler = integral_filler_length(text, end);
        if (filler != 0) {
            return filler ? std::optional{spanning(*filler, {Word::Kind::space})} : std::nullopt;
        }
    }
    const Chunk chunk = chunk_at(text, 0, end);
    const std::string_view first = text.substr(0, bytes_of(text, 1));
    std::size_t length = 0;
    if (takes_digit(entry.op)) {
        length = chunk.text.find_first_not_of("0123456789.");
    } else if (!entry.after_point &&
               (ascii::is_letter(text[0]) || is_operator(with_plain_signs(first)[0]))) {
        length = first.size();
    } else if (!entry.after_point && is_spelt(text.substr(0, 3), "(I)")) {
        length = 3;
    }
    if (length == 0 || length == std::string_view::npos) {
        if (chunk.is_open) return std::nullopt;
        length = chunk.end;
    }
    return spanning(length, meaning_of_operand(text.substr(0, length), entry, state.model()));
}

/// The Y or N that answers a question needs no space.
bool answers_question(char first, const State& state) {
    const std::optional<Menu> menu = open_menu(state);
    const std::optional<Command> item = menu ? item_named({&first, 1}, *menu) : std::nullopt;
    return item && is_any_of(*item, {Control::yes, Control::no});
}

std::optional<Word> read_physical_key(std::string_view text, Family family) {
    constexpr std::size_t longest = 12;
    const std::size_t close = text[0] == '[' ? text.substr(0, longest).find(']') : text.npos;
    const std::optional<Key> key =
        close == text.npos ? std::nullopt : bracketed_key(text.substr(0, close + 1), family);
    if (!key) return std::nullopt;
    return Word{.kind = Word::Kind::physical, .key = *key, .length = close + 1};
}

/// If memory fills part way through a word, none of it stays: `1.5` must not leave a line `1`.
void key_whole(Calculator& calculator, const std::vector<Command>& commands) {
    std::optional<State> before;
    if (commands.size() > 1 && calculator.state().workspace != Workspace::stack) {
        before = calculator.state();
    }
    for (const Command& command : commands) {
        calculator.perform(command);
        if (!before || calculator.error() != Status::memory_full) continue;
        before->number.reset();
        show_error(*before, Status::memory_full);
        calculator = Calculator{std::move(*before)};
        return;
    }
}

}  // namespace

std::optional<Word> WordReader::read(std::string_view text, TextEnd end, const State& state) const {
    if (is_typing_text(state)) return read_plain_text(text, end, state);
    if (ascii::is_space(text[0])) return Word{.kind = Word::Kind::space, .length = 1};
    if (std::optional<Word> key = read_physical_key(text, state.model().family)) return key;
    if (std::holds_alternative<OperandEntry>(state.overlay)) return read_operand(text, end, state);
    if (answers_question(text[0], state)) {
        return spanning(1, meaning_of_word(text.substr(0, 1), state));
    }
    if (is_spelt(text.substr(0, 3), "R/S")) {
        return Word{.commands = {Control::run_stop}, .length = 3};
    }
    if (is_spelt(text.substr(0, 3), "EQ[")) return read_bracketed_equation(text, end, state);
    if (state.edits_equations() && !state.has_overlay()) {
        const std::optional<bool> is_text = starts_plain_text(text, end, state);
        if (!is_text) return std::nullopt;
        if (*is_text) return read_plain_text(text, end, state);
    }
    std::optional<Word> word = read_keys(text, end, state);
    if (word && is_joined_) check_joint(*word, text);
    if (word && word->kind == Word::Kind::number && word->caution.empty()) {
        word->caution = caution_for(*word, state);
    }
    return word;
}

std::optional<Word> WordReader::read_keys(std::string_view text, TextEnd end,
                                          const State& state) const {
    const Chunk chunk = chunk_at(text, 0, end);
    const std::string plain = with_plain_signs(chunk.text);
    const Base base = keying_base(state);
    const std::size_t leading = leading_length(plain, base, is_joined_);
    if (chunk.is_open &&
        (leading == 0 || number_reach(plain, base) == plain.size() ||
         starts_longer_spelling(plain) || (leading > 1 && leading == plain.size()))) {
        return std::nullopt;
    }
    if (const std::string_view doubt = is_joined_ ? "" : doubt_about_plus(plain); !doubt.empty()) {
        return chunk.is_open ? std::nullopt
                             : std::optional{spanning(chunk.end, refused({std::string{doubt}}))};
    }
    if (leading > 0 && leading < plain.size()) {
        return spanning(bytes_of(chunk.text, leading),
                        meaning_of_word(plain.substr(0, leading), state));
    }
    Word word = spanning(chunk.end, meaning_of_word(plain, state));
    const bool may_go_on =
        word.is_unknown() || is_spelt(plain, "X") || is_spelt(plain, "R") || is_spelt(plain, "E");
    return may_go_on ? with_later_words(std::move(word), text, end, state) : word;
}

void WordReader::check_joint(Word& word, std::string_view text) const {
    const bool is_number = word.kind == Word::Kind::number;
    const bool is_line_number =
        is_number && (lettered_ == op("GTO") ||
                      (lettered_ && text[0] == '0' && word.length > 1 && ascii::is_digit(text[1])));
    if (is_line_number) {
        word.refusal = {"a label has one letter; to go to a line, type GTO . A05"};
    } else if (lettered_ && ascii::is_letter(text[0])) {
        word.refusal = {fmt::format("{} takes one letter", spec(*lettered_).name)};
    } else if (is_number && is_after_number_) {
        word.refusal = {"put a space between two numbers"};
    }
}

std::string WordReader::caution_for(const Word& number, const State& state) const {
    if (state.edits_equations()) return "";
    const NumberEntry start = is_after_number_
                                  ? NumberEntry{keying_base(state), state.model().has_fractions()}
                                  : number_in_progress(state);
    const NumberEntry keyed = start.after(number.commands);
    if (keyed.last_refusal().empty()) return "";
    std::string left = keyed.text(state.machine.modes.display.comma_radix);
    left.pop_back();
    return fmt::format("{}, so {}", keyed.last_refusal(),
                       keyed.empty() ? "nothing is keyed" : "it is keyed as " + left);
}

void WordReader::key_in(Calculator& calculator, const Word& word) {
    using enum Word::Kind;
    const auto* entry = std::get_if<OperandEntry>(&calculator.state().overlay);
    const bool is_letter = entry != nullptr && word.commands.size() == 1 &&
                           std::holds_alternative<Letter>(word.commands[0]);
    lettered_ = is_letter ? std::optional{entry->op} : std::nullopt;
    is_joined_ = word.kind != space;
    if (word.kind == space || word.refusal) return;
    if (word.kind == number && is_after_number_) {
        // In an equation a space parts two numbers.
        calculator.state().draft ? calculator.perform(Control::run_stop) : calculator.end_number();
    }
    if (word.kind == physical) calculator.press(word.key);
    key_whole(calculator, word.commands);
    if (word.kind == text) calculator.type_equation(word.equation);
    if (word.kind == equation) calculator.settle();
    if (word.kind == equation || word.kind == text_end) store_equation(calculator, word.equation);
    is_after_number_ =
        word.kind == number && (calculator.state().number || calculator.state().draft);
}

std::string refusal_text(std::string_view word, const Refusal& refusal) {
    constexpr std::size_t longest_quoted = 40;
    word = trimmed(word);
    const std::optional<std::string> name = refusal.is_unknown ? suggest_name(word) : std::nullopt;
    std::string reason = printable(refusal.reason) + (name ? "; did you mean " + *name + "?" : "");
    if (word.empty()) return reason;
    return fmt::format("cannot key '{}': {}",
                       printable(word.substr(0, bytes_of(word, longest_quoted))), reason);
}

}  // namespace hp32
