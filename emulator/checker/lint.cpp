#include "emulator/checker/lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr Operand letter_i{letter_number('I')};

bool names_variable(const Line& line, Operand variable) {
    return spec(line.op).operand == OperandKind::variable && line.operand == variable;
}

class Linter {
  public:
    Linter(const Listing& listing, const Model& model)
        : listing_{listing}, lines_{listing.lines}, model_{model} {
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            if (is_label(lines_[at])) labels_.at(lines_[at].operand) = at;
        }
    }

    std::vector<Diagnostic> run() && {
        find_missing_labels();
        find_unreached_lines();
        find_overflows();
        find_invalid_equations();
        find_signed_bases();
        find_mistaken_index();
        return std::move(faults_);
    }

  private:
    /// Naming a line takes time, so there is a limit.
    static constexpr std::size_t most_faults = 200;

    void report(std::size_t at, Severity severity, std::string message) {
        if (faults_.size() < most_faults) {
            faults_.push_back(about_line(listing_, at, severity, std::move(message)));
        }
    }

    [[nodiscard]] std::optional<std::size_t> target_of(const Line& line) const {
        return labels_.at(target_label(line));
    }

    void find_missing_labels() {
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            if (target_label(lines_[at]) == no_label || target_of(lines_[at])) continue;
            report(at, Severity::error,
                   fmt::format("{}: there is no LBL {}", instruction_text(lines_[at]),
                               label_name(as_label(lines_[at].operand))));
        }
    }

    /// Any label can be run from the keyboard, and so can the first line.
    void find_unreached_lines() {
        std::vector<bool> reached(lines_.size() + 2);
        reached[0] = true;
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            reached[at] = reached[at] || is_label(lines_[at]);
            if (reached[at] && !ends_flow(lines_[at])) reached[at + 1] = true;
            if (reached[at] && may_skip(lines_[at])) reached[at + 2] = true;
        }
        for (std::size_t at = 1; at < lines_.size(); ++at) {
            if (reached[at] || !reached[at - 1]) continue;
            std::size_t count = 1;
            while (at + count < lines_.size() && !reached[at + count]) ++count;
            // Many authors close every routine with RTN, even after a GTO.
            const bool is_habit =
                count == 1 && (lines_[at].op == op("RTN") || lines_[at].op == op("STOP"));
            report(at, is_habit ? Severity::note : Severity::warning,
                   count == 1 ? "no run can reach this line"
                              : fmt::format("no run can reach the {} lines from here on", count));
        }
    }

    /// The fewest returns that a run from `at` must stack up, given those of the other lines.
    [[nodiscard]] int depth_from(std::size_t at, const std::vector<int>& depths) const {
        const Line& line = lines_[at];
        const std::optional<std::size_t> target = target_of(line);
        const int there = target ? depths[*target] : 0;
        const int onwards =
            may_skip(line) ? std::min(depths[at + 1], depths[at + 2]) : depths[at + 1];
        switch (spec(line.op).flow) {
            case Flow::leave: return 0;
            case Flow::jump: return there;
            case Flow::call: return std::max(1 + there, onwards);
            case Flow::solve:
            case Flow::integrate: return std::max(1 + function_depth(at, depths), onwards);
            default: return onwards;
        }
    }

    /// That of the routine which an FN= just above has chosen.
    [[nodiscard]] int function_depth(std::size_t at, const std::vector<int>& depths) const {
        constexpr std::size_t farthest = 8;
        for (std::size_t back = 1; back <= std::min(at, farthest); ++back) {
            const Line& line = lines_[at - back];
            const std::optional<std::size_t> target = target_of(line);
            if (spec(line.op).flow == Flow::choose) return target ? depths[*target] : 0;
            if (spec(line.op).flow != Flow::next) break;
        }
        return 0;
    }

    /// By line. Anything past the model's levels counts as one more than them.
    [[nodiscard]] std::vector<int> least_depths() const {
        std::vector<int> depths(lines_.size() + 2);
        for (bool changed = true; changed;) {
            changed = false;
            for (std::size_t at = lines_.size(); at-- > 0;) {
                const int depth = std::min(depth_from(at, depths), model_.return_levels + 1);
                changed |= depth != depths[at];
                depths[at] = depth;
            }
        }
        return depths;
    }

    void find_overflows() {
        const std::vector<int> depths = least_depths();
        std::bitset<letter_count + 1> reported;
        // The callers of a routine that overflows by itself are named only if nothing else is.
        for (const int depth : {model_.return_levels, model_.return_levels + 1}) {
            if (reported.any()) break;
            for (std::size_t at = lines_.size(); at-- > 0;) {
                const Line& line = lines_[at];
                const Flow flow = spec(line.op).flow;
                const std::optional<std::size_t> target = target_of(line);
                const bool searches = flow == Flow::solve || flow == Flow::integrate;
                const int below = searches                       ? function_depth(at, depths)
                                  : flow == Flow::call && target ? depths[*target]
                                                                 : 0;
                const Label callee = searches ? no_label : as_label(line.operand);
                if (below != depth || reported.test(callee)) continue;
                reported.set(callee);
                report(
                    at, Severity::error,
                    fmt::format("{} must overflow the return stack: it needs more than {} pending "
                                "returns, whichever way the tests go",
                                instruction_text(line), model_.return_levels));
            }
        }
    }

    /// With flag 10 in play, any text may be a message.
    void find_invalid_equations() {
        const auto shows_messages = [](const Line& line) {
            return shows_messages_after(line, false);
        };
        const bool flag_is_set =
            listing_.saved && listing_.saved->modes.is_set(Flag::show_equations);
        if (flag_is_set || std::ranges::any_of(lines_, shows_messages)) return;
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            if (!is_equation(lines_[at]) ||
                !parse_equation(lines_[at].equation, model_.family).fault) {
                continue;
            }
            report(at, Severity::warning,
                   excerpt(lines_[at].equation) +
                       " is not a valid equation; to show it as a message, put SF 10 before it");
        }
    }

    /// The 33s reads a minus before a power as a textbook does, and the 32SII does not.
    [[nodiscard]] std::optional<std::string> signed_base_warning(std::string_view equation) const {
        if (reads_alike(equation, model_.family, Family::hp33s) || parse_equation(equation).fault) {
            return std::nullopt;
        }
        return fmt::format(
            "{} has a minus before the base of a power, where the calculator reads -A^2 as "
            "(-A)^2; add brackets to say whether you mean (-A)^2 or -(A^2)",
            excerpt(equation));
    }

    void find_signed_bases() {
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            if (!is_equation(lines_[at])) continue;
            if (auto warning = signed_base_warning(lines_[at].equation)) {
                report(at, Severity::warning, std::move(*warning));
            }
        }
        for (const std::string& equation : listing_.equations) {
            auto warning =
                faults_.size() < most_faults ? signed_base_warning(equation) : std::nullopt;
            if (warning) faults_.push_back({Severity::warning, 0, "", std::move(*warning)});
        }
    }

    [[nodiscard]] bool has_line(Operand variable, auto is_wanted) const {
        return std::ranges::any_of(lines_, [&](const Line& line) {
            return names_variable(line, variable) && is_wanted(line);
        });
    }

    void find_mistaken_index() {
        const auto sets = [](const Line& line) {
            return line.op == op("STO") || line.op == op("INPUT") || line.op == op("x<>");
        };
        const auto reads = [](const Line& line) {
            return line.op != op("STO") && line.op != op("INPUT");
        };
        if (std::ranges::find(lines_, indirect_operand, &Line::operand) == lines_.end()) return;
        const bool sets_index = has_line(index_operand, sets);
        const bool sets_letter = has_line(letter_i, sets);
        const bool reads_letter = has_line(letter_i, reads);
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            const Line& line = lines_[at];
            if (!names_variable(line, letter_i) || !spec(line.op).stores) continue;
            const bool precedes_use =
                at + 1 < lines_.size() && lines_[at + 1].operand == indirect_operand;
            const std::string_view reason = !sets_index    ? "uses (i) and never sets i"
                                            : !sets_letter ? "sets i and never sets I"
                                            : !reads_letter && precedes_use ? "never reads I"
                                                                            : "";
            if (reason.empty()) continue;
            report(at, Severity::warning,
                   fmt::format("{} was probably meant as {} i: the program {}",
                               instruction_text(line), spec(line.op).name, reason));
        }
    }

    const Listing& listing_;
    std::span<const Line> lines_;
    Model model_;
    std::array<std::optional<std::size_t>, letter_count + 1> labels_{};
    std::vector<Diagnostic> faults_;
};

}  // namespace

std::vector<Diagnostic> find_faults(const Listing& listing, const Model& model) {
    return Linter{listing, model}.run();
}

}  // namespace hp32
