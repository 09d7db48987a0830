#include "emulator/listing/syntax/phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/number/base.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Phrase repaired(std::string_view text, const Line& line, std::string_view reason = {}) {
    return {line, fmt::format("read {} as {}{}", excerpt(text), instruction_text(line), reason)};
}

std::optional<Phrase> repaired(std::string_view text, std::string_view meant) {
    const std::optional<Line> line = parse_instruction(meant);
    return line ? std::optional{repaired(text, *line)} : std::nullopt;
}

/// How the marks in a number were taken; empty if it has only a decimal point.
std::string_view reading_of_marks(std::string_view text, RadixMark radix) {
    const bool has_comma = text.find(',') != std::string_view::npos;
    const bool fits = read_number_strictly(text, radix).has_value();
    if ((radix == RadixMark::comma) == fits) {
        if (has_comma) return ", with the comma as the decimal mark";
        if (text.find('.') != std::string_view::npos) return " (the point separates thousands)";
    }
    if (has_comma) return " (the comma separates thousands)";
    const std::size_t space = text.find(' ');
    const bool is_grouped = space < text.find_first_of("eEᴇ") && ascii::is_digit(text[space + 1]);
    return is_grouped ? " (the space separates thousands)" : "";
}

std::optional<Phrase> read_decimal(std::string_view text, RadixMark radix) {
    const std::optional<ParsedNumber> number = read_number(text, radix);
    if (!number || number->outcome.error != MathError::none) return std::nullopt;
    const Line line{.op = op("number"), .number = number->outcome.value};
    if (!number->exact) {
        return Phrase{
            line,
            fmt::format("{} is rounded to {}: numbers have 12 digits and exponents to ±499",
                        excerpt(text), instruction_text(line)),
            Severity::warning};
    }
    const std::string_view reading = reading_of_marks(text, radix);
    return reading.empty() ? Phrase{line} : repaired(text, line, reading);
}

/// `FFh`, `17o` or `101b`, as the HP 35s writes them.
std::optional<Phrase> read_with_base(std::string_view text) {
    const std::size_t kind = std::string_view{"hob"}.find(text.back());
    if (kind == std::string_view::npos || text.size() < 2) return std::nullopt;
    constexpr std::array bases{Base::hexadecimal, Base::octal, Base::binary};
    const std::optional<Number> value = parse_word(text.substr(0, text.size() - 1), bases.at(kind));
    if (!value) return std::nullopt;
    return repaired(text, Line{.op = op("number"), .number = *value});
}

/// True for the name of a shift key or a menu, which a listing of keystrokes puts first.
bool is_lead_in(std::string_view word) {
    const Words lead_ins{"LEFT",   "RIGHT", "SHIFT", "LEFT-SHIFT", "RIGHT-SHIFT", "LS",   "RS",
                         "ORANGE", "BLUE",  "↰",     "↱",          "DISPLAY",     "DISP", "MODES",
                         "FLAGS",  "PARTS", "PROB",  "BASE",       "TESTS",       "LOOP"};
    return is_one_of(word, lead_ins);
}

/// `(left shift) LBL L`, `[STO] [A]`, `<ROLL DOWN>`, `(DISPLAY FIX) 4`, `x?0 >`.
std::optional<Phrase> read_keystrokes(std::string_view text) {
    const bool is_angled = text.size() > 3 && text.starts_with('<') && text.ends_with('>') &&
                           ascii::is_letter(text[1]);
    if (is_angled) return repaired(text, text.substr(1, text.size() - 2));
    std::string_view start = text;
    const bool is_keyed = text.starts_with('(') || text.starts_with('[') ||
                          take_prefix(start, "X?") || is_lead_in(take_word(start));
    // `[1,0]` is a vector, and `[...]` a gap.
    if (!is_keyed || text.find(',') < text.find_first_of("nNrRxX")) return std::nullopt;
    // `[ Return to the index ]` only starts like a key.
    if (text.starts_with('[') && !contains(text, "]")) return std::nullopt;
    std::string keys{text};
    const bool is_indirect = keys.find("(i)") != std::string::npos;
    std::ranges::replace_if(
        keys, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; }, ' ');
    std::string_view rest = trimmed(keys);
    for (std::string_view after = rest; is_lead_in(take_word(after));) rest = trim_start(after);
    // In round brackets alone, only a name in capitals is a key: `(5)` and `(enter)` are remarks.
    const bool is_name = std::ranges::count_if(rest, ascii::is_upper) > 1 &&
                         !has_small_letter(rest) && text.ends_with(')');
    if (text.starts_with('(') && rest.size() == trimmed(keys).size() && !is_name) return {};
    if (take_prefix(rest, "X?") && !rest.empty()) {
        return repaired(text, fmt::format("x{}{}?", rest.substr(1), rest.front()));
    }
    if (!is_indirect || !rest.ends_with('i')) return repaired(text, rest);
    return repaired(text, fmt::format("{}(i)", rest.substr(0, rest.size() - 1)));
}

