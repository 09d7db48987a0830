#include "emulator/listing/syntax/phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/numerals.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/number/base.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Equations aside, with every shift and menu spelled out.
constexpr std::size_t longest_phrase = 80;

std::optional<Phrase> read_exactly(std::string_view text) {
    std::optional<Line> line = parse_instruction(text);
    if (!line) return std::nullopt;
    const auto literal = line->op == op("number") ? parse_literal(text) : std::nullopt;
    if (!literal || literal->exact) return Phrase{std::move(*line)};
    return Phrase{*line,
                  fmt::format("{} is rounded to {}: numbers have 12 digits and exponents to ±499",
                              excerpt(text), instruction_text(*line)),
                  Severity::warning};
}

/// True for the name of a shift key or a menu, which a listing of keystrokes puts first.
bool is_lead_in(std::string_view word) {
    constexpr auto lead_ins = std::to_array<std::string_view>(
        {"LEFT",   "RIGHT", "SHIFT", "LEFT-SHIFT", "RIGHT-SHIFT", "LS",   "RS",
         "ORANGE", "BLUE",  "↰",     "↱",          "DISPLAY",     "DISP", "MODES",
         "FLAGS",  "PARTS", "PROB",  "BASE",       "TESTS",       "LOOP"});
    return std::ranges::any_of(lead_ins, [&](auto name) { return is_spelt(word, name); });
}

/// `(left shift) LBL L`, `[STO] [A]`, `(DISPLAY FIX) 4`, `x?0 >`.
std::optional<Phrase> read_keystrokes(std::string_view text) {
    std::string_view start = text;
    const bool is_keyed = text.starts_with('(') || text.starts_with('[') ||
                          take_prefix(start, "X?") || is_lead_in(take_word(start));
    if (!is_keyed) return std::nullopt;
    std::string keys{text};
    const bool is_indirect = keys.find("(i)") != std::string::npos;
    std::ranges::replace_if(
        keys, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; }, ' ');
    std::string_view rest = trimmed(keys);
    for (std::string_view after = rest; is_lead_in(take_word(after));) rest = trim_start(after);
    // A bare bracketed word or number is a remark.
    if (text.starts_with('(') && rest.size() == trimmed(keys).size()) return std::nullopt;
    if (take_prefix(rest, "X?") && !rest.empty()) {
        return repaired(text, fmt::format("x{}{}?", rest.substr(1), rest.front()));
    }
    if (!is_indirect || !rest.ends_with('i')) return repaired(text, rest);
    return repaired(text, fmt::format("{}(i)", rest.substr(0, rest.size() - 1)));
}

/// The digits of a branch to a line, as in `GTO A005`; empty for any other text.
std::string_view branch_digits(std::string_view text) {
    const std::optional<Op> name = find_op(take_word(text));
    text = trim_start(text);
    const bool is_branch = (name == op("GTO") || name == op("XEQ")) && text.size() >= 3 &&
                           ascii::is_letter(text[0]) &&
                           std::ranges::all_of(text.substr(1), ascii::is_digit);
    return is_branch ? text.substr(1) : std::string_view{};
}

std::optional<Phrase> read_first_line_branch(std::string_view text) {
    if (!text.ends_with("01")) return std::nullopt;
    const std::string_view digits = branch_digits(text);
    if (digits.empty() || digits.find_first_not_of('0') != digits.size() - 1) return std::nullopt;
    return repaired(text, text.substr(0, text.size() - digits.size()));
}

/// Removes `EQN:` or `EQN ` from the start of `text`.
bool take_equation_mark(std::string_view& text) {
    return take_prefix(text, "EQN:") || take_prefix(text, "EQN ");
}

Phrase equation_phrase(std::string text) {
    return {{.op = op("equation"), .equation = std::move(text)}};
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

std::string_view wanted_operand(Op name) {
    switch (spec(name).operand) {
        case OperandKind::variable: return "a variable: A to Z, i or (i)";
        case OperandKind::label: return "a label: A to Z or (i)";
        case OperandKind::new_label: return "a letter: A to Z";
        case OperandKind::flag: return "a flag: 0 to 11";
        default: return "a number of digits: 0 to 11";
    }
}

std::optional<std::string> suggest_phrase(std::string_view text) {
    std::string_view operand = text;
    std::optional<std::string> name = suggest_name(take_word(operand));
    if (name && operand.empty()) return name;
    const auto line = name ? parse_instruction(*name + std::string{operand}) : std::nullopt;
    if (line) return instruction_text(*line);
    return operand.empty() ? std::nullopt : suggest_name(text);
}

}  // namespace

std::optional<Phrase> repaired(std::string_view text, std::string_view meant,
                               std::string_view reason) {
    const std::optional<Line> line = parse_instruction(meant);
    if (!line) return std::nullopt;
    return Phrase{*line,
                  fmt::format("read {} as {}{}", excerpt(text), instruction_text(*line), reason)};
}

std::optional<std::string> read_equation(std::string_view text) {
    text = trimmed(text);
    // An escape is at most eight times as long as its character.
    if (text.empty() || text.size() > 8 * max_equation_bytes) return std::nullopt;
    const bool is_quoted = text.starts_with('"');
    const std::optional<std::string> inner = is_quoted ? unquote(text) : std::string{text};
    if (!inner) return std::nullopt;
    const std::string plain = unescape(*inner);
    std::string own = printable(is_quoted ? plain : normalize_equation(plain));
    return own.size() <= max_equation_bytes ? std::optional{std::move(own)} : std::nullopt;
}

