#include "emulator/instructions/encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/number/format.h"
#include "emulator/number/parse.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr unsigned long_number_code = 0;
constexpr int exponent_digits = 3;
/// An equation's first code is this plus its length in nibbles.
constexpr unsigned equation_code = 0x800;

/// The tokens of an equation that are no instruction.
struct EquationMark {
    std::string_view text;
    unsigned code;
};
constexpr std::array<EquationMark, 4> equation_marks{
    {{"=", 0x145}, {"(", 0x137}, {")", 0x15E}, {" ", 0x15D}}};

/// Appends `count` digits of `value`, lowest first.
void append_nibbles(Nibbles& nibbles, std::int64_t value, int radix, int count) {
    for (; count > 0; --count, value /= radix) {
        nibbles.push_back(static_cast<std::uint8_t>(value % radix));
    }
}

Standing append_number(Nibbles& nibbles, Number number, const Model& model) {
    if (is_short_number(number, model)) {
        append_nibbles(nibbles, number.word() + 1, 16, nibbles_in_code);
        return Standing::solved;
    }
    std::int64_t mantissa = std::abs(number.coefficient());
    int exponent = number.scale() + Number::digits - 1;
    for (; mantissa < Number::coefficient_limit / 10; mantissa *= 10) --exponent;

    append_nibbles(nibbles, long_number_code, 16, nibbles_in_code);
    append_nibbles(nibbles, exponent < 0 ? 1000 + exponent : exponent, 10, exponent_digits);
    append_nibbles(nibbles, mantissa, 10, Number::digits);
    append_nibbles(nibbles, number.is_negative() ? 9 : 0, 10, 1);
    const bool is_confirmed = model.family == Family::hp32sii || !number.is_negative();
    return is_confirmed ? Standing::solved : Standing::likely;
}

Encoding encode_number(Number number, const Model& model) {
    return encode({.op = op("number"), .number = number}, model);
}

Encoding encode_token(const Token& token, const Model& model) {
    using enum Token::Kind;
    if (token.kind == number) return encode_number(token.number, model);
    if (token.kind == variable) return encode({.op = op("RCL"), .operand = token.variable}, model);
    if (token.text == raised_minus) return encode({.op = op("-")}, model);
    if (token.text == "!" || (token.kind == function && spec(token.op).only_as_text)) return {};
    if (token.kind == value || token.kind == function || token.kind == operation) {
        return encode({.op = token.op}, model);
    }
    const auto mark = std::ranges::find(equation_marks, token.text, &EquationMark::text);
    if (mark == equation_marks.end()) return {};
    return {nibbles_of_code(mark->code), Standing::solved};
}

/// True for `RANDOM`, `IP(` and `1E5`, which a message may have as one token or letter by letter.
bool can_be_spelt(const Token& token) {
    if (token.kind == Token::Kind::number) return token.text.find('E') != std::string_view::npos;
    return token.text.size() > 1 &&
           std::ranges::all_of(token.text, [](char c) { return ascii::is_upper(c) || c == '('; });
}

/// True if no known checksum shows how one of the tokens is stored.
bool has_doubtful_token(std::string_view equation) {
    const std::vector<Token> tokens = meaningful_tokens(equation, Family::hp32sii);
    if (!tokens.empty() && tokens[0].text == "-") return true;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].variable >= index_operand || is_sign(tokens, at)) return true;
    }
    return std::ranges::any_of(tokens, can_be_spelt) && parse_equation(equation).fault;
}

std::map<unsigned, Line> lines_by_code(const Model& model) {
    std::map<unsigned, Line> found;
    const auto add = [&](const Line& line) {
        const Nibbles nibbles = encode(line, model).nibbles;
        if (!nibbles.empty()) found.emplace(first_code(nibbles), line);
    };
    for (int value = 0; value <= model.largest_short_integer; ++value) {
        add({.op = op("number"), .number = Number::integer(value)});
    }
    for (const Op name : all_ops()) {
        if (spec(name).operand == OperandKind::none) add({.op = name});
        for (Operand operand{}; takes_operand(name) && operand <= indirect_operand; ++operand) {
            if (is_valid_operand(name, operand, model)) add({.op = name, .operand = operand});
        }
    }
    return found;
}

// The decoders below may take nibbles that are no line. `decode` finds that out by encoding again.

Line decode_long_number(std::span<const std::uint8_t> nibbles) {
    const auto digits = [&](std::size_t first, std::size_t count) {
        std::int64_t value = 0;
        while (count-- > 0) value = 10 * value + nibbles[nibbles_in_code + first + count];
        return value;
    };
    const std::int64_t exponent = digits(0, exponent_digits);
    const std::string text = fmt::format(
        "{}{}E{}", nibbles.back() == 0 ? "" : "-", digits(exponent_digits, Number::digits),
        exponent - (exponent > Number::max_exponent ? 1000 : 0) - Number::digits + 1);
    return {.op = op("number"),
            .number = parse_number(text).value_or(ParsedNumber{}).outcome.value};
}

std::string token_text(std::span<const std::uint8_t> nibbles, const Model& model) {
    const unsigned code = first_code(nibbles);
    const auto mark = std::ranges::find(equation_marks, code, &EquationMark::code);
    if (mark != equation_marks.end()) return std::string{mark->text};
    const std::optional<Line> line = decode(nibbles, model);
    if (!line) return "";
    if (line->number.is_negative()) return std::string{raised_minus} + to_text(-line->number);
    if (line->op == op("number")) return to_text(line->number);
    if (line->op == op("RCL")) return operand_text(line->op, line->operand);
    return std::string{spec(line->op).equation_name};
}

