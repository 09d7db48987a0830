#include "emulator/checker/slips.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/checker/finger_slips.h"
#include "emulator/checker/phrases.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/parser.h"

namespace hp32 {

namespace {

/// About four times what a real calculator holds. A longer label is searched only for whole lines.
constexpr HalfBytes longest_searched = 2 * 1500;

/// The remainders from both ends meet at a change, so that each change is tried in constant time.
class SlipFinder {
  public:
    SlipFinder(std::span<const Line> lines, const Model& model, std::uint16_t checksum,
               Suspect suspect)
        : lines_{lines},
          model_{model},
          suspect_{suspect},
          is_searched_closely_{size_of(lines, model) <= longest_searched},
          reached_(lines.size() + 1),
          needed_(lines.size() + 1, reverse_digits(checksum)) {
        if (is_searched_closely_ && suspect == Suspect::keying) keyed_ = keyed_label(lines, model);
        for (std::size_t at = 0; at < lines.size(); ++at) {
            reached_[at + 1] = remainder_after(reached_[at], encode(lines[at], model).nibbles);
        }
        for (std::size_t at = lines.size(); at-- > 0;) {
            needed_[at] = remainder_before(needed_[at + 1], encode(lines[at], model).nibbles);
        }
    }

    std::vector<Slip> find() && {
        if (!is_label(lines_[0])) try_mistakes(0);
        for (std::size_t at = 1; at <= lines_.size() && is_label(lines_[0]); ++at) {
            try_insertion(at);
            if (at == lines_.size()) break;
            try_mistakes(at);
            try_replacement(at);
            try_removal(at);
            if (at + 1 < lines_.size()) try_pair(at);
        }
        try_wrong_keys();
        std::ranges::stable_sort(slips_, {}, &Slip::kind);
        return std::move(slips_);
    }

  private:
    bool attempt(SlipKind kind, std::size_t at, std::size_t removed,
                 std::span<const Line> inserted) {
        Remainder remainder = reached_[at];
        for (const Line& line : inserted) {
            const Encoding encoding = encode(line, model_);
            if (encoding.nibbles.empty()) return false;
            remainder = remainder_after(remainder, encoding.nibbles);
        }
        if (remainder != needed_[at + removed]) return false;
        keep({kind, at, removed, {inserted.begin(), inserted.end()}});
        return true;
    }

    /// A change that can come about in several ways is kept once, under the likeliest.
    void keep(Slip slip) {
        const auto same = std::ranges::find_if(slips_, [&](const Slip& known) {
            return known.at == slip.at && known.removed == slip.removed &&
                   std::ranges::equal(known.inserted, slip.inserted, same_step);
        });
        if (same == slips_.end()) return slips_.push_back(std::move(slip));
        same->kind = std::min(same->kind, slip.kind);
    }

    /// The one short line that would do in place of `removed` lines, if there is one.
    [[nodiscard]] const Line* solve(std::size_t at, std::size_t removed) const {
        const Remainder shifted = remainder_after(reached_[at], Nibbles(nibbles_in_code));
        // Three nibbles are their own remainder, with the first as its highest digit.
        const Remainder nibbles = shifted ^ needed_[at + removed];
        if (nibbles >= code_count) return nullptr;
        const Line* line = line_with_code(reverse_digits(nibbles) >> 4U, model_);
        return line == nullptr || is_label(*line) ? nullptr : line;
    }

    void try_mistakes(std::size_t at) {
        if (!is_searched_closely_) return;
        for (const Misreading& misreading : misreadings_of(lines_[at])) {
            attempt(misreading.kind, at, 1, {&misreading.line, 1});
        }
        if (suspect_ == Suspect::keying) try_keyed(finger_slips(keyed_, at), at);
    }

    /// This is the slowest search, so it is made only if no likelier slip has been found.
    void try_wrong_keys() {
        const auto is_likelier = [](const Slip& slip) {
            return slip.kind < SlipKind::wrong_character;
        };
        if (!is_searched_closely_ || suspect_ == Suspect::listing ||
            std::ranges::any_of(slips_, is_likelier)) {
            return;
        }
        for (std::size_t at = is_label(lines_[0]) ? 1 : 0; at < lines_.size(); ++at) {
            try_keyed(wrong_key_slips(keyed_, at), at);
        }
    }

