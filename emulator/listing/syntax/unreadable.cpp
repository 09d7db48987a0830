#include "emulator/listing/syntax/unreadable.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/phrase.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/number/base.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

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
    std::optional<std::string> name = suggest_name(take_word(text));
    if (!name || text.empty()) return name;
    const std::optional<Line> line = parse_instruction(*name + std::string{text});
    return line ? std::optional{instruction_text(*line)} : std::nullopt;
}

/// True for `RCL(J)` and `2×(J)`, but not for `SIN(J)`.
bool goes_through(std::string_view text, std::string_view bracketed) {
    for (auto at = text.find(bracketed); at != std::string_view::npos;
         at = text.find(bracketed, at + 1)) {
        if (at == 0 || !ascii::is_letter(text[at - 1])) return true;
        const std::optional<Op> name = find_op(text.substr(0, at));
        if (name && takes_operand(*name)) return true;
    }
    return false;
}

/// `1i2` or `5θ90`.
bool has_complex_value(std::string_view text) {
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        std::string_view rest = text.substr(at);
        if (!ascii::is_digit(text[at - 1]) || rest[0] == 'I') continue;
        if (!take_prefix(rest, "I") && !take_prefix(rest, "θ")) continue;
        if (!rest.empty() && (ascii::is_digit(rest[0]) || rest[0] == '-')) return true;
    }
    return false;
}

std::string_view feature_of_35s(std::string_view text, bool is_for_35s) {
    const Words functions{"CLSTK", "AND", "OR",  "XOR",   "NOT",  "NAND",
                          "NOR",   "ARG", "→KM", "→MILE", "->KM", "->MILE"};
    if (is_one_of(text, functions)) return "this function";
    if (goes_through(text, "(J)") || goes_through(text, "(j)") ||
        (is_for_35s && goes_through(text, "(I)"))) {
        return "(I) and (J)";
    }
    for (const std::string_view name : {"REGX", "REGY", "REGZ", "REGT"}) {
        if (contains(text, name) || is_spelt(text, name)) return "REGX to REGT";
    }
    if (contains(text, "▶") || contains(text, "►")) return "equations that store a value";
    const std::size_t bracket = text.find('[');
    if (text.find(']', text.find(',', bracket)) != std::string_view::npos) return "vectors";
    return has_complex_value(text) ? "complex values in one register" : "";
}

/// An instruction put into words starts with one of these.
bool names_an_operation(std::string_view word) {
    const Words words{"STORE",    "RECALL", "ADD",        "SUBTRACT", "MULTIPLY", "DIVIDE",
                      "EXCHANGE", "ROLL",   "SQUARE",     "CHANGE",   "CLEAR",    "LAST",
                      "NATURAL",  "LABEL",  "RECIPROCAL", "NEGATE"};
    return is_one_of(word, words);
}

bool has_control_code(std::string_view text) {
    return std::ranges::any_of(text, [](char c) { return c == '\x1B' || c == '\b'; });
}

/// A mark for lines left out, or for a picture that may show one.
bool stands_for_lines(std::string_view text) {
    return is_one_of(text, {"...", "…", "[...]", "(...)", "⋮"}) || contains(text, "[picture]");
}

/// The bytes of a symbol, taken as Latin-1.
bool has_wrong_encoding(std::string_view text) {
    return std::ranges::any_of(Words{"Ã", "Â", "â", "Î", "Ï", "Ë", "Ê", "Ì"},
                               [&](auto byte) { return contains(text, byte); });
}

/// `STO?`, `x□0?` or `10Ë£`: a name whose symbol was damaged in copying.
bool has_damaged_symbol(std::string_view word) {
    constexpr std::size_t longest_name = 12;
    if (word.size() > longest_name || (is_ascii(word) && !contains(word, "?"))) return false;
    return !has_lower_case_word(word) &&
           (!has_only_signs(word) || has_wrong_encoding(word) || word == "?" || word == "□");
}

/// `(LASTx+1)^2`: more signs and figures than a sentence has.
bool looks_like_formula(std::string_view text) {
    const bool has_operator = text.find_first_of("+*/^=") != std::string_view::npos ||
                              contains(text, "×") || contains(text, "÷");
    const auto small = std::ranges::count_if(text, ascii::is_lower);
    return has_operator && !has_only_signs(text) && 3 * small <= std::ssize(text) &&
           !text.starts_with("==") && !text.starts_with("**");
}

}  // namespace

bool has_bad_byte(std::string_view text) { return contains(text, "\uFFFD"); }

std::optional<std::string> explain_35s_feature(std::string_view text, bool is_for_35s) {
    text = trimmed(text);
    if (is_spelt(text, "ALG")) return "`ALG` sets the algebraic mode, and hp32 has only RPN";
    const std::string_view feature = feature_of_35s(text, is_for_35s);
    if (feature.empty()) return std::nullopt;
    return fmt::format("{}: only an HP 35s has {}", excerpt(text), feature);
}

