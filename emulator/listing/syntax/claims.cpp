#include "emulator/listing/syntax/claims.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Removes the next run of letters, digits and decimal marks from `text`.
std::string_view take_term(std::string_view& text) {
    while (!text.empty() && !ascii::is_alphanumeric(text.front())) text.remove_prefix(1);
    const auto is_decimal_mark = [&](std::size_t at) {
        return (text[at] == '.' || text[at] == ',') && ascii::is_digit(text[at - 1]) &&
               at + 1 < text.size() && ascii::is_digit(text[at + 1]) &&
               (at + 2 == text.size() || !ascii::is_digit(text[at + 2]));
    };
    std::size_t length = 0;
    while (length < text.size() &&
           (ascii::is_alphanumeric(text[length]) || is_decimal_mark(length))) {
        ++length;
    }
    const std::string_view term = text.substr(0, length);
    text.remove_prefix(length);
    return term;
}

std::optional<HalfBytes> parse_size(std::string_view text) {
    constexpr std::size_t longest_size = 8;
    if (text.empty() || text.size() > longest_size) return std::nullopt;
    if (!ascii::is_digit(text[0])) return std::nullopt;
    HalfBytes whole = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), whole).ptr;
    const std::string_view rest = text.substr(end - text.data());
    if (rest.empty() || rest == ".0" || rest == ",0") return 2 * whole;
    return rest == ".5" || rest == ",5" ? std::optional{2 * whole + 1} : std::nullopt;
}

/// `CK`, `CHKSUM`, `checksum`, and those with their letters out of order.
bool names_checksum(std::string_view term) {
    if (term.empty() || ascii::upper(term[0]) != 'C') return false;
    constexpr std::array<std::string_view, 3> long_names{"CHKSUM", "CHECKSUM", "CKSUM"};
    return is_one_of(term, {"CK", "CHK", "CS", "CRC"}) ||
           std::ranges::any_of(long_names, [&](std::string_view name) {
               return term.size() == name.size() &&
                      std::ranges::is_permutation(term, name, {}, ascii::upper, ascii::upper);
           });
}

bool is_size_word(std::string_view term) {
    return is_one_of(term, {"BYTES", "LN", "LEN", "LENGTH", "SIZE"});
}

/// Also `0xE02C`, `E02Ch`, and `EO2C` with a letter for the zero.
std::optional<std::uint16_t> written_checksum(std::string_view term) {
    if (term.size() == 6) take_prefix(term, "0X");
    if (term.size() == 5 && ascii::upper(term.back()) == 'H') term.remove_suffix(1);
    if (term.size() != 4) return std::nullopt;
    std::string digits{term};
    if (has_digit(digits)) std::ranges::replace(digits, 'O', '0');
    return parse_checksum(digits);
}

bool is_letter_term(std::string_view term) { return term.size() == 1 && ascii::is_upper(term[0]); }

/// The calculator shows a size with one decimal, as no year or count is written.
bool is_shown_size(std::string_view term) {
    return term.find_first_of(".,") != std::string_view::npos && parse_size(term);
}

/// Gathers the claims of a text, term by term. In a table, the figures after a label need no names:
/// `A 1058 3, B C232 89.5`.
class Wording {
  public:
    std::vector<Claim> claims{{}};
    std::size_t checksums = 0;
    bool mentions_checksum = false;
    bool has_shown_size = false;
    /// It has more than labels and figures.
    bool has_words = false;

    Wording(std::string_view text, bool is_table)
        : is_table_{is_table}, awaits_checksum_{is_table} {
        for (auto term = take_term(text); !term.empty() && claims.size() <= letter_count + 1;
             term = take_term(text)) {
            read(term, text);
        }
        std::erase_if(claims, [](const Claim& claim) { return !claim.checksum && !claim.size; });
    }

    /// True if it has checksums, each with its label.
    [[nodiscard]] bool is_labelled() const {
        return checksums > 0 && std::ranges::none_of(claims, [](const Claim& claim) {
                   return claim.checksum && claim.label == no_label;
               });
    }

  private:
    /// `rest` is the text after the term.
    void read(std::string_view term, std::string_view rest) {
        has_shown_size |= is_shown_size(term);
        const bool is_announced = std::exchange(is_announced_, false);
        const bool is_first = before_.empty() || claims.back().checksum;
        // In `8E2A for A and 6AC6 for B`, the labels head nothing.
        if (is_spelt(term, "FOR") && has_digit(before_) && parse_checksum(before_)) {
            is_table_ = false;
        }
        if (is_letter_term(term) &&
            (is_table_ || awaits_checksum_ || is_announced || (is_first && heads_claim(rest)))) {
            if (claims.back().checksum || is_table_) claims.emplace_back();
            if (claims.back().label == no_label) claims.back().label = label_named(term[0]);
            awaits_checksum_ |= is_table_ || checksums > 0;
        } else if (is_one_of(term, {"LBL", "LABEL", "ROUTINE", "PROGRAM"})) {
            is_announced_ = is_first;
        } else if (!read_checksum(term, rest) && !read_size(term)) {
            has_words = true;
            if (is_one_of(term, {"IS", "OF", "AND"})) return;
            const bool is_name =
                names_checksum(term) || (is_spelt(before_, "CHECK") && is_spelt(term, "SUM"));
            mentions_checksum |= is_name || is_spelt(term, "CHECKSUMS");
            awaits_checksum_ = is_name || (awaits_checksum_ && may_precede_checksum(term));
            after_checksum_ = false;
        }
        before_ = term;
    }

