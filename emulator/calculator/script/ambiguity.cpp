#include "emulator/calculator/script/ambiguity.h"

#include <fmt/format.h>

#include <map>

#include "emulator/instructions/equation_text.h"
#include "emulator/text/ascii.h"

namespace hp32 {
namespace {

/// The index after the operand that starts at `at`, with its signs and any `!`.
std::size_t after_operand(std::span<const Token> tokens, std::size_t at) {
    while (at < tokens.size() && is_sign(tokens, at)) ++at;
    for (int depth = 0; at < tokens.size();) {
        const Token& token = tokens[at++];
        depth += token.opens_bracket() ? 1 : token.kind == Token::Kind::close ? -1 : 0;
        if (depth <= 0) break;
    }
    while (at < tokens.size() && tokens[at].text == "!") ++at;
    return at;
}

/// An equation with brackets put in.
class Bracketed {
  public:
    explicit Bracketed(std::string_view equation) : equation_{equation} {}

    /// Both are tokens of the equation.
    void enclose(const Token& first, const Token& last) {
        added_[first.text.data() - equation_.data()] += '(';
        added_[last.text.data() + last.text.size() - equation_.data()] += ')';
    }

    [[nodiscard]] bool is_changed() const { return !added_.empty(); }

    /// `letters` is the equation, or one as long.
    [[nodiscard]] std::string applied_to(std::string letters) const {
        for (auto next = added_.rbegin(); next != added_.rend(); ++next) {
            letters.insert(next->first, next->second);
        }
        return letters;
    }

  private:
    std::string_view equation_;
    std::map<std::size_t, std::string> added_;
};

}  // namespace

std::optional<Refusal> ambiguity_in(const std::string& equation, const State& state) {
    const Family family = state.model().family;
    const std::vector<Token> tokens = meaningful_tokens(equation, family);
    const auto is_power = [&](std::size_t at) {
        return at < tokens.size() && tokens[at].text == "^";
    };
    const bool has_statistics = !state.machine.variables[first_sum].is_zero();
    Bracketed textbook{equation};
    Bracketed calculator{equation};
    std::string raised = equation;
    std::string statistic;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind == Token::Kind::value && token.text.size() == 1 && !has_statistics) {
            statistic = token.text;
            raised[token.text.data() - equation.data()] = ascii::upper(token.text[0]);
        }
        // The 33s, and a minus at the very start, agree with the textbook.
        if (family == Family::hp33s || at == 0 || token.text != "-" || !is_sign(tokens, at)) {
            continue;
        }
        std::size_t end = after_operand(tokens, at);
        if (!is_power(end)) continue;
        calculator.enclose(token, tokens[end - 1]);
        while (is_power(end)) end = after_operand(tokens, end + 1);
        textbook.enclose(tokens[at + 1], tokens[end - 1]);
    }
    if (!textbook.is_changed() && statistic.empty()) return std::nullopt;
    return Refusal{
        .reason = textbook.is_changed()
                      ? "the calculator applies the minus sign before the power, but a textbook "
                        "applies the power first"
                      : fmt::format("the calculator reads a small {} as a statistics value, but "
                                    "there are no statistics yet",
                                    statistic),
        .interpretations = {{"a textbook's reading", textbook.applied_to(raised)},
                            {"the calculator's reading", calculator.applied_to(equation)}}};
}

}  // namespace hp32