std::string explain_phrase(std::string_view text) {
    text = trimmed(text);
    const std::string shown = excerpt(text);
    if (text.empty()) return "the line has a number but no instruction";
    if (has_bad_byte(text)) return shown + " has a byte that is not UTF-8; save the file as UTF-8";
    if (has_wrong_encoding(text)) {
        return shown + " was copied in the wrong encoding; type the instruction again";
    }
    if (ends_in_entity(text)) {
        return shown + " has an HTML entity; type the symbol that it stands for";
    }
    if (has_control_code(text)) return shown + " has a terminal's control code; take it out";
    if (std::string_view rest = text; take_equation_mark(rest)) {
        return fmt::format("{} is an empty equation, lacks its closing quote, or passes {} bytes",
                           shown, max_equation_bytes);
    }
    if (auto reason = explain_35s_feature(text, true)) return *reason;
    if (text.size() > longest_phrase) return "unknown instruction " + shown;
    if (read_phrase(text)) return shown + " lacks the dash that follows the other line numbers";
    if (read_number(text)) return shown + " is too large: exponents go up to 499";
    if (!branch_digits(text).empty()) {
        return shown + " branches to a line, as only an HP 35s can; the others branch to labels";
    }
    std::string_view rest = text;
    const std::optional<Op> whole = find_op(text);
    const std::optional<Op> name = whole ? whole : find_op(take_word(rest));
    if (name && takes_operand(*name)) {
        return fmt::format("{} operand in {}: {} takes {}", whole ? "missing" : "wrong", shown,
                           spec(*name).name, wanted_operand(*name));
    }
    const std::optional<std::string> meant = suggest_phrase(text);
    if (meant) return fmt::format("unknown instruction {}: did you mean {}?", shown, *meant);
    if (ascii::upper(text[0]) == 'E' && read_number("1" + std::string{text})) {
        return shown + " may be a power of ten with no 1 before it; write a thousand as `1E3`";
    }
    if (parse_word(text, Base::hexadecimal) && has_digit(text)) {
        return fmt::format("unknown instruction {}; a hexadecimal number is written {}h", shown,
                           text);
    }
    if (may_be_inverse(text)) return shown + " may have lost a raised -1; write `^-1` or `EQN:`";

    if (is_power_of_figures(text)) {
        return shown +
               " could be a number or an equation; write a number as `6.7E-11`, and `EQN:` before "
               "an equation";
    }
    if (looks_like_formula(text) || read_bare_equation(text)) {
        return shown +
               " is no instruction; if it is an equation, correct it or put `EQN:` before it";
    }
    return fmt::format("unknown instruction {}{}", shown,
                       count_words(text) > 2 ? "; a comment needs `;` before it" : "");
}

bool is_foreign_phrase(std::string_view text) {
    const Words foreign_names{"LBL^T", "END",  ".END.", "PROMPT", "AVIEW", "ARCL", "ASTO",
                              "CLA",   "CLST", "CLRG",  "MOD",    "SIGN",  "FC?",  "FS?C",
                              "FC?C",  "ST+",  "ST-",   "ST*",    "ST/",   "MVAR"};
    if (text.size() > longest_phrase) return false;
    if (!branch_digits(text).empty() || is_spelt(text, "ALG")) return true;
    const std::string_view name = take_word(text);
    const std::string_view operand = take_word(text);
    if (is_one_of(name, foreign_names)) {
        // `Sign in` and `END OF MANUAL` are prose.
        const bool is_capitals = !has_small_letter(name);
        return operand.empty() || (is_capitals && name != "END");
    }
    const bool is_foreign_operand =
        !operand.empty() && (ascii::is_digit(operand[0]) || operand[0] == '"' ||
                             operand.starts_with("“") || operand == "IND" || operand == "ST");
    const std::optional<Op> found = is_foreign_operand ? find_op(name) : std::nullopt;
    if (!found || !takes_operand(*found)) return false;
    return spec(*found).operand != OperandKind::flag && spec(*found).operand != OperandKind::digits;
}

bool resembles_phrase(std::string_view text) {
    constexpr std::size_t most_words = 4;
    std::string_view rest = text;
    const std::string_view name = take_word(rest);
    if (stands_for_lines(text) || has_control_code(text) || has_damaged_symbol(name)) return true;
    if (text.ends_with('.')) {
        return may_start_phrase(name.substr(0, name.find('.'))) &&
               read_phrase(text.substr(0, text.size() - 1));
    }
    if (text.empty() || text.ends_with(':')) return false;
    if (text.size() > longest_phrase) return !contains(text, " ") && looks_like_formula(text);
    const bool is_capitals = !has_small_letter(name);
    const std::size_t words = count_words(text);
    if (words > most_words) {
        return (is_capitals && name.size() > 1 && find_op(name)) || looks_like_formula(text);
    }
    if (words <= 2 && (has_bad_byte(text) || !feature_of_35s(text, true).empty())) return true;
    if (find_op(name) || names_an_operation(name) || looks_like_formula(text)) return true;
    return is_capitals ? is_nearly_a_name(name) : suggest_phrase(text).has_value();
}

bool is_damaged(std::string_view text) {
    return contains(text, "?") || contains(text, "□") || has_bad_byte(text) ||
           has_wrong_encoding(text);
}

bool is_garbled_label(std::string_view text) {
    std::string_view rest = text;
    const std::string_view name = take_word(rest);
    if (name.size() < 2 || name.size() > 5 || trimmed(rest).size() > 1) return false;
    if (is_spelt(name, "LBL")) return !read_phrase(text);
    return !rest.empty() && ascii::is_letter(rest.back()) &&
           (is_spelt(name, "LABEL") || is_one_edit_apart(fold_spelling(name), "LBL"));
}

}  // namespace hp32
