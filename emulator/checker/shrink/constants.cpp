#include "emulator/checker/shrink/constants.h"

#include <algorithm>
#include <array>
#include <span>

#include "emulator/checker/shrink/effects.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// In order of preference. Only the first four, which are quick and exact, follow another function.
constexpr std::array recipe_functions{op("+/-"), op("1/x"), op("x²"), op("SQRT"), op("10ˣ"),
                                      op("x!"),  op("eˣ"),  op("LN"), op("→RAD"), op("→DEG"),
                                      op("→CM"), op("→KG"), op("→L")};
constexpr std::size_t later_function_count = 4;

/// An operation, and the one that gives Y back from its result and X.
struct Undoing {
    Op operation;
    Op inverse;
};
constexpr std::array<Undoing, 4> recipe_operations{
    {{op("÷"), op("×")}, {op("×"), op("÷")}, {op("+"), op("-")}, {op("-"), op("+")}}};

std::optional<Number> clean_value(Op function, Number y, Number x) {
    const Outcome outcome = function_value(function, y, x);
    return outcome.error == MathError::none ? std::optional{outcome.value} : std::nullopt;
}

/// 1/3 × 3 is 0.999999999999, so undoing an operation may miss a round number by a digit.
Number to_ten_digits(Number number) {
    return round_to_display(number, {.notation = Notation::sci, .places = 9}).value;
}

}  // namespace

bool makes_constants(Op function) {
    return std::ranges::count(recipe_functions, function) > 0 ||
           std::ranges::count(recipe_operations, function, &Undoing::operation) > 0;
}

Recipes::Recipes(const Model& model, std::size_t most_lines) : model_{model} {
    const HalfBytes long_size = line_size({.op = op("number"), .number = pi}, model);
    const HalfBytes short_size = line_size({.op = op("π")}, model);
    most_lines_ = std::min<std::size_t>(most_lines, (long_size - 1) / short_size);
}

void Recipes::add_chains() {
    if (!chains_.empty()) return;
    const auto add = [&](Number value, const Step& step) {
        if (chains_.emplace(value.word(), step).second && step.lines <= 2) {
            operands_.push_back(value);
        }
    };
    for (int integer = 0; integer <= model_.largest_short_integer; ++integer) {
        add(Number::integer(integer), {.op = op("number"), .x = Number::integer(integer)});
    }
    add(pi, {.op = op("π")});
    for (std::size_t lines = 2; lines <= std::min<std::size_t>(most_lines_, 3); ++lines) {
        const std::vector<Number> shorter = operands_;
        const std::size_t count = lines == 2 ? recipe_functions.size() : later_function_count;
        for (const Op function : std::span{recipe_functions}.first(count)) {
            if (!model_has(model_, function)) continue;
            for (const Number x : shorter) {
                if (const auto value = clean_value(function, {}, x)) {
                    add(*value, {function, {}, x, lines});
                }
            }
        }
    }
}

void Recipes::add_pairs() {
    if (!pairs_.empty()) return;
    const std::span<const Number> shortest =
        std::span{operands_}.first(model_.largest_short_integer + 2);
    pairs_.reserve(shortest.size() * shortest.size());
    for (const Undoing& each : recipe_operations) {
        for (const Number x : shortest) {
            for (const Number y : shortest) {
                if (const auto value = clean_value(each.operation, y, x)) {
                    pairs_.try_emplace(value->word(), Step{each.operation, y, x, 3});
                }
            }
        }
    }
}

const Recipes::Step* Recipes::step_for(Number number, bool may_use_pairs) const {
    if (const auto chain = chains_.find(number.word()); chain != chains_.end()) {
        return &chain->second;
    }
    const auto pair = may_use_pairs ? pairs_.find(number.word()) : pairs_.end();
    return pair != pairs_.end() ? &pair->second : nullptr;
}

void Recipes::write(const Step& step, bool may_use_pairs, std::vector<Line>& lines) const {
    const int arity = spec(step.op).action.arity;
    if (arity == 2) write(*step_for(step.y, may_use_pairs), may_use_pairs, lines);
    if (arity > 0) write(*step_for(step.x, may_use_pairs), may_use_pairs, lines);
    lines.push_back({.op = step.op, .number = arity == 0 ? step.x : Number{}});
}

/// Tries each operand as the last, and looks up the value that must then come before it.
std::optional<Recipes::Step> Recipes::last_operation(Number number, std::size_t most_lines) const {
    std::optional<Step> best;
    const auto consider = [&](Op function, Number y, Number x, std::size_t other_lines) {
        const Step* first = step_for(spec(function).action.arity == 2 ? y : x, true);
        const std::size_t lines = first != nullptr ? first->lines + other_lines : 0;
        if (lines == 0 || lines > most_lines || clean_value(function, y, x) != number) return;
        best = {function, y, x, lines};
        most_lines = lines - 1;
    };
    consider(op("+/-"), {}, -number, 1);
    consider(op("1/x"), {}, to_ten_digits(reciprocal(number).value), 1);
    consider(op("x²"), {}, square_root(absolute(number).value).value, 1);
    consider(op("SQRT"), {}, to_ten_digits(square(number).value), 1);
    for (const Number x : operands_) {
        const std::size_t other_lines = step_for(x, false)->lines + 1;
        if (other_lines >= most_lines) break;
        for (const auto& [operation, inverse] : recipe_operations) {
            const Number y = function_value(inverse, number, x).value;
            consider(operation, y, x, other_lines);
            if (!y.is_small_integer()) consider(operation, to_ten_digits(y), x, other_lines);
        }
    }
    return best;
}

std::vector<Line> Recipes::on_one_level(Number number) {
    add_chains();
    std::vector<Line> lines;
    if (const Step* step = step_for(number, false)) write(*step, false, lines);
    return lines;
}

std::vector<Line> Recipes::on_two_levels(Number number) {
    std::vector<Line> lines = on_one_level(number);
    if (!lines.empty() || most_lines_ < 3) return lines;
    if (const auto known = found_.find(number.word()); known != found_.end()) return known->second;
    add_pairs();
    if (const Step* pair = step_for(number, true)) {
        write(*pair, true, lines);
    } else if (const std::optional<Step> step = last_operation(number, most_lines_)) {
        write(*step, true, lines);
    } else if (const std::optional<Step> opposite = last_operation(-number, most_lines_ - 1)) {
        write(*opposite, true, lines);
        lines.push_back({.op = op("+/-")});
    }
    return found_[number.word()] = lines;
}

}  // namespace hp32
