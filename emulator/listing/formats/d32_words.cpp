#include "emulator/listing/formats/d32_words.h"

#include <algorithm>
#include <span>
#include <vector>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/number/format.h"
#include "emulator/number/fraction.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::string_view indirect_word = "\\blpar;i\\brpar;";
/// Longer than any number that a DM32 writes, and short enough for any row.
constexpr std::size_t longest_d32_number = 80;

/// `.5e+3` becomes `0.5E3`.
std::string number_spelling(std::string_view text, Number value) {
    if (text.size() > longest_d32_number) return to_text(value);
    std::string spelling{text};
    std::erase(spelling, '+');
    std::ranges::replace(spelling, 'e', 'E');
    const std::size_t start = spelling.starts_with('-') ? 1 : 0;
    if (spelling[start] == '.') spelling.insert(start, "0");
    return spelling;
}

/// Nothing if a DM32 has no such token.
std::optional<std::string> token_word(const Token& token) {
    using enum Token::Kind;
    if (token.kind == number) return number_spelling(token.text, token.number);
    if (token.kind == space) return "_";
    if (token.variable == indirect_operand) return std::string{indirect_word};
    if (token.text == raised_minus) return "-";
    const bool lacks_key = token.kind == other || token.kind == separator || token.text == "!" ||
                           (token.kind == function && spec(token.op).only_as_text);
    return lacks_key ? std::nullopt : std::optional{escape(token.text)};
}

bool is_minus(const Token& token) { return token.text == "-" || token.text == raised_minus; }

/// The index just past the operand that starts at `at`, perhaps with signs.
std::size_t operand_end(std::span<const Token> tokens, std::size_t at) {
    for (int depth = 0; at < tokens.size();) {
        const Token& token = tokens[at++];
        depth += token.opens_bracket() ? 1 : token.kind == Token::Kind::close ? -1 : 0;
        if (depth <= 0 && !is_minus(token) && token.kind != Token::Kind::space) break;
    }
    return at;
}

/// True for `-A^2`. The 32SII subtracts the power from nothing, where a DM32 squares -A.
bool starts_with_negated_power(std::string_view equation) {
    if (!trim_start(equation).starts_with('-')) return false;
    const std::vector<Token> tokens = meaningful_tokens(equation, Family::hp32sii);
    const std::size_t end = operand_end(tokens, 0);
    return end < tokens.size() && tokens[end].text == "^";
}

/// Puts an equation together from the words of a .d32 file.
class EquationJoiner {
  public:
    /// False if the word is no token.
    bool add(std::string_view word) {
        const std::string plain = word == "_" ? " " : word == "*" ? "×" : unescape(word);
        if (const auto number = read_d32_number(plain); number && !plain.starts_with('+')) {
            add_number(*number);
            return true;
        }
        const std::vector<Token> tokens = tokenize(plain);
        const auto spelling = tokens.size() == 1 ? token_word(tokens[0]) : std::nullopt;
        if (spelling) add_token(tokens[0], *spelling);
        return spelling.has_value();
    }

    [[nodiscard]] bool is_too_long() const { return joined_.equation.size() > max_equation_bytes; }

    D32Equation finish() && {
        std::string& equation = joined_.equation;
        if (starts_with_negated_power(equation)) {
            equation.replace(equation.find('-'), 1, raised_minus);
        }
        return std::move(joined_);
    }

  private:
    /// The 32SII has no fractions in its equations, so a fraction gives way to its value.
    void add_number(const D32Number& number) {
        const Outcome outcome = number.parsed.outcome;
        const bool is_usable = outcome.error == MathError::none && parse_number(number.spelling);
        const std::string text = is_usable ? number.spelling : to_text(outcome.value);
        const bool has_sign = text.starts_with('-');
        part_arguments();
        if (has_sign) joined_.equation += after_operand_ || is_empty() ? raised_minus : "-";
        append(std::string_view{text}.substr(has_sign ? 1 : 0), number.spelling);
        joined_.is_exact &= number.parsed.exact && is_usable;
        after_operand_ = true;
    }

    void add_token(const Token& token, const std::string& spelling) {
        if (token.starts_operand()) part_arguments();
        append(token.text, spelling);
        if (token.kind != Token::Kind::space) after_operand_ = token.ends_operand();
        if (token.opens_bracket()) {
            second_is_due_.push_back(token.kind == Token::Kind::function &&
                                     spec(token.op).action.arity == 2);
        }
        if (token.kind == Token::Kind::close && !second_is_due_.empty()) second_is_due_.pop_back();
    }

