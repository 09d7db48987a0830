#include "emulator/instructions/equation_parser.h"

#include <algorithm>
#include <span>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// Recursive descent. Tightest first: functions and brackets, unary minus, ^, × ÷, + -, =.
/// On the 33s, ^ comes before unary minus.
class EquationParser {
  public:
    EquationParser(std::span<const Token> tokens, Family family) : rest_{tokens}, family_{family} {}

    Expression parse() {
        Expression expression;
        for (const Token& token : rest_) {
            if (token.kind == Token::Kind::variable &&
                std::ranges::count(expression.variables, token.variable) == 0) {
                expression.variables.push_back(token.variable);
            }
        }
        equality(true);
        if (!rest_.empty()) failed_ = true;
        expression.terms = std::move(terms_);
        return expression;
    }

    [[nodiscard]] bool failed() const { return failed_; }
    /// After a failure, the tokens from the one at fault.
    [[nodiscard]] std::span<const Token> rest() const { return rest_; }

  private:
    bool take(std::string_view text) {
        if (failed_ || rest_.empty() || rest_.front().text != text) return false;
        rest_ = rest_.subspan(1);
        return true;
    }

    void emit(Op function) { terms_.push_back({.kind = Term::Kind::function, .op = function}); }

    /// Operands of one level, joined from left to right.
    void continue_chain(std::initializer_list<Op> operators, void (EquationParser::*operand)()) {
        const auto taken = [&](Op candidate) { return take(spec(candidate).equation_name); };
        for (const Op* found = nullptr;
             (found = std::ranges::find_if(operators, taken)) != operators.end();) {
            (this->*operand)();
            emit(*found);
        }
    }

    void equality(bool at_start) {
        sum(at_start);
        if (!take("=")) return;
        sum(false);
        emit(op("-"));
    }

    /// A minus at the very start of an equation is a subtraction, so it binds loosely.
    void sum(bool at_start) {
        const bool negated = at_start && take("-");
        product();
        if (negated) emit(op("+/-"));
        continue_chain({op("+"), op("-")}, &EquationParser::product);
    }

    void product() {
        raised();
        continue_chain({op("×"), op("÷")}, &EquationParser::raised);
    }

    void raised() {
        signed_operand();
        continue_chain({op("yˣ")}, &EquationParser::signed_operand);
    }

    void signed_operand() {
        if (depth_ > max_equation_nesting) failed_ = true;
        ++depth_;
        if (take("-") || take(raised_minus)) {
            family_ == Family::hp33s ? raised() : signed_operand();
            emit(op("+/-"));
        } else {
            primary();
            while (take("!")) emit(op("x!"));
        }
        --depth_;
    }

    void primary() {
        using enum Token::Kind;
        const Token token = rest_.empty() ? Token{} : rest_.front();
        if (!token.is_whole_operand() && !token.opens_bracket()) failed_ = true;
        if (!take(token.text)) return;
        if (token.kind == number) {
            terms_.push_back({.kind = Term::Kind::number, .number = token.number});
        }
        if (token.kind == variable) {
            terms_.push_back({.kind = Term::Kind::variable, .variable = token.variable});
        }
        if (token.opens_bracket()) bracketed(token);
        if (token.kind == function || token.kind == value) emit(token.op);
    }

    void bracketed(const Token& opening) {
        equality(false);
        if (opening.kind == Token::Kind::function && spec(opening.op).action.arity == 2) {
            if (!take(" ") && !take(":")) failed_ = true;
            equality(false);
            // XROOT takes its index first, against the order of the stack.
            if (opening.op == op("ˣ√y")) terms_.push_back({.kind = Term::Kind::swap});
        }
        // Final right brackets may be left out.
        if (!rest_.empty() && !take(")")) failed_ = true;
    }

    std::span<const Token> rest_;
    Family family_;
    std::vector<Term> terms_;
    int depth_ = 0;
    bool failed_ = false;
};

}  // namespace

Formula parse_equation(std::string_view equation, Family family) {
    Formula formula;
    if (equation.size() > max_equation_bytes) {
        formula.fault = max_equation_bytes;
        return formula;
    }
    const std::vector<Token> tokens = meaningful_tokens(equation, family);
    EquationParser parser{tokens, family};
    formula.value = parser.parse();
    if (parser.failed()) {
        const auto rest = parser.rest();
        formula.fault = rest.empty()
                            ? equation.size()
                            : static_cast<std::size_t>(rest.front().text.data() - equation.data());
    }
    if (tokens.size() > 2 && tokens[0].kind == Token::Kind::variable && tokens[1].text == "=") {
        formula.assigned = tokens[0].variable;
        formula.right_side.variables =
            EquationParser{std::span{tokens}.subspan(2), family}.parse().variables;
        // The whole is the variable, the right side and a subtraction.
        const std::vector<Term>& terms = formula.value.terms;
        if (!formula.fault) formula.right_side.terms.assign(terms.begin() + 1, terms.end() - 1);
    }
    return formula;
}

bool reads_alike(std::string_view equation, Family first, Family second) {
    if ((first == Family::hp33s) == (second == Family::hp33s)) return true;
    const Formula own = parse_equation(equation, first);
    const Formula other = parse_equation(equation, second);
    if (own.fault || other.fault) return own.fault && other.fault;
    return own.value.terms == other.value.terms;
}

}  // namespace hp32
