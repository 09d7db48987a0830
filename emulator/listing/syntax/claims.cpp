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

bool is_any_of(std::string_view term, std::initializer_list<std::string_view> names) {
    return is_spelt_as_any(term, {names.begin(), names.size()});
}

/// `CK`, `CHKSUM`, `checksum`, and those with their letters out of order.
bool names_checksum(std::string_view term) {
    if (term.empty() || ascii::upper(term[0]) != 'C') return false;
    constexpr std::array<std::string_view, 3> long_names{"CHKSUM", "CHECKSUM", "CKSUM"};
    return is_any_of(term, {"CK", "CHK", "CS", "CRC"}) ||
           std::ranges::any_of(long_names, [&](std::string_view name) {
               return term.size() == name.size() &&
                      std::ranges::is_permutation(term, name, {}, ascii::upper, ascii::upper);
           });
}

/// The label of `W: ...`, `LBL W ...` or `W CK=...`.
Label leading_label(std::string_view text) {
    std::string_view term = take_term(text);
    const bool is_announced = is_any_of(term, {"LBL", "LABEL", "ROUTINE", "PROGRAM"});
    if (is_announced) term = take_term(text);
    if (term.size() != 1 || !ascii::is_upper(term[0])) return no_label;
    const bool is_set_off =
        text.starts_with(':') || text.starts_with('\t') || text.starts_with("  ");
    const std::string_view next = take_term(text);
    const bool names_label = is_announced || is_set_off || names_checksum(next) || next == "LN";
    return names_label ? label_named(term[0]) : no_label;
}

/// Also `0xE02C`, `E02Ch`, and `EO2C` with a letter for the zero.
std::optional<std::uint16_t> written_checksum(std::string_view term) {
    if (term.size() == 6) take_prefix(term, "0X");
    if (term.size() == 5 && ascii::upper(term.back()) == 'H') term.remove_suffix(1);
    if (term.size() != 4) return std::nullopt;
    std::string digits{term};
    if (std::ranges::any_of(digits, ascii::is_digit)) std::ranges::replace(digits, 'O', '0');
    return parse_checksum(digits);
}

bool is_letter_term(std::string_view term) { return term.size() == 1 && ascii::is_upper(term[0]); }

/// The calculator shows a size with one decimal, as no year or count is written.
bool is_shown_size(std::string_view term) {
    return term.find_first_of(".,") != std::string_view::npos && parse_size(term);
}

/// Gathers a claim from a text, term by term.
class Wording {
  public:
    Claim claim{};
    std::size_t checksums = 0;

    explicit Wording(std::string_view text) {
        for (auto term = take_term(text); !term.empty(); term = take_term(text)) read(term, text);
    }

  private:
    /// `rest` is the text after the term.
    void read(std::string_view term, std::string_view rest) {
        if (is_any_of(term, {"IS", "OF", "AND"}) || (awaits_checksum_ && passes_over(term))) return;
        const bool closes_size =
            is_spelt(before_, "BYTES") && has_shown_size_ && take_term(rest).empty();
        const auto checksum =
            awaits_checksum_ || closes_size ? written_checksum(term) : std::nullopt;
        if (checksum) {
            claim.checksum = checksum;
            if (claim.label == no_label) claim.label = named_;
            ++checksums;
        } else {
            read_size(term);
        }
        awaits_checksum_ =
            names_checksum(term) || (is_spelt(before_, "CHECK") && is_spelt(term, "SUM"));
        after_checksum_ = checksum.has_value();
        named_ = no_label;
        before_ = term;
    }

    /// What may stand between the word and the figure: `checksum of label A on the 32SII is`.
    bool passes_over(std::string_view term) {
        if (is_letter_term(term) && named_ == no_label) {
            named_ = label_named(term[0]);
            return true;
        }
        if (is_shown_size(term) && !claim.size) {
            claim.size = parse_size(term);
            return true;
        }
        return is_any_of(
            term, {"FOR", "ON", "THE", "SHOULD", "MUST", "BE", "LBL", "LABEL", "LENGTH", "SIZE",
                   "BYTES", "HP", "32S", "32SII", "HP32S", "HP32SII"});
    }

