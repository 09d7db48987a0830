#include "emulator/listing/page/chains.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "emulator/listing/syntax/reading.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The next line is looked for this many rows down, and beyond that only at the start of a row.
constexpr std::uint32_t near_rows = 4;
/// How many marks with the wanted number are weighed.
constexpr std::size_t most_rivals = 12;
/// Numbers that skip more lines than this are taken for something else when amid a row.
constexpr std::uint32_t widest_gap = 10;

class ChainFollower {
  public:
    ChainFollower(std::span<Mark> marks, std::span<const Row> rows)
        : marks_{marks}, rows_{rows}, by_number_(marks.size()), glances_(marks.size()) {
        std::iota(by_number_.begin(), by_number_.end(), MarkIndex{0});
        std::ranges::stable_sort(by_number_, {}, [&](MarkIndex at) { return key_of(at); });
    }

    std::optional<std::vector<Chain>> follow() && {
        for (MarkIndex at = 0; at < marks_.size(); ++at) {
            if (opens_label(at) || opens_plain(at)) {
                openings_.at(marks_[at].number.label).push_back(at);
            }
        }
        for (MarkIndex at = 0; at < marks_.size() && !is_full(); ++at) {
            if (opens_label(at)) follow_label(at);
        }
        follow_the_rest();
        return is_full() ? std::nullopt : std::optional{std::move(chains_)};
    }

  private:
    using Key = std::pair<Label, std::uint32_t>;

    [[nodiscard]] bool is_full() const {
        return length_ > max_listing_lines || lettered_glances_ > 2 * max_listing_lines;
    }
    [[nodiscard]] Key key_of(MarkIndex at) const {
        return {marks_[at].number.label, marks_[at].number.count};
    }

    const Glance& glance(MarkIndex at) {
        std::optional<Glance>& known = glances_[at];
        if (!known && marks_[at].is_lettered()) ++lettered_glances_;
        if (!known) known = glance_after(marks_[at], rows_);
        return *known;
    }
    bool is_line(MarkIndex at) { return glance(at).evidence != Evidence::none; }

    bool opens_label(MarkIndex at) {
        const LineNumber& number = marks_[at].number;
        return number.label != no_label && number.count == 1 && glance(at).label == number.label;
    }

    /// A comment may quote a label's first line.
    void follow_label(MarkIndex first) {
        const Mark& mark = marks_[first];
        const bool may_be_quoted =
            mark.placing != Placing::row_start && openings_.at(mark.number.label).size() > 1;
        if (!may_be_quoted || successor({first})) add_chain({.marks = {first}});
    }

    /// Chains with no letter, and numbered lines that no chain has taken.
    void follow_the_rest() {
        std::optional<MarkIndex> latest;
        for (MarkIndex at = 0; at < marks_.size() && !is_full(); ++at) {
            const bool is_in_lettered_line =
                latest && marks_[*latest].is_lettered() && marks_[*latest].row == marks_[at].row;
            if (!marks_[at].used && !is_in_lettered_line && opens_plain(at)) {
                add_chain({.marks = {at}, .has_key_codes = glance(at).has_key_codes});
            } else if (!marks_[at].used && is_orphan(at, latest)) {
                add_chain({.marks = {at}, .is_orphan = true, .after = latest});
            }
            if (marks_[at].used) latest = at;
        }
    }

    bool opens_plain(MarkIndex at) {
        const Mark& mark = marks_[at];
        if (mark.is_lettered() || mark.number.count > 1) return false;
        const bool is_padded = mark_text(mark, rows_).starts_with('0') && mark.number.digits > 1;
        if (mark.placing != Placing::row_start && !is_padded && mark.number.closing == 0) {
            return false;
        }

        std::string_view rest = rows_[mark.row].text.substr(mark.end());
        const char* start = rest.data();
        if (is_spelt(take_word(rest).substr(0, 3), "LBL")) return true;
        take_word(rest);
        if (is_garbled_label({start, rest.data()})) return true;
        return mark.number.count == 1 && is_padded &&
               (glance(at).label != no_label || glance(at).evidence == Evidence::firm);
    }