std::optional<Phrase> read_phrase(std::string_view text) {
    text = trimmed(text);
    if (take_equation_mark(text)) {
        std::optional<std::string> equation = read_equation(text);
        return equation ? std::optional{equation_phrase(std::move(*equation))} : std::nullopt;
    }
    if (text.empty() || text.size() > longest_phrase) return std::nullopt;
    for (const auto read : {read_exactly, read_numeral, read_keystrokes, read_first_line_branch}) {
        if (auto phrase = read(text)) return phrase;
    }
    return std::nullopt;
}

std::optional<Phrase> read_bare_equation(std::string_view text) {
    const std::optional<std::string> equation = read_equation(text);
    if (!equation || parse_equation(*equation).fault) return std::nullopt;
    const std::vector<Token> tokens = tokenize(*equation);
    const bool calculates = std::ranges::any_of(tokens, [](const Token& token) {
        return token.kind == Token::Kind::operation || token.kind == Token::Kind::function;
    });
    if (!calculates || tokens.size() < 3) return std::nullopt;
    Phrase phrase = equation_phrase(*equation);
    phrase.repair = fmt::format("read {} as an equation", excerpt(text));
    return phrase;
}

std::string explain_phrase(std::string_view text) {
    text = trimmed(text);
    const std::string shown = excerpt(text);
    if (text.empty()) return "the line has a number but no instruction";
    if (std::string_view rest = text; take_equation_mark(rest)) {
        return fmt::format("{} is an empty equation, lacks its closing quote, or passes {} bytes",
                           shown, max_equation_bytes);
    }
    if (text.size() > longest_phrase) return "unknown instruction " + shown;
    if (parse_literal(text)) return shown + " is too large: exponents go up to 499";
    if (!branch_digits(text).empty()) {
        return shown + " branches to a line, and these calculators branch only to labels";
    }
    std::string_view rest = text;
    const std::optional<Op> whole = find_op(text);
    const std::optional<Op> name = whole ? whole : find_op(take_word(rest));
    if (name && takes_operand(*name)) {
        return fmt::format("{} operand in {}: {} takes {}", whole ? "missing" : "wrong", shown,
                           spec(*name).name, wanted_operand(*name));
    }
    if (name) return fmt::format("unknown instruction {}; a comment needs `;` before it", shown);
    const std::optional<std::string> meant = suggest_phrase(text);
    if (parse_word(text, Base::hexadecimal)) {
        return fmt::format("unknown instruction {}: did you mean {}{}h, in hexadecimal?", shown,
                           meant ? *meant + ", or " : "", text);
    }
    return fmt::format("unknown instruction {}{}", shown,
                       meant ? fmt::format(": did you mean {}?", *meant) : "");
}

bool resembles_phrase(std::string_view text) {
    constexpr std::size_t longest_name = 8;
    text = trimmed(text);
    std::string_view rest = text;
    const std::string_view name = take_word(rest);
    const std::string_view operand = take_word(rest);
    if (name.empty() || name.size() > longest_name || operand.size() > 3 || !rest.empty()) {
        return !branch_digits(text).empty();
    }
    if (const auto found = find_op(name)) return operand.empty() || takes_operand(*found);
    if (name.ends_with(':') || text.ends_with('.')) return false;
    const bool is_capitals =
        std::ranges::any_of(name, ascii::is_upper) && std::ranges::none_of(name, ascii::is_lower);
    return (is_capitals && operand.size() <= 1) || suggest_phrase(text);
}

bool is_garbled_label(std::string_view text) {
    std::string_view rest = text;
    const std::string_view name = take_word(rest);
    if (name.size() < 2 || name.size() > 4 || trimmed(rest).size() > 1) return false;
    if (is_spelt(name, "LBL")) return !read_phrase(text);
    const std::string folded = fold_spelling(name);
    return !rest.empty() && ascii::is_letter(rest.back()) && is_one_edit_apart(folded, "LBL");
}

bool is_foreign_phrase(std::string_view text) {
    constexpr auto foreign_names = std::to_array<std::string_view>(
        {"LBL^T", "END",  ".END.", "PROMPT", "AVIEW", "ARCL", "ASTO", "CLA",
         "CLST",  "CLRG", "MOD",   "RMDR",   "SIGN",  "SGN",  "FC?",  "FS?C",
         "FC?C",  "ST+",  "ST-",   "ST*",    "ST/",   "MVAR", "INT÷"});
    if (!branch_digits(text).empty()) return true;
    const std::string_view name = take_word(text);
    if (std::ranges::any_of(foreign_names, [&](auto other) { return is_spelt(name, other); })) {
        return true;
    }
    const std::optional<Op> found = find_op(name);
    const std::string_view operand = take_word(text);
    if (!found || !takes_operand(*found) || operand.empty()) return false;
    const OperandKind kind = spec(*found).operand;
    return kind != OperandKind::flag && kind != OperandKind::digits &&
           (ascii::is_digit(operand[0]) || operand[0] == '"' || operand.starts_with("“") ||
            operand == "IND" || operand == "ST");
}

std::size_t find_semicolon(std::string_view text) {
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