    void read_size(std::string_view term) {
        // `LN=54` is a length and `LN 2` a logarithm; the calculator shows `CK=291E 015.0`.
        const std::string_view sign =
            is_spelt(before_, "LN") ? trimmed({before_.data() + 2, term.data()}) : "";
        const bool is_length = sign == "=" || sign == ":";
        const bool follows_name =
            is_length || is_any_of(before_, {"LENGTH", "SIZE", "BYTES", "LEN"});
        if (is_spelt(term, "BYTES") && !after_checksum_ && parse_size(before_)) {
            claim.size = parse_size(before_);
            has_shown_size_ = is_shown_size(before_);
        } else if (!claim.size && (follows_name || after_checksum_)) {
            claim.size = parse_size(term);
        }
    }

    std::string_view before_{};
    /// The label that stands after the latest word for a checksum.
    Label named_ = no_label;
    bool awaits_checksum_ = false;
    bool after_checksum_ = false;
    bool has_shown_size_ = false;
};

/// A row of nothing but figures: `A: 007.5 E02C`, or just `E02C` if it `follows_head`.
std::optional<Claim> read_figures(std::string_view text, bool follows_head) {
    Claim claim;
    for (std::string_view term = take_term(text); !term.empty(); term = take_term(text)) {
        if (is_letter_term(term) && claim.label == no_label) {
            claim.label = label_named(term[0]);
        } else if (is_shown_size(term) && !claim.size) {
            claim.size = parse_size(term);
        } else if (parse_checksum(term) && !claim.checksum) {
            claim.checksum = parse_checksum(term);
        } else if (term != "LBL") {
            return std::nullopt;
        }
    }
    const bool is_whole = claim.label != no_label && claim.size;
    const bool is_answer = follows_head && claim.label == no_label;
    return claim.checksum && (is_whole || is_answer) ? std::optional{claim} : std::nullopt;
}

bool mentions_checksum(std::string_view text) {
    for (std::string_view term = take_term(text); !term.empty(); term = take_term(text)) {
        if (names_checksum(term) || is_spelt(term, "CHECKSUMS")) return true;
    }
    return false;
}

/// A quick test, which spares reading each row of prose term by term.
bool has_claim_word(std::string_view text) {
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const char first = ascii::upper(text[at]);
        const bool may_start = first == 'B' || first == 'C' || first == 'L' || first == 'S';
        if (!may_start || (at > 0 && ascii::is_alphanumeric(text[at - 1]))) continue;
        std::string_view rest = text.substr(at);
        const std::string_view term = take_term(rest);
        if (names_checksum(term) ||
            is_any_of(term, {"CHECKSUMS", "CHECK", "BYTES", "LN", "LEN", "LENGTH", "SIZE"})) {
            return true;
        }
    }
    return false;
}

std::vector<Claim> read_table_claims(std::string_view text) {
    std::vector<Claim> claims;
    for (std::string_view term = take_term(text); !term.empty(); term = take_term(text)) {
        if (is_letter_term(term)) {
            claims.push_back({label_named(term[0])});
        } else if (claims.empty() || is_any_of(term, {"LBL", "BYTES"})) {
            continue;
        } else if (!claims.back().checksum && parse_checksum(term)) {
            claims.back().checksum = parse_checksum(term);
        } else if (!claims.back().size && parse_size(term)) {
            claims.back().size = parse_size(term);
        } else if (!claims.back().checksum) {
            claims.pop_back();
        }
        if (claims.size() > letter_count) return {};
    }
    std::erase_if(claims, [](const Claim& claim) { return !claim.checksum; });
    return claims;
}

/// `384 bytes free` or `saves 3 bytes`.
bool measures_something_else(const Claim& claim, std::string_view text) {
    constexpr auto words = std::to_array<std::string_view>(
        {"FREE", "LEFT", "AVAILABLE", "SPARE", "RAM", "SAVES", "SAVED", "SHORTER", "LONGER"});
    return !claim.checksum && has_any_word(text, words);
}

std::size_t count_checksums(std::string_view text) {
    return has_claim_word(text) ? Wording{text}.checksums : 0;
}