/// `XEQ A001`.
std::optional<Phrase> read_first_line_branch(std::string_view text) {
    if (!text.ends_with("01")) return std::nullopt;
    const std::string_view digits = branch_digits(text);
    if (digits.empty() || digits.find_first_not_of('0') != digits.size() - 1) return std::nullopt;
    return repaired(text, text.substr(0, text.size() - digits.size()));
}

std::optional<Phrase> read_instruction(std::string_view text, RadixMark radix) {
    if (auto number = ascii::is_letter(text[0]) ? std::nullopt : read_decimal(text, radix)) {
        return number;
    }
    if (std::optional<Line> line = parse_instruction(text)) return Phrase{std::move(*line)};
    for (const auto read : {read_with_base, read_keystrokes, read_first_line_branch}) {
        if (auto phrase = read(text)) return phrase;
    }
    return std::nullopt;
}

/// The text between the quotes, in which a quote is written twice.
std::optional<std::string> unquote(std::string_view text) {
    std::string inner;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '"' && at + 1 == text.size()) return inner;
        if (text[at] == '"' && text[++at] != '"') break;
        inner += text[at];
    }
    return std::nullopt;
}

/// In `2xW+2xH`, a small x between numbers and capitals multiplies.
std::string with_times_signs(std::string text) {
    const auto is_operand = [](char c) { return ascii::is_digit(c) || ascii::is_upper(c); };
    for (auto at = text.find('x'); at != std::string::npos; at = text.find('x', at + 1)) {
        const std::string_view before = trim_end(std::string_view{text}.substr(0, at));
        const std::string_view after = trim_start(std::string_view{text}.substr(at + 1));
        if (before.empty() || after.empty() || before.ends_with("ST") || before.ends_with("SUM")) {
            continue;
        }
        const bool follows_operand = is_operand(before.back()) || before.back() == ')';
        if (follows_operand && (is_operand(after[0]) || after[0] == '(')) text[at] = '*';
    }
    return text;
}

/// True for `1 STO A 2 +`. In an equation, a word of three capitals has a bracket after it.
bool has_key_word(std::string_view text) {
    for (std::string_view word = take_word(text); !text.empty(); word = take_word(text)) {
        const bool is_name = word.size() == 3 && std::ranges::all_of(word, ascii::is_upper);
        if (is_name && !trim_start(text).starts_with('(')) return true;
    }
    return false;
}

/// `x-y` or `e^x-1` is more likely a key of some calculator than an equation in X.
bool may_be_legend(std::string_view text) {
    constexpr std::size_t longest_legend = 5;
    return may_be_inverse(text) || (text.size() <= longest_legend && text.find_first_of("xy") < 3 &&
                                    !ascii::is_digit(text[0]) && !has_capital(text));
}

/// The calculator multiplies letters that stand together, so `RTN-END` would be an equation too.
bool spells_a_word(const std::vector<Token>& tokens) {
    std::string word;
    for (const Token& token : tokens) {
        if (token.kind != Token::Kind::variable) word.clear();
        if (token.kind == Token::Kind::variable) word += token.text;
        if (word.size() > 2 || (word.size() == 2 && find_op(word))) return true;
    }
    return false;
}

}  // namespace

bool take_equation_mark(std::string_view& text) {
    return take_prefix(text, "EQN:") || take_prefix(text, "EQN ") || take_prefix(text, "EQN\t");
}

bool is_equation_list_heading(std::string_view text) {
    return take_prefix(text, "EQUATION LIST") && (text.empty() || text == ":");
}

std::string_view branch_digits(std::string_view text) {
    if (text.empty() || !ascii::is_digit(text.back())) return {};
    const std::optional<Op> name = find_op(take_word(text));
    text = trim_start(text);
    const bool is_branch = (name == op("GTO") || name == op("XEQ")) && text.size() >= 3 &&
                           ascii::is_letter(text[0]) &&
                           std::ranges::all_of(text.substr(1), ascii::is_digit);
    return is_branch ? text.substr(1) : std::string_view{};
}

std::optional<std::string> read_equation(std::string_view text, Family family) {
    text = trimmed(text);
    // An escape is at most eight times as long as its character.
    if (text.empty() || text.size() > 8 * max_equation_bytes) return std::nullopt;
    const bool is_quoted = text.starts_with('"');
    if (ends_in_entity(text)) return std::nullopt;
    const std::optional<std::string> inner = is_quoted ? unquote(text) : std::string{text};
    if (!inner) return std::nullopt;
    const std::string plain = unescape(*inner);
    std::string own =
        printable(is_quoted ? plain : normalize_equation(with_times_signs(plain), family));
    return own.size() <= max_equation_bytes ? std::optional{std::move(own)} : std::nullopt;
}

