#include "emulator/checker/slips.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <unordered_map>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/parser.h"

namespace hp32 {

namespace {

/// Enough for every line of a real calculator. Further distinct lines get only the cheap searches.
constexpr std::size_t most_distinct_lines = 400;

/// Every line of three nibbles whose code is known, but for labels, by the remainder of its code.
std::unordered_map<Remainder, Line> short_lines(const Model& model) {
    std::unordered_map<Remainder, Line> found;
    const auto add = [&](Line line) {
        const Encoding encoding = encode(line, model);
        if (encoding.length > 0) found.emplace(remainder_after(0, encoding), std::move(line));
    };
    for (int value = 0; value <= model.largest_short_integer; ++value) {
        add({.op = op("number"), .number = Number::integer(value)});
    }
    for (const Op name : all_ops()) {
        if (spec(name).operand == OperandKind::none) add({.op = name});
        for (Operand operand{}; operand <= indirect_operand && name != op("LBL"); ++operand) {
            if (is_valid_operand(name, operand, model)) add({.op = name, .operand = operand});
        }
    }
    return found;
}

/// The remainders from both ends meet at a change, so that each change is tried in constant time.
class SlipFinder {
  public:
    SlipFinder(std::span<const Line> lines, const Model& model, std::uint16_t checksum,
               Suspect suspect)
        : lines_{lines},
          model_{model},
          suspect_{suspect},
          short_lines_{short_lines(model)},
          reached_(lines.size() + 1),
          needed_(lines.size() + 1, reverse_digits(checksum)) {
        for (std::size_t at = 0; at < lines.size(); ++at) {
            reached_[at + 1] = remainder_after(reached_[at], encode(lines[at], model));
        }
        for (std::size_t at = lines.size(); at-- > 0;) {
            needed_[at] = remainder_before(needed_[at + 1], encode(lines[at], model));
        }
    }

    std::vector<Slip> find() && {
        for (std::size_t at = 1; at <= lines_.size(); ++at) {
            try_insertion(at);
            if (at == lines_.size()) break;
            try_replacement(at);
            try_removal(at);
            if (at + 1 < lines_.size()) try_pair(at);
        }
        std::ranges::stable_sort(slips_, {}, &Slip::kind);
        return std::move(slips_);
    }

  private:
    bool attempt(SlipKind kind, std::size_t at, std::size_t removed,
                 std::span<const Line> inserted) {
        Remainder remainder = reached_[at];
        for (const Line& line : inserted) {
            const Encoding encoding = encode(line, model_);
            if (encoding.length == 0) return false;
            remainder = remainder_after(remainder, encoding);
        }
        if (remainder != needed_[at + removed]) return false;
        slips_.push_back({kind, at, removed, {inserted.begin(), inserted.end()}});
        return true;
    }

    /// The one short line that would do in place of `removed` lines, if there is one.
    [[nodiscard]] const Line* solve(std::size_t at, std::size_t removed) const {
        const Remainder shifted = remainder_after(reached_[at], {.length = 3});
        const auto found = short_lines_.find(shifted ^ needed_[at + removed]);
        return found == short_lines_.end() ? nullptr : &found->second;
    }

    const std::vector<Mistake>& mistakes(const Line& line) {
        const std::tuple key{line.op, line.operand, line.number.word()};
        if (const auto known = mistakes_.find(key); known != mistakes_.end()) return known->second;
        if (mistakes_.size() >= most_distinct_lines) return no_mistakes_;
        return mistakes_[key] = mistakes_of(line, model_);
    }

    void try_replacement(std::size_t at) {
        const Line& line = lines_[at];
        if (suspect_ == Suspect::keying || line.op == op("number")) {
            for (const Mistake& mistake : mistakes(line)) {
                if (attempt(mistake.kind, at, 1, mistake.lines)) return;
            }
        }
        const Line* other = solve(at, 1);
        if (other == nullptr) return;
        const SlipKind kind =
            suspect_ == Suspect::listing ? kind_of(*other, line) : SlipKind::other;
        attempt(kind, at, 1, {other, 1});
    }

    SlipKind kind_of(const Line& meant, const Line& found) {
        for (const Mistake& mistake : mistakes(meant)) {
            if (mistake.lines.size() == 1 && same_step(mistake.lines[0], found)) {
                return mistake.kind;
            }
        }
        return SlipKind::other;
    }

    /// Among equal lines in a row, a change is put at the last.
    [[nodiscard]] bool repeats_at(const Line& line, std::size_t at) const {
        return at < lines_.size() && same_step(line, lines_[at]);
    }