Line decode_equation(std::span<const std::uint8_t> nibbles, const Model& model) {
    Line line{.op = op("equation")};
    for (nibbles = nibbles.subspan(nibbles_in_code); nibbles.size() >= nibbles_in_code;) {
        const unsigned code = first_code(nibbles);
        const std::size_t length = line_length(code, model);
        if (code >= equation_code || length > nibbles.size()) break;
        line.equation += token_text(nibbles.first(length), model);
        nibbles = nibbles.subspan(length);
    }
    return line;
}

}  // namespace

bool has_codes(const Model& model) {
    return model.family == Family::hp32s || model.family == Family::hp32sii;
}

const Model& real_model(const Model& model) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every model is a constant.
    return model == model_expanded ? model_32sii : model;
}

void encode_into(Encoding& encoding, const Line& line, const Model& model) {
    encoding.nibbles.clear();
    encoding.standing = Standing::absent;
    if (!has_codes(model) || !model_has(model, line)) return;
    const Spec& row = spec(line.op);
    const Code code = model.family == Family::hp32s ? row.code_32s : row.code_32sii;
    if (line.op == op("number")) {
        encoding.standing = append_number(encoding.nibbles, line.number, model);
    } else if (line.op == op("equation")) {
        encoding = encode_equation(line.equation, model);
    } else if (code.standing != Standing::absent) {
        append_nibbles(encoding.nibbles, code_with_operand(line, code.value), 16, nibbles_in_code);
        encoding.standing = code.standing;
    }
}

Encoding encode(const Line& line, const Model& model) {
    Encoding encoding;
    encoding.nibbles.reserve(nibbles_in_code);
    encode_into(encoding, line, model);
    return encoding;
}

Encoding encode_equation(std::string_view equation, const Model& model) {
    if (!has_codes(model) || !model_has(model, op("equation")) || equation.empty()) return {};
    const std::string keyed = keyed_spelling(equation, model.family);
    const std::vector<Token> tokens = tokenize(keyed);
    // The keys would give `5!` as `x!(5)`, which is not the size that it has here.
    const bool is_as_keyed = keyed == equation || tokenize(equation).size() == tokens.size();
    const bool is_certain = is_as_keyed && !has_doubtful_token(keyed);
    Encoding whole{Nibbles(nibbles_in_code), is_certain ? Standing::solved : Standing::likely};
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const bool is_negative = is_sign(tokens, at) && at + 1 < tokens.size() &&
                                 tokens[at + 1].kind == Token::Kind::number;
        const Encoding part =
            is_negative
                ? Encoding{encode_number(-tokens[++at].number, model).nibbles, Standing::likely}
                : encode_token(tokens[at], model);
        if (part.standing == Standing::absent) return {};
        whole.nibbles.insert(whole.nibbles.end(), part.nibbles.begin(), part.nibbles.end());
        whole.standing = std::min(whole.standing, part.standing);
    }
    const std::size_t header = equation_code + whole.nibbles.size();
    if (header >= code_count) return {};
    std::ranges::copy(nibbles_of_code(static_cast<std::int64_t>(header)), whole.nibbles.begin());
    return whole;
}

unsigned code_with_operand(const Line& line, unsigned code) {
    const OperandKind kind = spec(line.op).operand;
    const bool counts_from_zero = kind == OperandKind::flag || kind == OperandKind::digits;
    return code + line.operand + (counts_from_zero ? 1U : 0U);
}

Nibbles nibbles_of_code(std::int64_t code) {
    Nibbles nibbles;
    nibbles.reserve(nibbles_in_code);
    append_nibbles(nibbles, code, 16, nibbles_in_code);
    return nibbles;
}

std::string doubt_about_code(const Line& line, const Model& model) {
    const std::string text = excerpt(instruction_text(line));
    const std::string_view title = real_model(model).title;
    if (!model_has(model, line)) return fmt::format("the {} does not have {}", title, text);
    const bool is_absent = encode(line, model).standing == Standing::absent;
    return fmt::format("the {}'s code for {} is not {}", title, text,
                       is_absent ? "known" : "certain");
}

const Line* line_with_code(unsigned code, const Model& model) {
    if (!has_codes(model)) return nullptr;
    static const std::map<unsigned, Line> of_32s = lines_by_code(model_32s);
    static const std::map<unsigned, Line> of_32sii = lines_by_code(model_32sii);
    const std::map<unsigned, Line>& lines = model.family == Family::hp32s ? of_32s : of_32sii;
    const auto found = lines.find(code);
    return found == lines.end() ? nullptr : &found->second;
}

unsigned first_code(std::span<const std::uint8_t> nibbles) {
    return static_cast<unsigned>(nibbles[0] | nibbles[1] << 4 | nibbles[2] << 8);
}

std::size_t line_length(unsigned code, const Model& model) {
    if (code == long_number_code) return static_cast<std::size_t>(model.costs.long_number);
    const bool is_equation = code > equation_code + nibbles_in_code;
    return is_equation && model_has(model, op("equation")) ? code - equation_code : nibbles_in_code;
}

std::optional<Line> decode(std::span<const std::uint8_t> nibbles, const Model& model) {
    const unsigned code = first_code(nibbles);
    if (nibbles.size() == nibbles_in_code) {
        const Line* line = line_with_code(code, model);
        return line == nullptr ? std::nullopt : std::optional{*line};
    }
    Line line =
        code == long_number_code ? decode_long_number(nibbles) : decode_equation(nibbles, model);
    if (!std::ranges::equal(encode(line, model).nibbles, nibbles)) return std::nullopt;
    return line;
}

}  // namespace hp32
