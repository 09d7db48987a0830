#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "emulator/machine/line.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// True for the functions that recipes use. None depends on a mode other than the base.
bool makes_constants(Op function);

/// Finds short lines that make a long number in DEC, to the last digit: `4`, `1/x` for 0.25.
class Recipes {
  public:
    /// No recipe has more than `most_lines`, or costs as much as a long number.
    explicit Recipes(const Model& model, std::size_t most_lines = 6);

    /// The shortest that only ever has one value on the stack; empty if none is found.
    std::vector<Line> on_one_level(Number number);
    /// The shortest of all, which may push a second value and so lose T; empty if none is found.
    std::vector<Line> on_two_levels(Number number);

  private:
    /// How a value comes from one or two others that have recipes; π and short numbers have none.
    struct Step {
        Op op{};
        Number y{};
        Number x{};
        std::size_t lines = 1;
    };
    /// By the word of the value.
    using Steps = std::unordered_map<std::int64_t, Step>;

    void add_chains();
    void add_pairs();
    [[nodiscard]] const Step* step_for(Number number, bool may_use_pairs) const;
    void write(const Step& step, bool may_use_pairs, std::vector<Line>& lines) const;
    [[nodiscard]] std::optional<Step> last_operation(Number number, std::size_t most_lines) const;

    Model model_;
    std::size_t most_lines_;
    /// A short number or π, and then functions of X.
    Steps chains_;
    /// The values of the chains of one and two lines, the shortest first.
    std::vector<Number> operands_;
    /// One operation on two short numbers.
    Steps pairs_;
    std::unordered_map<std::int64_t, std::vector<Line>> found_;
};

}  // namespace hp32
