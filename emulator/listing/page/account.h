#pragma once

#include <optional>
#include <string>

#include "emulator/listing/page/choose.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

// Stage 5 of the page reader: makes the listing of the chosen blocks, and gives every cell a fate.

/// With `renumber`, the line numbers are not checked.
Reading account(const Grouping& page, const Choice& choice, bool renumber);

Diagnostic no_program_found();

// The rest is the reader's promise: text inside a routine that could be program is loaded, or the
// page is refused. Only `;`, `//` and `#` make a comment of such text in silence.

/// What holds for all the lines of one program, and so decides what each of them means.
struct Habits {
    Target target = Target::unknown;
    Family family = Family::hp32sii;
    /// Some number has a mark that can only be a decimal point, or only a decimal comma.
    bool has_decimal_point = false;
    bool has_decimal_comma = false;
    /// `INTG` is the 33s's. A 32S has only IP, which older calculators call so.
    bool has_own_intg = true;
    /// It stores into I and never into i, so the small i may have been lost in copying.
    bool has_only_capital_i = false;
    /// `(I)` goes through the variable I, as only on a 35s.
    bool is_for_35s = false;
    /// It declares its model, so its numbers are decimal.
    bool is_declared = false;
    /// Its labels are in lower case, so a word in lower case may be an instruction.
    bool is_lower_case = false;
    /// It is not all in capitals.
    bool has_small_letters = false;
    /// Some of its unmarked comments are plainly words.
    bool has_remarks = false;
    /// It sets some comment off by one space, and does so often enough to be sure of.
    bool has_a_close_comment = false;
    bool has_close_comments = false;
    /// Some row has several lines and no line numbers.
    bool has_rows_of_several = false;
    /// It multiplies with × or *, and so not with a small x.
    bool has_times_sign = false;
    /// It goes through (i) somewhere.
    bool has_indirect = false;
    /// A second column gives the keys, which are often the same as the line.
    bool has_key_column = false;
};

/// `declared` is the model that the text declares.
Habits habits_of(const Grouping& page, const Choice& choice, const std::optional<Model>& declared);

/// What the lines above have set, which changes how the next is keyed or shown.
struct Setting {
    /// Flag 10 is set, so any words may be a line.
    bool shows_messages = false;
    /// HEX, OCT or BIN.
    std::optional<Op> base{};
    bool follows_test = false;

    void advance(const Line& line);
};

/// Makes `phrase` the line that a program with these habits means. One that is in doubt gets an
/// error as its repair.
void settle_meaning(Phrase& phrase, const Habits& habits, const Setting& setting);

/// What must be said of text that has no comment marker. An error refuses the page, and with no
/// message the text is plainly a comment.
struct Verdict {
    Severity severity = Severity::note;
    std::string message{};

    [[nodiscard]] bool refuses() const { return severity == Severity::error; }
};

/// For a cell that stands for a line, and the words beside its instruction.
Verdict judge_line(const PageCell& cell, const Habits& habits);
/// For a row that stands in the column of the comment above it.
Verdict judge_wrapped(const PageCell& cell, bool is_numbered);
/// For any other row between two lines. `is_numbered` is so of the line above it.
Verdict judge_aside(const Grouping& page, std::size_t at, bool is_numbered, const Habits& habits,
                    const Setting& setting);
/// For a line whose place is in doubt: it heads columns, is struck out, or may be part of another
/// line or of the page.
Verdict judge_place(const Grouping& page, std::size_t at, const Habits& habits);

/// Finds line numbers that do not count up, since lines may be lost there.
class NumberCheck {
  public:
    /// The next line follows no other, whatever its number.
    void break_off() {
        latest_ = nullptr;
        is_broken_off_ = true;
    }
    /// For each line, once `counter` has counted it. Gives the fault, or nothing.
    std::string check(const PageCell& cell, const LineCounter& counter);

  private:
    /// The cell with the latest line number, and the count that the next line must have.
    const PageCell* latest_ = nullptr;
    std::size_t next_ = 0;
    bool is_broken_off_ = false;
};

}  // namespace hp32
