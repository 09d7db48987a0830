#include "emulator/listing/page/classify.h"

#include <algorithm>

#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/claims.h"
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

Placing placing_after(std::string_view before) {
    if (!before.empty() && !ascii::is_space(before.back())) return Placing::fused;
    const std::size_t text = trim_end(before).size();
    if (text == 0) return Placing::row_start;
    return before.ends_with(' ') && text + 1 == before.size() ? Placing::after_space
                                                              : Placing::after_gap;
}

/// Not the `A001` of `GTO A001`, nor the exponent of `1E10`.
bool may_be_lettered(const LineNumberCandidate& candidate, std::string_view row) {
    const char letter = row[candidate.start];
    if (candidate.placing == Placing::row_start) {
        return !candidate.number.is_unusual || ascii::is_upper(letter);
    }
    const std::string_view before = trim_end(row.substr(0, candidate.start));
    const bool is_operand = candidate.number.digits > 2 && before.size() >= 3 &&
                            is_one_of(before.substr(before.size() - 3), {"GTO", "XEQ"});
    const bool is_exponent = letter == 'E' && ascii::is_digit(row[candidate.start - 1]);
    return !candidate.number.is_unusual && !is_operand && !is_exponent;
}

/// Amid a row, a number with no letter must look like none that a program has, as `3.` and `03` do,
/// or count on from the one before it, or head a column. It is never that one's own line.
bool may_be_plain(const LineNumberCandidate& candidate, std::string_view row,
                  std::span<const LineNumberCandidate> found) {
    const LineNumber& number = candidate.number;
    const std::string_view rest = trim_start(row.substr(candidate.end()));
    const bool has_text = !rest.empty() && rest[0] != ';';
    if (found.empty()) {
        return !number.is_bare() || (has_text && candidate.placing == Placing::row_start);
    }
    const LineNumberCandidate& before = found.back();
    // A letter's number after a plain one is only quoted: `02 DEG  see A03    07 RTN`.
    const bool is_quoted = before.number.is_lettered() && !found[0].number.is_lettered();
    const bool is_its_line = trim_start(row.substr(before.end())).data() == &row[candidate.start];
    // A row of `3. 2 4. STO A` may be wrapped before the 2.
    const bool is_wrapped = before.number.is_bare() && number.closing != 0;
    if ((is_its_line && !is_quoted && !is_wrapped) ||
        (found.size() == 1 && before.number.is_lettered() &&
         before.placing == Placing::row_start)) {
        return false;
    }
    return !number.is_bare() || (has_text && (number.count == before.number.count + 1 ||
                                              candidate.placing == Placing::after_gap));
}

/// `E02C` is not line E02 with a C.
bool may_be_checksum(std::string_view text) {
    text = text.substr(0, 5);
    const std::string_view word = take_word(text);
    return parse_checksum(word) && ascii::is_upper(word.back());
}

std::optional<LineNumberCandidate> candidate_at(std::size_t at, std::string_view row,
                                                std::span<const LineNumberCandidate> found) {
    const bool starts_word = at == 0 || ascii::is_space(row[at - 1]);
    if (starts_word ? ascii::is_space(row[at]) : !ascii::is_upper(row[at])) return std::nullopt;
    const std::optional<LineNumber> number = read_line_number(row.substr(at));
    if (!number) return std::nullopt;
    LineNumberCandidate candidate{*number, at, placing_after(row.substr(0, at))};
    if (candidate.end() < row.size() && !ascii::is_space(row[candidate.end()]) &&
        number->closing == 0) {
        const bool is_listed = row.substr(candidate.end()).starts_with(", ");
        if (!number->is_lettered() || number->is_unusual || is_listed ||
            may_be_checksum(row.substr(at))) {
            return std::nullopt;
        }
        if (candidate.placing != Placing::row_start) candidate.placing = Placing::fused;
    }
    const bool fits = number->is_lettered() ? may_be_lettered(candidate, row)
                                            : may_be_plain(candidate, row, found);
    return fits ? std::optional{candidate} : std::nullopt;
}

/// Each has a digit, at most three characters from its start.
void find_candidates(std::string_view row, std::vector<LineNumberCandidate>& found) {
    found.clear();
    for (std::size_t digit = 0, next = 0; digit < row.size() && found.size() <= max_cells;
         ++digit) {
        if (!ascii::is_digit(row[digit])) continue;
        for (next = std::max(next, digit - std::min<std::size_t>(digit, 3)); next <= digit;) {
            const std::optional<LineNumberCandidate> candidate = candidate_at(next, row, found);
            if (candidate) found.push_back(*candidate);
            next = candidate ? candidate->end() : next + 1;
        }
    }
}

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
        find_candidates(row.text, found_);
        const auto start_of = [&](std::size_t at) {
            return at < found_.size() ? found_[at].start : row.text.size();
        };
        PageCell blank;
        blank.row = blank.last_row = &row;
        blank.before = row.before;
        if (found_.empty() || found_[0].placing != Placing::row_start) {
            add(blank, row.text.substr(0, start_of(0)));
        }
        if (found_.empty()) return;
        const std::size_t marker = marked_comment(row.text) ? 0 : before_marker(row.text).size();
        for (std::size_t at = 0; at < found_.size() && !is_full(); ++at) {
            blank.number = found_[at].number;
            blank.placing = found_[at].placing;
            blank.before = blank.placing == Placing::row_start ? row.before : Break::none;
            blank.in_comment = found_[at].start > marker;
            add(blank, row.text.substr(start_of(at), start_of(at + 1) - start_of(at)));
        }
    }

    void add(const PageCell& blank, std::string_view text) {
        cells_.push_back(blank);
        cells_.back().read(text);
        const PageCell& cell = cells_.back();
        instructions_ += cell.phrases.size();
        if (cell.phrases.empty() ? may_be_equation(cell.code) : is_equation(cell.line())) {
            equation_bytes_ += cell.code.size();
        }
    }

    std::vector<PageCell> cells_;
    std::vector<LineNumberCandidate> found_;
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