/// The claims of `A: CK=1058  B: CK=C232`; none unless each checksum follows its label.
std::vector<Claim> read_labelled_claims(std::string_view text) {
    std::vector<const char*> starts;
    std::string_view rest = text;
    for (std::string_view term = take_term(rest); !term.empty(); term = take_term(rest)) {
        if (is_letter_term(term)) starts.push_back(term.data());
    }
    starts.push_back(text.data() + text.size());
    std::vector<Claim> claims;
    for (std::size_t at = 0; at + 1 < starts.size(); ++at) {
        const std::optional<Claim> claim = read_claim({starts[at], starts[at + 1]});
        if (claim && claim->checksum) {
            claims.push_back({label_named(*starts[at]), claim->size, claim->checksum});
        }
    }
    return claims.size() == count_checksums(text) ? claims : std::vector<Claim>{};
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
    Wording wording{text};
    Claim& claim = wording.claim;
    if (wording.checksums > 1 || (!claim.size && !claim.checksum)) return std::nullopt;
    if (const Label label = leading_label(text); label != no_label) claim.label = label;
    return claim;
}

bool is_bare_claim(std::string_view text) {
    constexpr std::size_t longest = 60;
    constexpr std::size_t most_words = 8;
    const bool has_figure = std::ranges::any_of(text, ascii::is_digit) ||
                            (text.size() > 4 && parse_checksum(text.substr(text.size() - 4)));
    if (text.size() > longest || !has_figure || count_words(text) > most_words) return false;
    if (read_figures(text, false) || count_checksums(text) > 1) return true;
    std::string_view rest = text;
    if (is_letter_term(take_term(rest)) && parse_checksum(take_term(rest))) {
        if (parse_size(take_term(rest)) && take_term(rest).empty()) return true;
    }
    const std::optional<Claim> claim = read_claim(text);
    return claim && is_tied(*claim, text);
}

bool is_tied(const Claim& claim, std::string_view text) {
    constexpr std::size_t few_words = 4;
    return (claim.checksum && (claim.size || claim.label != no_label)) ||
           count_words(text) <= few_words;
}

bool is_loose_size(const Claim& claim, std::string_view text) {
    constexpr auto names = std::to_array<std::string_view>({"LN", "LEN", "LENGTH", "SIZE"});
    if (claim.checksum || claim.label != no_label || has_any_word(text, names)) return false;
    for (std::string_view term = take_term(text); !term.empty(); term = take_term(text)) {
        if (is_shown_size(term)) return false;
    }
    return true;
}

std::vector<Claim> ClaimReader::read(std::string_view row) {
    constexpr int most_rows_between = 2;
    const bool follows_head = std::exchange(follows_head_, false);
    if (const std::optional<Claim> claim = read_figures(row, follows_head)) return {*claim};
    if (table_rows_ == 0 && !has_claim_word(row)) return {};
    if (const std::optional<Claim> claim = read_claim(row)) {
        return measures_something_else(*claim, row) ? std::vector<Claim>{} : std::vector{*claim};
    }
    const bool is_head = mentions_checksum(row);
    if (!is_head && table_rows_ == 0) return {};
    if (count_checksums(row) > 1) return read_labelled_claims(row);
    std::vector<Claim> claims = read_table_claims(row);
    follows_head_ = is_head && claims.empty();
    table_rows_ = is_head || !claims.empty() ? most_rows_between : table_rows_ - 1;
    return claims;
}

std::optional<std::string> doubt_about_checksums(std::string_view text) {
    if (count_checksums(text) < 2 || !read_labelled_claims(text).empty()) return std::nullopt;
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

Claims published_claims(const Listing& listing) {
    Claims claims;
    for (Label label{}; label <= letter_count; ++label) claims.at(label).label = label;
    if (listing.claims.empty()) return claims;
    std::array<std::array<std::uint16_t, 2>, letter_count + 1> own_checksums{};
    for (const Routine& routine : routines_of(listing.lines)) {
        own_checksums.at(routine.label) = {checksum_of(routine.lines, model_32s).value,
                                           checksum_of(routine.lines, model_32sii).value};
    }
    for (const Claim& claim : listing.claims) {
        Claim& known = claims.at(claim.label);
        if (claim.size && (claim.checksum || !known.size)) known.size = claim.size;
        const auto& right = own_checksums.at(claim.label);
        const bool is_settled = known.checksum == right[0] || known.checksum == right[1];
        if (claim.checksum && !is_settled) known.checksum = claim.checksum;
    }
    return claims;
}

}  // namespace hp32