    /// The letter of `W: ...` or `W CK=...`.
    static bool heads_claim(std::string_view rest) {
        const bool is_set_off =
            rest.starts_with(':') || rest.starts_with('\t') || rest.starts_with("  ");
        const std::string_view next = take_term(rest);
        return is_set_off || names_checksum(next) || next == "LN" || next == "has";
    }

    /// `checksum of label A on the 32SII is`.
    static bool may_precede_checksum(std::string_view term) {
        return is_size_word(term) || is_one_of(term, {"FOR", "ON", "THE", "SHOULD", "MUST", "BE",
                                                      "HP", "32S", "32SII", "HP32S", "HP32SII"});
    }

    bool read_checksum(std::string_view term, std::string_view rest) {
        // `7.5 bytes E02C` needs no name for it.
        const bool closes_size =
            is_spelt(before_, "BYTES") && has_shown_size && take_term(rest).empty();
        // `CK=61D2/34C9` has one for each routine, or for each model.
        const bool is_next = after_checksum_ && !is_table_;
        const auto checksum = (awaits_checksum_ && before_ != "LN") || closes_size || is_next
                                  ? written_checksum(term)
                                  : std::nullopt;
        if (!checksum) return false;
        if (claims.back().checksum) claims.emplace_back();
        claims.back().checksum = checksum;
        ++checksums;
        awaits_checksum_ = false;
        after_checksum_ = true;
        return true;
    }

    bool read_size(std::string_view term) {
        Claim& claim = claims.back();
        if (is_spelt(term, "BYTES") && parse_size(before_) && !after_checksum_) {
            claim.size = parse_size(before_);
        }
        // `LN=54` is a length and `LN 2` a logarithm; the calculator shows `CK=291E 015.0`.
        const bool is_named =
            is_spelt(before_, "LN")
                ? is_one_of(trimmed({before_.data() + 2, term.data()}), {"=", ":"})
                : is_size_word(before_);
        const bool is_placed =
            after_checksum_ || (awaits_checksum_ && (is_table_ || is_shown_size(term)));
        if (claim.size || !(is_named || is_placed) || !parse_size(term)) return false;
        claim.size = parse_size(term);
        after_checksum_ = false;
        return true;
    }

    bool is_table_;
    bool awaits_checksum_;
    bool after_checksum_ = false;
    /// The term before was a word such as `LBL`, where a claim may start.
    bool is_announced_ = false;
    std::string_view before_{};
};

/// A quick test, which spares reading each row of prose term by term.
bool has_claim_word(std::string_view text) {
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const char first = ascii::upper(text[at]);
        const bool may_start = first == 'B' || first == 'C' || first == 'L' || first == 'S';
        if (!may_start || (at > 0 && ascii::is_alphanumeric(text[at - 1]))) continue;
        std::string_view rest = text.substr(at);
        const std::string_view term = take_term(rest);
        if (names_checksum(term) || is_size_word(term) || is_one_of(term, {"CHECKSUMS", "CHECK"})) {
            return true;
        }
    }
    return false;
}

/// A row of nothing but one routine's label, size and checksum: `A: 007.5 E02C`.
bool is_table_row(std::string_view text, bool needs_shown_size) {
    std::string_view rest = text;
    const std::string_view first = take_term(rest);
    if (!is_letter_term(first) && first != "LBL") return false;
    const Wording row{text, true};
    return !row.has_words && row.is_labelled() && row.claims[0].size &&
           (row.has_shown_size || !needs_shown_size);
}

/// `384 bytes free` or `saves 3 bytes`.
bool measures_something_else(const Claim& claim, std::string_view text) {
    const Words words{"FREE",  "LEFT",  "AVAILABLE", "SPARE", "RAM",
                      "SAVES", "SAVED", "SHORTER",   "LONGER"};
    return !claim.checksum && has_any_word(text, words);
}

}  // namespace

std::optional<std::uint16_t> parse_checksum(std::string_view text) {
    std::uint16_t value = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 4 || std::from_chars(text.data(), end, value, 16).ptr != end) return {};
    return value;
}

std::optional<Claim> read_claim(std::string_view text) {
    if (!has_claim_word(text)) return std::nullopt;
    const Wording wording{text, false};
    if (wording.checksums > 1 || wording.claims.empty()) return std::nullopt;
    return wording.claims[0];
}

bool is_bare_claim(std::string_view text) {
    constexpr std::size_t longest = 60;
    constexpr std::size_t most_words = 8;
    const bool has_figure =
        has_digit(text) || (text.size() > 4 && parse_checksum(text.substr(text.size() - 4)));
    if (text.size() > longest || !has_figure || count_words(text) > most_words) return false;
    if (is_table_row(text, false)) return true;
    if (!has_claim_word(text)) return false;
    const Wording wording{text, false};
    return wording.checksums > 1 || (!wording.claims.empty() && is_tied(wording.claims[0], text));
}

