#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "emulator/listing/page/choose.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

// For stage 5 alone. The reader's promise: text inside a routine that could be program is loaded,
// or the page is refused. Only `;`, `//` and `#` make a comment of such text in silence.

/// What holds for all the lines of one program, and so decides what each of them means.
struct Habits {
    Dialect dialect{};
    /// Some number has a mark that can only be a decimal point, or only a decimal comma.
    bool has_decimal_point = false;
    bool has_decimal_comma = false;
    /// `INTG` is the 33s's. A 32S has only IP, which older calculators call so.
    bool has_own_intg = true;
    /// It stores into I and never into i, so the small i may have been lost in copying.
    bool has_only_capital_i = false;
    /// `(I)` goes through the variable I, as only on a 35s.
    bool is_for_35s = false;
    /// Its labels are in lower case, so a word in lower case may be an instruction.
    bool is_lower_case = false;
    /// It is not all in capitals.
    bool has_small_letters = false;
    /// Some of its unmarked comments are plainly words.
    bool has_remarks = false;
    /// It sets some comment off by one space, and does so often enough to be sure of.
    bool has_a_close_comment = false;
    bool has_close_comments = false;
    /// A second column gives the keys, which are often the same as the line.
    bool has_key_column = false;
};

/// `declared` is the model that the text declares.
Habits habits_of(const Grouping& page, const Choice& choice, const std::optional<Model>& declared);

/// The line as a program with these habits means it. One that is in doubt has an error as its
/// repair.
Phrase as_meant(Phrase phrase, const Habits& habits, bool is_message);

/// Warns of numbers after HEX, OCT or BIN that would have another value in that base. The
/// calculator takes a number in the base that is set while it is keyed, which a page cannot show.
void warn_of_bases(Reading& reading);

/// Why the numbers on the rows from `at` may not be lines of their own; empty if they are.
std::string doubt_about_numbers(const Grouping& page, std::size_t at, Target target);

/// What may be done with text that has no comment marker.
enum class Verdict : std::uint8_t { comment, reported_comment, refused };

/// For the words beside an instruction. A line number shows that its row has one line.
Verdict judge_comment(const PageCell& cell, const Habits& habits);
/// For a row that stands in the column of the comment above it.
Verdict judge_wrapped(const PageCell& cell, bool is_numbered);

/// What stands round a row that is between two lines.
struct Surroundings {
    bool is_numbered = false;
    /// It touches neither line.
    bool is_set_off = false;
    /// Flag 10 is set, so any words may be a line.
    bool shows_messages = false;
};

/// For any other row between two lines.
Verdict judge_aside(const PageCell& cell, const Habits& habits, const Surroundings& round);
/// Why `judge_comment` has refused a cell.
std::string doubt_about(const Cell& cell);

/// Reports line numbers that do not count up, since lines may be lost there.
class NumberCheck {
  public:
    NumberCheck(Reading& reading, bool renumber) : reading_{reading}, renumber_{renumber} {}

    void start(const Block& block, const PageCell& top);
    /// For each line of the block, once the reading has counted it.
    void check(const PageCell& cell);

  private:
    /// The latest line number that was written, and the count that the next line must have.
    struct LatestNumber {
        std::string_view text;
        Label label = no_label;
        std::size_t next = 0;
    };

    void check_unnumbered(const PageCell& cell, const LatestNumber& before);
    void report_numbering(const PageCell& cell, std::string message);

    Reading& reading_;
    bool renumber_;
    std::optional<LatestNumber> latest_number_;
    /// No line comes before the next number.
    bool is_orphan_ = false;
};

}  // namespace hp32