    /// The line at 0 is a listed equation, which can only become another.
    void try_keyed(const std::vector<Slip>& slips, std::size_t at) {
        for (const Slip& slip : slips) {
            const bool is_within_equation = slip.removed == 1 && slip.inserted.size() == 1;
            if (at > 0 || is_within_equation) {
                attempt(slip.kind, slip.at, slip.removed, slip.inserted);
            }
        }
    }

    void try_replacement(std::size_t at) {
        const Line* other = solve(at, 1);
        if (other == nullptr) return;
        const bool is_close = differ_by_one_character(lines_[at], *other);
        attempt(is_close ? SlipKind::wrong_character : SlipKind::other, at, 1, {other, 1});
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
        const bool ends_number = other->op == op("ENTER") && is_number(before);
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
        const auto bare = [](const Line& line) {
            return Line{line.op, line.operand, line.number, line.equation};
        };
        const Line& first = lines_[at];
        const Line& second = lines_[at + 1];
        attempt(SlipKind::swapped, at, 2, std::array{bare(second), bare(first)});
        if (suspect_ == Suspect::listing) return;
        if (!repeats_at(first, at + 2)) attempt(SlipKind::two_left_out, at, 2, {});
        if (!is_number(first)) return;
        std::optional<Line> merged;
        if (second.op == op("+/-")) merged = Line{.op = first.op, .number = -first.number};
        if (is_number(second)) {
            merged = parse_instruction(instruction_text(first) + instruction_text(second));
        }
        if (merged) attempt(SlipKind::run_together, at, 2, {&*merged, 1});
    }

    std::span<const Line> lines_;
    Model model_;
    Suspect suspect_;
    bool is_searched_closely_;
    /// Empty unless slips of the fingers are to be tried.
    KeyedLabel keyed_;
    /// By line: the remainder of the lines before it, and the one from which the rest give the
    /// checksum.
    std::vector<Remainder> reached_;
    std::vector<Remainder> needed_;
    std::vector<Slip> slips_;
};

std::string_view cause_of(SlipKind kind) {
    switch (kind) {
        case SlipKind::look_alike: return " (a look-alike)";
        case SlipKind::missed_shift: return " (a missed or wrong shift)";
        case SlipKind::neighbouring_key: return " (a neighbouring key)";
        case SlipKind::digit: return " (a slip in the number)";
        case SlipKind::token: return " (a slip in the equation)";
        case SlipKind::missed_key: return " (a missed key)";
        case SlipKind::doubled_key: return " (a key pressed twice)";
        case SlipKind::swapped_keys: return " (two keys out of turn)";
        case SlipKind::wrong_key: return " (a wrong key)";
        case SlipKind::wrong_character: return " (one wrong character)";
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
    if (other.empty() && slip.removed > 1) return listed + " were left out";
    if (other.empty()) return listed + (is_keying ? " was left out" : " should not be there");
    return is_keying ? fmt::format("{} was keyed instead of {}", other, listed)
                     : fmt::format("{} should be {}", listed, other);
}

}  // namespace

std::vector<Slip> find_slips(std::span<const Line> lines, const Model& model,
                             std::uint16_t checksum, Suspect suspect) {
    if (checksum_of(lines, model).value == checksum) return {};
    return SlipFinder{lines, model, checksum, suspect}.find();
}

void keep_likeliest(std::vector<Slip>& slips) {
    constexpr std::size_t most_slips = 8;
    if (!slips.empty() && slips.front().kind != SlipKind::other) {
        std::erase_if(slips, [](const Slip& slip) { return slip.kind == SlipKind::other; });
    }
    slips.resize(std::min(slips.size(), most_slips));
}

std::string describe_slip(const Slip& slip, std::span<const Line> lines, Suspect suspect) {
    return change_text(slip, lines, suspect) + std::string{cause_of(slip.kind)};
}

}  // namespace hp32