bool is_titled_claim(std::string_view text) {
    std::string_view rest = text;
    const std::string_view first = take_term(rest);
    return first.size() > 1 && !has_digit(first) && !has_claim_word(first) &&
           !is_one_of(first, {"LBL", "LABEL", "ROUTINE", "PROGRAM", "END", "TOTAL", "MEMORY"});
}

bool is_tied(const Claim& claim, std::string_view text) {
    constexpr std::size_t few_words = 4;
    return (claim.checksum && (claim.size || claim.label != no_label)) ||
           count_words(text) <= few_words;
}

bool is_loose_size(const Claim& claim, std::string_view text) {
    return !claim.checksum && claim.label == no_label &&
           !has_any_word(text, {"LN", "LEN", "LENGTH", "SIZE"}) &&
           !Wording{text, false}.has_shown_size;
}

std::vector<Claim> ClaimReader::read(std::string_view row) {
    constexpr int most_rows_between = 2;
    const bool follows_head = std::exchange(follows_head_, false);

    const bool is_table = table_rows_ > 0 || is_table_row(row, true);
    if (!is_table && !has_claim_word(row)) return {};
    const Wording words{row, false};
    if (words.checksums > 1) return words.is_labelled() ? words.claims : std::vector<Claim>{};
    if (!words.claims.empty() && (words.checksums == 1 || !is_table)) {
        return measures_something_else(words.claims[0], row) ? std::vector<Claim>{} : words.claims;
    }
    if (!is_table && !words.mentions_checksum) return {};
    Wording table{row, true};
    // Under `Checksum:`, a figure needs no label.
    const bool is_answer = follows_head && !table.has_words && table.checksums == 1;
    std::erase_if(table.claims, [&](const Claim& claim) {
        return !claim.checksum || (claim.label == no_label && !is_answer);
    });
    follows_head_ = words.mentions_checksum && table.claims.empty();
    table_rows_ =
        words.mentions_checksum || !table.claims.empty() ? most_rows_between : table_rows_ - 1;
    return table.claims.empty() ? words.claims : table.claims;
}

std::optional<std::string> doubt_about_checksums(std::string_view text) {
    const Wording wording{has_claim_word(text) ? text : "", false};
    if (wording.checksums < 2 || wording.is_labelled()) return std::nullopt;
    return "passed over the checksums in " + excerpt(text) +
           ": put each after its label, as in `A: CK=1058  B: CK=C232`";
}

std::string claim_text(const Claim& claim) {
    std::string text = claim.size ? bytes_text(*claim.size) + " bytes" : "";
    if (claim.size && claim.checksum) text += ", ";
    return claim.checksum ? text + "checksum " + checksum_text(*claim.checksum) : text;
}

std::vector<Claim> claims_in_comments(const Listing& listing) {
    std::vector<Claim> claims;
    ClaimReader reader;
    Label own = no_label;
    // Amid a routine, "saves 8 bytes" is a remark, so a size alone counts only at either end.
    const auto read = [&](std::string_view comment, bool at_either_end, bool is_beside_line) {
        for (Claim claim : reader.read(comment)) {
            const bool is_placed = claim.checksum && is_beside_line;
            if (!(is_placed || is_tied(claim, comment)) || !(claim.checksum || at_either_end)) {
                continue;
            }
            if (claim.label == no_label) claim.label = own;
            claims.push_back(claim);
        }
    };
    for (const Routine& routine : routines_of(listing.lines)) {
        own = routine.label;
        for (const Line& line : routine.lines) {
            const bool at_either_end =
                &line == &routine.lines.front() || &line == &routine.lines.back();
            for (const std::string& row : line.heading) read(row, at_either_end, false);
            read(line.comment, at_either_end, true);
        }
    }
    for (const std::string& row : listing.footer) read(row, false, false);
    return claims;
}

EitherChecksum either_checksum(std::span<const Line> lines) {
    return {checksum_of(lines, model_32s).value, checksum_of(lines, model_32sii).value};
}

Claims published_claims(const Listing& listing) {
    Claims claims;
    for (Label label{}; label <= letter_count; ++label) claims.at(label).label = label;
    if (listing.claims.empty()) return claims;
    std::array<EitherChecksum, letter_count + 1> own_checksums{};
    for (const Routine& routine : routines_of(listing.lines)) {
        own_checksums.at(routine.label) = either_checksum(routine.lines);
    }
    for (const Claim& claim : listing.claims) {
        Claim& known = claims.at(claim.label);
        const auto& right = own_checksums.at(claim.label);
        const bool is_settled = known.checksum == right[0] || known.checksum == right[1];
        const bool counts = claim.checksum && !is_settled;
        if (claim.size && (counts || !known.size)) known.size = claim.size;
        if (counts) known.checksum = claim.checksum;
    }
    return claims;
}

}  // namespace hp32