    /// A DM32 needs no `_` between two arguments: `Cn,r( 5 2 )`.
    void part_arguments() {
        if (!after_operand_ || second_is_due_.empty() || !second_is_due_.back()) return;
        if (!joined_.equation.ends_with(' ')) joined_.equation += ' ';
        second_is_due_.back() = after_operand_ = false;
    }

    void append(std::string_view text, const std::string& spelling) {
        joined_.spelling += (is_empty() ? "" : " ") + spelling;
        joined_.equation += text;
    }

    [[nodiscard]] bool is_empty() const { return joined_.spelling.empty(); }

    D32Equation joined_;
    bool after_operand_ = false;
    /// For each open bracket, whether a second argument is still to come.
    std::vector<bool> second_is_due_;
};

/// A DM32 writes one minus for both kinds, and goes by what stands before it. This rewrites the
/// places where it would take a minus in another way than the 32SII.
std::string with_unambiguous_signs(std::string equation) {
    if (equation.find('-') == std::string::npos &&
        equation.find(raised_minus) == std::string::npos) {
        return equation;
    }
    if (parse_equation(equation).fault) return equation;
    std::vector<std::size_t> closings;
    std::string plain = starts_with_negated_power(equation) ? "0" : "";
    const std::vector<Token> tokens = meaningful_tokens(equation, Family::hp32sii);
    const char* copied = equation.data();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        plain.append(copied, token.text.data());
        // A second argument may start with a signed number, but any other minus would subtract.
        if (at > 0 && tokens[at - 1].kind == Token::Kind::separator && is_minus(token) &&
            tokens[at + 1].kind != Token::Kind::number) {
            plain += '(';
            closings.push_back(operand_end(tokens, at));
        }
        plain += token.text;
        copied = token.text.data() + token.text.size();
        for (; !closings.empty() && closings.back() == at + 1; closings.pop_back()) plain += ')';
    }
    return plain.append(copied);
}

/// True if the token at `at` is the sign of the number that follows it.
bool signs_number(std::span<const Token> tokens, std::size_t at,
                  std::span<const Token> meaningful) {
    if (!is_minus(tokens[at]) || at + 1 == tokens.size() ||
        tokens[at + 1].kind != Token::Kind::number) {
        return false;
    }
    const auto place = [](const Token& token) { return token.text.data(); };
    const auto same = std::ranges::lower_bound(meaningful, place(tokens[at]), {}, place);
    return is_sign(meaningful, static_cast<std::size_t>(same - meaningful.begin()));
}

}  // namespace

std::optional<D32Number> read_d32_number(std::string_view word) {
    std::optional<ParsedNumber> parsed = parse_number(word);
    if (!parsed && word.size() <= longest_d32_number) {
        const bool is_negative = word.starts_with('-');
        if (const auto fraction = parse_keyed_fraction(word.substr(is_negative ? 1 : 0))) {
            parsed = ParsedNumber{Outcome{is_negative ? -*fraction : *fraction}};
        }
    }
    if (!parsed) return std::nullopt;
    return D32Number{*parsed, number_spelling(word, parsed->outcome.value)};
}

std::optional<D32Equation> read_d32_equation(std::string_view words) {
    if (trimmed(words).empty()) return std::nullopt;
    EquationJoiner joiner;
    for (std::string_view word; !(word = take_word(words)).empty();) {
        if (!joiner.add(word) || joiner.is_too_long()) return std::nullopt;
    }
    D32Equation joined = std::move(joiner).finish();
    if (joined.equation.size() > max_equation_bytes) return std::nullopt;
    return joined;
}

D32Spelling spell_d32_equation(std::string_view equation, Family family) {
    if (equation.empty()) return {.lacking = "an empty equation"};
    if (!reads_alike(equation, family, Family::hp32sii)) {
        return {.lacking = "the HP 33s's reading of " + excerpt(equation)};
    }
    const std::string keyed = with_unambiguous_signs(keyed_spelling(equation, Family::hp32sii));
    const std::vector<Token> tokens = tokenize(keyed);
    const std::vector<Token> meaningful = meaningful_tokens(keyed, Family::hp32sii);
    std::string words;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::optional<std::string> word = token_word(tokens[at]);
        if (!word) return {.lacking = excerpt(tokens[at].text) + " in an equation or message"};
        words += (at == 0 || signs_number(tokens, at - 1, meaningful) ? "" : " ") + *word;
    }
    return {std::move(words)};
}

D32Spelling spell_d32_instruction(const Line& line) {
    if (!model_has(model_32sii, line)) return {.lacking = excerpt(instruction_text(line))};
    if (is_number(line)) return {to_text(line.number)};
    if (line.operand != indirect_operand) return {escape(instruction_text(line))};
    return {escape(spec(line.op).name).append(indirect_word)};
}

}  // namespace hp32