    bool is_orphan(MarkIndex at, std::optional<MarkIndex> latest) {
        const Mark& mark = marks_[at];
        if (mark.placing == Placing::fused || mark.number.misspelt) return false;
        const Mark* before = latest ? &marks_[*latest] : nullptr;
        const bool is_near = before != nullptr && mark.row <= before->row + 1 &&
                             mark.is_lettered() == before->is_lettered() &&
                             mark.number.closing == before->number.closing;
        if (mark.placing == Placing::row_start) {
            // A comment may go on in a row of its own, and start there by quoting a line.
            const bool is_indented = is_near && mark.start > before->end() + before->number.length;
            if (is_near && !is_indented) {
                return is_line(at) || (mark.is_lettered() && mark.number.count == 1);
            }
            if (!mark.is_lettered()) return glance(at).label != no_label || lacks_first_step(at);
            return glance(at).evidence == Evidence::firm || (mark.number.count == 1 && goes_on(at));
        }
        if (!is_near && mark.is_lettered()) return runs_on(at);
        if (!is_near || (!mark.is_lettered() && !is_plain_rival(*before, mark))) return false;
        const bool skips_lines = mark.number.label == before->number.label &&
                                 mark.number.count > before->number.count &&
                                 mark.number.count <= before->number.count + widest_gap;
        if (skips_lines && !is_commented(*before, mark)) return is_line(at);
        return (skips_lines || mark.is_lettered()) && glance(at).evidence == Evidence::firm &&
               (goes_on(at) || (skips_lines ? before->placing != Placing::row_start
                                            : mark.placing == Placing::cell_start));
    }

    /// True for lines counted from 2. Steps of usage have a step 1 above them.
    bool lacks_first_step(MarkIndex at) {
        constexpr MarkIndex farthest = 50;
        const auto is_first = [](const Mark& mark) {
            return mark.number.count == 1 && mark.placing == Placing::row_start;
        };
        const LineNumber& number = marks_[at].number;
        const bool is_no_value = number.closing != 0 || number.digits > 1;
        return number.count == 2 && is_no_value && glance(at).evidence == Evidence::firm &&
               std::ranges::none_of(marks_.first(at).last(std::min(at, farthest)), is_first) &&
               goes_on(at);
    }

    /// True if a `;` stands between two marks of one row.
    [[nodiscard]] bool is_commented(const Mark& before, const Mark& mark) const {
        constexpr std::size_t farthest = 200;
        if (before.row != mark.row) return false;
        const std::size_t length = mark.start - before.end();
        return length > farthest ||
               find_semicolon(rows_[mark.row].text.substr(before.end(), length)) < length;
    }

    void add_chain(Chain chain) {
        for (std::optional<MarkIndex> next = chain.marks.front(); next && !is_full();) {
            marks_[*next].used = true;
            ++length_;
            next = successor(chain.marks);
            if (next) chain.marks.push_back(*next);
        }
        marks_[chain.marks.back()].used = true;
        chains_.push_back(std::move(chain));
    }

    /// The marks with the number after that of `current`, on one side of it, nearest first.
    [[nodiscard]] std::vector<MarkIndex> rivals(MarkIndex current, bool later) const {
        const Key wanted{marks_[current].number.label, marks_[current].number.count + 1};
        const auto place =
            std::ranges::lower_bound(by_number_, std::pair{wanted, current}, {}, [&](MarkIndex at) {
                return std::pair{key_of(at), at};
            });
        const std::vector<MarkIndex>& openings = openings_.at(wanted.first);
        auto next_version = std::ranges::upper_bound(openings, current);
        // In columns, a routine's own first line may stand lower than its later ones.
        if (next_version != openings.end() && marks_[*next_version].used) ++next_version;
        std::vector<MarkIndex> found;
        std::ptrdiff_t index = place - by_number_.begin() - (later ? 0 : 1);
        for (std::size_t count = 0; count < most_rivals; ++count, index += later ? 1 : -1) {
            if (index < 0 || index >= std::ssize(by_number_)) break;
            const MarkIndex at = by_number_[index];
            if (key_of(at) != wanted) break;
            const bool is_past = next_version != openings.end() && at > *next_version;
            if (is_past && (!marks_[at].is_lettered() ||
                            marks_[*next_version].placing <= marks_[current].placing)) {
                break;
            }
            if (!marks_[at].used && is_rival(marks_[current], marks_[at])) found.push_back(at);
        }
        return found;
    }

    /// Without a letter, a mark must be written like the last, and not be that line's own number.
    [[nodiscard]] bool is_plain_rival(const Mark& current, const Mark& mark) const {
        const bool is_padded = mark_text(mark, rows_).starts_with('0');
        const bool is_its_phrase = mark.row == current.row && mark.start > current.start &&
                                   trim_start(rows_[mark.row].text.substr(current.end())).data() ==
                                       mark_text(mark, rows_).data();
        return mark.number.closing == current.number.closing && !is_its_phrase &&
               mark.number.digits >= current.number.digits &&
               (!is_padded || mark.number.digits == current.number.digits);
    }