    void try_insertion(std::size_t at) {
        const bool is_keying = suspect_ == Suspect::keying;
        const Line& before = lines_[at - 1];
        if (at > 1 && !repeats_at(before, at) &&
            attempt(is_keying ? SlipKind::doubled : SlipKind::left_out, at, 0, {&before, 1})) {
            return;
        }
        const Line* other = solve(at, 0);
        if (other == nullptr || repeats_at(*other, at)) return;
        // ENTER after a number is recorded, though it feels like the end of the number.
        const bool ends_number = other->op == op("ENTER") && before.op == op("number");
        // Any of a thousand lines could have been left out of a listing, so most matches are
        // chance.
        const bool is_likely = is_keying ? ends_number : uses_operand_of(*other);
        attempt(is_likely ? SlipKind::extra : SlipKind::other, at, 0, {other, 1});
    }

    [[nodiscard]] bool uses_operand_of(const Line& line) const {
        return !takes_operand(line.op) ||
               std::ranges::find(lines_, line.operand, &Line::operand) != lines_.end();
    }

    void try_removal(std::size_t at) {
        if (repeats_at(lines_[at], at + 1)) return;
        const SlipKind in_listing =
            repeats_at(lines_[at], at - 1) ? SlipKind::doubled : SlipKind::extra;
        attempt(suspect_ == Suspect::keying ? SlipKind::left_out : in_listing, at, 1, {});
    }

    void try_pair(std::size_t at) {
        const auto bare = [](const Line& line) { return Line{line.op, line.operand, line.number}; };
        const Line& first = lines_[at];
        const Line& second = lines_[at + 1];
        attempt(SlipKind::swapped, at, 2, std::array{bare(second), bare(first)});
        if (suspect_ == Suspect::listing || first.op != op("number")) return;
        std::optional<Line> merged;
        if (second.op == op("+/-")) merged = Line{.op = first.op, .number = -first.number};
        if (second.op == op("number")) {
            merged = parse_instruction(instruction_text(first) + instruction_text(second));
        }
        if (merged) attempt(SlipKind::run_together, at, 2, {&*merged, 1});
    }

    std::span<const Line> lines_;
    Model model_;
    Suspect suspect_;
    std::unordered_map<Remainder, Line> short_lines_;
    /// By line: the remainder of the lines before it, and the one from which the rest give the
    /// checksum.
    std::vector<Remainder> reached_;
    std::vector<Remainder> needed_;
    std::map<std::tuple<Op, Operand, std::int64_t>, std::vector<Mistake>> mistakes_;
    std::vector<Mistake> no_mistakes_;
    std::vector<Slip> slips_;
};

std::string quoted_lines(std::span<const Line> lines) {
    std::string text;
    for (const Line& line : lines) {
        text += (text.empty() ? "`" : ", `") + instruction_text(line) + '`';
    }
    return text;
}

std::string_view cause_of(SlipKind kind) {
    switch (kind) {
        case SlipKind::look_alike: return " (a look-alike)";
        case SlipKind::missed_shift: return " (a missed or wrong shift)";
        case SlipKind::neighbouring_key: return " (a neighbouring key)";
        case SlipKind::digit: return " (a slip in the number)";
        case SlipKind::run_together: return " (two lines run together)";
        case SlipKind::other: return " (an unlikely slip)";
        default: return "";
    }
}

std::string change_text(const Slip& slip, std::span<const Line> lines, Suspect suspect) {
    const std::string listed = quoted_lines(lines.subspan(slip.at, slip.removed));
    const std::string other = quoted_lines(slip.inserted);
    const bool is_keying = suspect == Suspect::keying;
    if (slip.kind == SlipKind::swapped) return listed + " were swapped";
    if (slip.kind == SlipKind::doubled) {
        return is_keying ? other + " was keyed twice" : listed + " is doubled";
    }
    if (listed.empty()) {
        return other + (is_keying ? " was keyed after this line" : " is missing after this line");
    }
    if (other.empty()) return listed + (is_keying ? " was left out" : " should not be there");
    return is_keying ? fmt::format("{} was keyed for {}", other, listed)
                     : fmt::format("{} should be {}", listed, other);
}

}  // namespace

std::vector<Slip> find_slips(std::span<const Line> lines, const Model& model,
                             std::uint16_t checksum, Suspect suspect) {
    if (checksum_of(lines, model).value == checksum) return {};
    return SlipFinder{lines, model, checksum, suspect}.find();
}

std::string describe_slip(const Slip& slip, std::span<const Line> lines, Suspect suspect) {
    return change_text(slip, lines, suspect) + std::string{cause_of(slip.kind)};
}

}  // namespace hp32
