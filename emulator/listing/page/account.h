#pragma once

#include "emulator/listing/page/choose.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

// Stage 5 of the page reader: makes the listing of the chosen blocks, and gives every cell a fate.
// It holds the reader's promise: text inside a routine that could be program is loaded, or the
// page is refused. Only `;`, `//` and `#` make a comment of such text in silence.

/// With `renumber`, the line numbers are not checked.
Reading account(const Grouping& page, const Choice& choice, bool renumber);

Diagnostic no_program_found();

/// What holds for all the lines of one program, and so decides what each of them means.
struct Habits {
    Dialect dialect{};
    /// Some of its numbers have a decimal point, and others a decimal comma.
    bool mixes_radix_marks = false;
    /// `INTG` is the 33s's. A 32S has only IP, which older calculators call so.
    bool has_own_intg = true;
    /// `(I)` goes through the variable I, as only on a 35s.
    bool is_for_35s = false;
    /// Its labels are in lower case, so a word in lower case may be an instruction.
    bool is_lower_case = false;
    /// It is not all in capitals.
    bool has_small_letters = false;
    /// Some of its unmarked comments are plainly words.
    bool has_remarks = false;
    /// It sets comments off by one space.
    bool has_close_comments = false;
};

/// `declared` is the model that the text declares.
Habits habits_of(const Grouping& page, const Choice& choice, const std::optional<Model>& declared);

/// The line as a program with these habits means it. One that is in doubt has an error as its
/// repair.
Phrase as_meant(Phrase phrase, const Habits& habits, bool is_message);

/// Warns of numbers after HEX, OCT or BIN that would have another value in that base. The
/// calculator takes a number in the base that is set while it is keyed, which a page cannot show.
void warn_of_bases(Reading& reading);

}  // namespace hp32