    [[nodiscard]] bool is_rival(const Mark& current, const Mark& mark) const {
        return mark.is_lettered() || is_plain_rival(current, mark);
    }

    /// True if the number after this one stands close by, with an instruction.
    bool goes_on(MarkIndex at) {
        return std::ranges::any_of(rivals(at, true), [&](MarkIndex next) {
            return marks_[next].row <= marks_[at].row + near_rows && is_line(next);
        });
    }

    /// True if three lines follow each other from here, which is more than a sentence would quote.
    bool runs_on(MarkIndex at) {
        constexpr int length = 3;
        for (int count = 1; count < length; ++count) {
            if (!goes_on(at)) return false;
            at = rivals(at, true).front();
        }
        return is_line(at);
    }

    /// Whether a mark with the right number, close below, can be the next line at all.
    bool is_credible(const std::vector<MarkIndex>& chain, MarkIndex at) {
        const Mark& current = marks_[chain.back()];
        const Mark& mark = marks_[at];
        if (mark.placing == Placing::row_start) return true;
        const bool is_run_on =
            chain.size() > 1 && marks_[chain[chain.size() - 2]].row == current.row;
        if (mark.placing == Placing::fused) return is_line(at);
        if (goes_on(at)) return is_line(at) || mark.is_lettered() || is_run_on;
        if (is_line(at)) {
            const bool is_firm = glance(at).evidence == Evidence::firm;
            return is_run_on || mark.placing == current.placing || (is_firm && mark.is_lettered());
        }
        std::string_view rest = rows_[mark.row].text.substr(mark.end());
        const bool is_in_column =
            mark.placing == Placing::cell_start && mark.placing == current.placing;
        return is_in_column ||
               (is_run_on && (!is_commented(current, mark) || resembles_phrase(take_word(rest))));
    }

    /// Lower is better.
    std::tuple<bool, bool, bool, Evidence> rank(const Mark& current, MarkIndex at) {
        const Mark& mark = marks_[at];
        const bool keeps_to_rows = mark.placing == Placing::row_start &&
                                   current.placing == Placing::row_start &&
                                   (mark.is_lettered() || mark.row == current.row + 1);
        return {!keeps_to_rows, !is_line(at), mark.placing == Placing::fused, glance(at).evidence};
    }

    std::optional<MarkIndex> successor(const std::vector<MarkIndex>& chain) {
        const Mark& current = marks_[chain.back()];
        const std::vector<MarkIndex> later = rivals(chain.back(), true);
        std::optional<MarkIndex> best;
        for (const MarkIndex at : later) {
            if (marks_[at].row > current.row + near_rows) break;
            if (!is_credible(chain, at)) continue;
            if (!best || rank(current, at) < rank(current, *best)) best = at;
        }
        if (best) return best;
        for (const MarkIndex at : rivals(chain.back(), false)) {
            if (tops_next_column(chain, at)) return at;
        }
        for (const MarkIndex at : later) {
            if (marks_[at].is_lettered() && marks_[at].placing == Placing::row_start &&
                is_line(at)) {
                return at;
            }
        }
        return std::nullopt;
    }

    bool tops_next_column(const std::vector<MarkIndex>& chain, MarkIndex at) {
        constexpr std::uint32_t tallest_column = 300;
        const Mark& mark = marks_[at];
        const bool is_set_off = mark.placing == Placing::cell_start ||
                                (mark.placing == Placing::word_start && goes_on(at));
        const std::uint32_t top = mark.is_lettered() ? 0 : marks_[chain.front()].row;
        return is_set_off && mark.row >= top &&
               mark.row + tallest_column > marks_[chain.back()].row &&
               (glance(at).evidence == Evidence::firm || goes_on(at));
    }

    std::span<Mark> marks_;
    std::span<const Row> rows_;
    /// The marks by letter and number, and then in the order of the page.
    std::vector<MarkIndex> by_number_;
    std::vector<std::optional<Glance>> glances_;
    /// By letter, the marks that open that label; under none, those that start a plain count.
    std::array<std::vector<MarkIndex>, letter_count + 1> openings_;
    std::vector<Chain> chains_;
    std::size_t length_ = 0;
    /// These may have to parse an equation, which is slow.
    std::size_t lettered_glances_ = 0;
};

}  // namespace

std::optional<std::vector<Chain>> follow_chains(std::span<Mark> marks, std::span<const Row> rows) {
    if (marks.size() > max_marks) return std::nullopt;
    return ChainFollower{marks, rows}.follow();
}

}  // namespace hp32
