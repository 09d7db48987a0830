#include "emulator/listing/syntax/parser.h"

#include <algorithm>
#include <string>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/escapes.h"
#include "emulator/text/look_alikes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Folding the whole text would also join `1 2` and flatten `10²`.
std::string with_plain_exponent(std::string text) {
    for (const std::string_view typed : {"EEX", "ᴇ", " E", " e", "E "}) {
        if (const auto at = text.find(typed); at != std::string::npos) {
            text.replace(at, typed.size(), "E");
        }
    }
    return text;
}

/// True for `12,345,678`, where `separator` is the comma.
bool has_thousands(std::string_view whole, char separator) {
    if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
    if (whole.size() % 4 == 0 || whole.starts_with('0')) return false;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        if ((whole[at] == separator) != ((whole.size() - at) % 4 == 0)) return false;
    }
    return true;
}

bool may_be_number(std::string_view text) {
    const auto is_foreign = [](char c) {
        return ascii::is_letter(c) && c != 'e' && c != 'E' && c != 'X';
    };
    return !text.empty() && !ascii::is_letter(text.front()) && has_digit(text) &&
           std::ranges::none_of(text, is_foreign);
}

/// An instruction cut before its last character, number or `(i)`.
struct NameAndOperand {
    std::string_view name;
    std::string_view operand;
};

NameAndOperand cut_operand(std::string_view text) {
    std::size_t start = text.size() - 1;
    if (text.back() == ')') {
        start = std::min(text.rfind('('), start);
    } else if (ascii::is_digit(text.back())) {
        start = text.find_last_not_of(".0123456789") + 1;
    }
    while (start > 0 && ascii::is_continuation(text[start])) --start;
    return {text.substr(0, start), text.substr(start)};
}

std::optional<Operand> operand_value(std::string_view text, OperandKind kind) {
    const std::string folded = fold_spelling(text);
    if (folded.empty()) return std::nullopt;
    if (kind == OperandKind::flag || kind == OperandKind::digits) {
        if (folded.size() > 2 || !ascii::is_digit(folded.back())) return std::nullopt;
        // The calculator takes 10 and 11 as .0 and .1.
        const int tens = folded.size() == 1 ? 0 : folded[0] == '.' ? 1 : folded[0] - '0';
        return static_cast<Operand>(10 * tens + folded.back() - '0');
    }
    if (folded == "(I)") return indirect_operand;
    if (text == "i" && kind == OperandKind::variable) return index_operand;
    if (folded.size() != 1 || !ascii::is_upper(folded[0])) return std::nullopt;
    return Operand{letter_number(folded[0])};
}

/// `RCLF` is RCL F, but `INPUTS` and `SOLVER` are words.
bool reads_as_one_word(NameAndOperand parts) {
    return parts.name.size() > 3 && ascii::is_letter(parts.operand.front()) &&
           std::ranges::all_of(parts.name, ascii::is_letter);
}

/// `RCL X x` has a comment: nobody writes the times sign larger than the variable.
bool has_x_as_variable(NameAndOperand parts) {
    return parts.name.ends_with(" X ") && ascii::is_lower(parts.operand[0]) && parts.operand != "i";
}

std::optional<Line> parse_with_operand(NameAndOperand parts) {
    const std::optional<Op> found = find_op(parts.name);
    if (!found || !takes_operand(*found) || reads_as_one_word(parts) || has_x_as_variable(parts)) {
        return std::nullopt;
    }
    const auto operand = operand_value(parts.operand, spec(*found).operand);
    if (!operand || !is_valid_operand(*found, *operand, model_32sii)) return std::nullopt;
    return Line{.op = *found, .operand = *operand};
}

/// Of the ways to space `x<>y`, only the calculator's own `x<> Y` names the variable.
bool names_variable_y(NameAndOperand parts) { return is_spelt(trim_end(parts.name), "X<>"); }

std::optional<Line> parse_named(std::string_view text) {
    const std::optional<Op> whole = find_op(text);
    const NameAndOperand parts = cut_operand(text);
    if (!whole || takes_operand(*whole)) {
        const bool lacks_operand = whole == op("∫FN d") && parts.operand == "d";
        return lacks_operand ? std::nullopt : parse_with_operand(parts);
    }
    const bool is_spaced = !parts.name.empty() && ascii::is_space(parts.name.back());
    if (is_spaced && (*whole != op("x<>y") || names_variable_y(parts))) {
        if (auto line = parse_with_operand(parts)) return line;
    }
    return Line{.op = *whole};
}

}  // namespace

std::optional<ParsedNumber> read_number_strictly(std::string_view text, RadixMark mark) {
    if (!may_be_number(text) || text.back() == ',') return std::nullopt;
    const bool is_point = mark == RadixMark::point;
    if (const auto plain = is_point ? parse_number(text) : std::nullopt) return plain;
    const std::string plain = with_plain_exponent(with_plain_signs(text));
    const std::size_t end = std::min(plain.find_first_of(is_point ? ".eE" : ",eE"), plain.size());
    std::string whole = plain.substr(0, end);
    if (const auto at = whole.find_first_of(",. "); at != std::string::npos) {
        const char separator = whole[at];
        if (!has_thousands(whole, separator)) return std::nullopt;
        std::erase(whole, separator);
    }
    std::string rest = plain.substr(end);
    if (rest.starts_with(',')) rest[0] = '.';
    return parse_number(whole + rest);
}

std::optional<ParsedNumber> read_number(std::string_view text, RadixMark mark) {
    const RadixMark other = mark == RadixMark::point ? RadixMark::comma : RadixMark::point;
    const std::optional<ParsedNumber> number = read_number_strictly(text, mark);
    return number ? number : read_number_strictly(text, other);
}

std::optional<Line> parse_instruction(std::string_view text) {
    text = trimmed(text);
    if (text.empty() || text.size() > longest_phrase) return std::nullopt;
    if (const auto number = read_number(text)) {
        if (number->outcome.error != MathError::none) return std::nullopt;
        return Line{.op = op("number"), .number = number->outcome.value};
    }
    if (text.find('\\') == std::string_view::npos) return parse_named(text);
    return parse_named(unescape(text));
}

}  // namespace hp32