std::optional<Phrase> read_phrase(std::string_view text, const Dialect& dialect) {
    text = trimmed(text);
    if (take_equation_mark(text)) {
        std::optional<std::string> equation = read_equation(text, dialect.family);
        if (!equation) return std::nullopt;
        return Phrase{.line = {.op = op("equation"), .equation = std::move(*equation)},
                      .written = trim_start(text)};
    }
    if (text.empty() || text.size() > longest_phrase) return std::nullopt;
    std::optional<Phrase> phrase = read_instruction(text, dialect.radix);
    if (phrase) phrase->written = text;
    return phrase;
}

bool is_lone_capital(const Phrase& phrase) {
    return phrase.written.size() == 1 && ascii::is_upper(phrase.written[0]) &&
           phrase.line.op != op("×") && !is_equation(phrase.line);
}

bool may_start_phrase(std::string_view words) {
    if (words.starts_with(',') || words.starts_with('"')) return false;
    const auto is_plain = [](char c) { return ascii::is_letter(c) || c == ' '; };
    if (!std::ranges::all_of(words, is_plain)) return true;
    // `RCLF` has its operand at its end, and `FFh` its base.
    const bool may_be_whole =
        words.size() <= 1 || ascii::is_space(words[words.size() - 2]) || words.ends_with('h') ||
        (words.size() <= 4 && starts_a_name(words.substr(0, words.size() - 1)));
    std::string_view rest = words;
    return starts_a_name(words) || is_lead_in(take_word(rest)) ||
           (may_be_whole && read_phrase(words));
}

bool is_power_of_figures(std::string_view text) {
    if (text.empty() || !ascii::is_digit(text.back()) ||
        text.find_first_not_of("0123456789.,^-x×* ") != std::string_view::npos) {
        return false;
    }
    const std::size_t power = text.find('^');
    if (power != std::string_view::npos) return power > 0 && ascii::is_digit(text[power - 1]);
    const std::string_view factor = trim_start(text.substr(text.find_last_of("x×*") + 1));
    return factor.size() < text.size() && factor.starts_with("10") &&
           factor.find_first_not_of('0', 1) != std::string_view::npos;
}

bool may_be_equation(std::string_view text) {
    constexpr std::ptrdiff_t shortest_word = 3;
    const auto is_sign = [](char c) {
        return c == 'x' || (!ascii::is_alphanumeric(c) && c != ' ' && c != '.' && c != ',');
    };
    if (std::ranges::none_of(text, is_sign)) return false;
    for (auto end = text.begin(); end != text.end();) {
        const auto start = std::find_if(end, text.end(), ascii::is_lower);
        end = std::find_if_not(start, text.end(), ascii::is_lower);
        const bool goes_on = end != text.end() && (ascii::is_letter(*end) || *end == '(');
        if (end - start >= shortest_word && !goes_on && !find_op({start, end})) return false;
    }
    return !has_key_word(text);
}

std::optional<Phrase> read_bare_equation(std::string_view text) {
    if (!may_be_equation(text) || text.starts_with('"') || may_be_legend(text) ||
        is_power_of_figures(text)) {
        return {};
    }
    std::optional<std::string> equation = read_equation(text);
    if (!equation) return std::nullopt;
    const std::vector<Token> tokens = tokenize(*equation, Family::hp33s);
    const bool calculates = std::ranges::any_of(tokens, [](const Token& token) {
        return token.kind == Token::Kind::operation || token.kind == Token::Kind::function;
    });
    if (!calculates || tokens.size() < 3 || spells_a_word(tokens) ||
        parse_equation(*equation, Family::hp33s).fault) {
        return std::nullopt;
    }
    return Phrase{.line = {.op = op("equation"), .equation = std::move(*equation)},
                  .repair = fmt::format("read {} as an equation", excerpt(text)),
                  .written = text};
}

std::size_t find_semicolon(std::string_view text) {
    const std::size_t first = text.find(';');
    if (first == std::string_view::npos) return text.size();
    bool in_quotes = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ';' && !in_quotes) return at;
        if (text[at] == '"') {
            const std::string_view before = trim_end(text.substr(0, at));
            in_quotes = !in_quotes && (before.ends_with(':') || before.ends_with('"'));
        }
        if (text[at] == '\\') at += std::max<std::size_t>(escape_length(text.substr(at)), 1) - 1;
    }
    return text.size();
}

}  // namespace hp32
