#include "emulator/listing/page/classify.h"

#include <algorithm>
#include <array>

#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

struct LineNumberCandidate {
    LineNumber number;
    std::size_t start = 0;
    Placing placing = Placing::row_start;

    [[nodiscard]] std::size_t end() const { return start + number.length; }
};

/// Finds what may be line numbers in one row.
class CandidateFinder {
  public:
    explicit CandidateFinder(std::string_view row) : row_{row} {}

    std::vector<LineNumberCandidate> find() && {
        // Each has a digit, at most three characters from its start.
        for (std::size_t digit = 0, next = 0; digit < row_.size() && found_.size() <= max_cells;
             ++digit) {
            if (!ascii::is_digit(row_[digit])) continue;
            for (next = std::max(next, digit - std::min<std::size_t>(digit, 3)); next <= digit;) {
                next = try_at(next) ? found_.back().end() : next + 1;
            }
        }
        return std::move(found_);
    }

  private:
    [[nodiscard]] Placing placing_at(std::size_t at) const {
        if (at == indent_) return Placing::row_start;
        if (!ascii::is_space(row_[at - 1])) return Placing::fused;
        const bool is_wide = row_[at - 1] == '\t' || ascii::is_space(row_[at - 2]);
        return is_wide ? Placing::after_gap : Placing::after_space;
    }

    bool try_at(std::size_t at) {
        if (at < indent_ || ascii::is_space(row_[at])) return false;
        Placing placing = placing_at(at);
        if (placing == Placing::fused && !may_be_fused(at)) return false;
        const std::optional<LineNumber> number = read_line_number(row_.substr(at));
        if (!number) return false;
        const std::string_view rest = row_.substr(at + number->length);
        if (!rest.empty() && !ascii::is_space(rest[0]) && number->closing == 0) {
            if (!number->is_lettered() || number->is_unusual || rest.starts_with(", ")) {
                return false;
            }
            if (placing != Placing::row_start) placing = Placing::fused;
        }
        const LineNumberCandidate candidate{*number, at, placing};
        if (!(number->is_lettered() ? may_be_lettered(candidate) : may_be_plain(candidate))) {
            return false;
        }
        found_.push_back(candidate);
        return true;
    }

    /// Not the exponent of `1E10`, nor the `D12` of `(D12)` or `CK=D012`.
    [[nodiscard]] bool may_be_fused(std::size_t at) const {
        const char before = row_[at - 1];
        return ascii::is_upper(row_[at]) && before != '(' && before != '=' &&
               !(row_[at] == 'E' && (ascii::is_digit(before) || before == '.'));
    }

    /// The `A001` of `GTO A001` is an operand.
    [[nodiscard]] bool may_be_lettered(const LineNumberCandidate& candidate) const {
        if (candidate.placing == Placing::row_start) {
            return !candidate.number.is_unusual || ascii::is_upper(row_[candidate.start]);
        }
        constexpr auto branches = std::to_array<std::string_view>({"GTO", "XEQ"});
        const std::string_view before = trim_end(row_.substr(0, candidate.start));
        const bool is_operand = candidate.number.digits > 2 && before.size() >= 3 &&
                                is_spelt_as_any(before.substr(before.size() - 3), branches);
        return !candidate.number.is_unusual && !is_operand;
    }

    /// Amid a row, a number with no letter must look like none that a program has, as `3.` and `03`
    /// do, or count on from the one before it, or head a column. It is never that one's own line.
    [[nodiscard]] bool may_be_plain(const LineNumberCandidate& candidate) const {
        const LineNumber& number = candidate.number;
        const bool is_marked = number.closing != 0 || number.is_padded;
        const bool has_text = candidate.end() < row_.size();
        if (found_.empty()) {
            return is_marked || (has_text && candidate.placing == Placing::row_start);
        }
        const LineNumberCandidate& before = found_.back();
        const bool is_its_line =
            trim_start(row_.substr(before.end())).size() == row_.size() - candidate.start;
        if (is_its_line || (before.number.is_lettered() && before.placing == Placing::row_start)) {
            return false;
        }
        return is_marked ||
               (has_text &&
                ((number.count == before.number.count + 1 && before.number.closing == 0) ||
                 candidate.placing == Placing::after_gap));
    }

    std::string_view row_;
    std::size_t indent_ = row_.size() - trim_start(row_).size();
    std::vector<LineNumberCandidate> found_;
};

class Classifier {
  public:
    std::optional<std::vector<PageCell>> read(std::span<const SourceRow> rows) && {
        cells_.reserve(rows.size());
        for (const SourceRow& row : rows) {
            read_row(row);
            if (is_full()) return std::nullopt;
        }
        return std::move(cells_);
    }

  private:
    [[nodiscard]] bool is_full() const {
        return cells_.size() > max_cells || instructions_ > max_page_instructions ||
               equation_bytes_ > max_listing_equation_bytes;
    }

    void read_row(const SourceRow& row) {
        const std::vector<LineNumberCandidate> found = CandidateFinder{row.text}.find();
        const auto start_of = [&](std::size_t at) {
            return at < found.size() ? found[at].start : row.text.size();
        };
        PageCell blank;
        blank.row = blank.last_row = &row;
        blank.before = row.before;
        if (found.empty() || found[0].placing != Placing::row_start) {
            add(blank, row.text.substr(0, start_of(0)));
        }
        if (found.empty()) return;
        const std::size_t marker = marked_comment(row.text) ? 0 : before_marker(row.text).size();
        for (std::size_t at = 0; at < found.size() && !is_full(); ++at) {
            blank.number = found[at].number;
            blank.placing = found[at].placing;
            blank.before = blank.placing == Placing::row_start ? row.before : Break::none;
            blank.in_comment = found[at].start > marker;
            add(blank, row.text.substr(start_of(at), start_of(at + 1) - start_of(at)));
        }
    }

    void add(const PageCell& blank, std::string_view text) {
        cells_.push_back(blank);
        cells_.back().read(text);
        const PageCell& cell = cells_.back();
        instructions_ += cell.phrases.size();
        const bool is_equation = cell.phrases.empty() ? may_be_equation(cell.code)
                                                      : !cell.phrases[0].line.equation.empty();
        equation_bytes_ += is_equation ? cell.code.size() : 0;
    }

    std::vector<PageCell> cells_;
    std::size_t instructions_ = 0;
    /// Of all that had to be parsed as an equation.
    std::size_t equation_bytes_ = 0;
};

}  // namespace

std::size_t PageCell::column_of(std::string_view part) const {
    constexpr std::ptrdiff_t widest_row = 400;
    return text_width(row->text.substr(0, std::min(part.data() - row->text.data(), widest_row)));
}

void PageCell::read(std::string_view whole_text) {
    whole = trimmed(whole_text);
    static_cast<Cell&>(*this) =
        read_cell(whole.substr(number ? number->length : 0), number.has_value());
}

std::optional<std::vector<PageCell>> classify(std::span<const SourceRow> rows) {
    return Classifier{}.read(rows);
}

}  // namespace hp32
