#include "emulator/listing/claims.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/text.h"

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
    return std::ranges::any_of(names, [&](auto name) { return is_spelt(term, name); });
}

/// `CK`, `CHKSUM`, `checksum`, and those with their letters out of order.
bool names_checksum(std::string_view term) {
    if (term.empty() || ascii::upper(term[0]) != 'C') return false;
    constexpr std::array<std::string_view, 3> long_names{"CHKSUM", "CHECKSUM", "CKSUM"};
    return is_any_of(term, {"CK", "CHK", "CS", "CRC"}) ||
           std::ranges::any_of(long_names, [&](std::string_view name) {
               return std::ranges::is_permutation(term, name, {}, ascii::upper, ascii::upper);
           });
}

/// The label of `W: ...`, `LBL W ...` or `W CK=...`.
Register leading_label(std::string_view text) {
    std::string_view term = take_term(text);
    const bool is_announced = is_any_of(term, {"LBL", "LABEL", "ROUTINE", "PROGRAM"});
    if (is_announced) term = take_term(text);
    if (term.size() != 1 || !ascii::is_upper(term[0])) return no_register;
    const bool is_set_off =
        text.starts_with(':') || text.starts_with('\t') || text.starts_with("  ");
    const std::string_view next = take_term(text);
    const bool names_label = is_announced || is_set_off || names_checksum(next) || next == "LN";
    return names_label ? letter_number(term[0]) : no_register;
}

bool mentions_checksum(std::string_view text) {
    for (std::string_view term = take_term(text); !term.empty(); term = take_term(text)) {
        if (names_checksum(term) || is_spelt(term, "CHECKSUMS")) return true;
    }
    return false;
}

std::vector<Claim> read_table_claims(std::string_view text) {
    std::vector<Claim> claims;
    for (std::string_view term = take_term(text); !term.empty(); term = take_term(text)) {
        if (term.size() == 1 && ascii::is_upper(term[0])) {
            claims.push_back({letter_number(term[0])});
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

std::size_t count_checksums(std::string_view text) {
    std::size_t count = 0;
    std::string_view before;
    for (std::string_view term = take_term(text); !term.empty(); term = take_term(text)) {
        if (names_checksum(before) && parse_checksum(term)) ++count;
        before = term;
    }
    return count;
}

/// The claims of `A: CK=1058  B: CK=C232`; none unless each checksum follows its label.
std::vector<Claim> read_labelled_claims(std::string_view text) {
    std::vector<const char*> starts;
    std::string_view rest = text;
    for (std::string_view term = take_term(rest); !term.empty(); term = take_term(rest)) {
        if (term.size() == 1 && ascii::is_upper(term[0])) starts.push_back(term.data());
    }
    starts.push_back(text.data() + text.size());
    std::vector<Claim> claims;
    for (std::size_t at = 0; at + 1 < starts.size(); ++at) {
        const std::optional<Claim> claim = read_claim({starts[at], starts[at + 1]});
        if (claim && claim->checksum)
            claims.push_back({letter_number(*starts[at]), claim->size, claim->checksum});
    }
    return claims.size() == count_checksums(text) ? claims : std::vector<Claim>{};
}

/// Gathers the claims of comments, which are about their own routine unless they name another.
struct ClaimGatherer {
    Claims claims{};
    ClaimReader reader{};

    /// Amid a routine, "saves 8 bytes" is a remark, so a size alone counts only at either end.
    void read(std::string_view comment, Register own, bool at_either_end) {
        for (const Claim& claim : reader.read(comment)) {
            Claim& known = claims.at(claim.label == no_register ? own : claim.label);
            if (claim.size && (claim.checksum || (at_either_end && !known.size)))
                known.size = claim.size;
            if (claim.checksum) known.checksum = claim.checksum;
        }
    }
};

}  // namespace

std::optional<std::uint16_t> parse_checksum(std::string_view text) {
    std::uint16_t value = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 4 || std::from_chars(text.data(), end, value, 16).ptr != end) return {};
    return value;
}

std::optional<Claim> read_claim(std::string_view text) {
    Claim claim;
    std::string_view before;
    std::string_view rest = text;
    bool after_checksum = false;
    for (std::string_view term = take_term(rest); !term.empty(); term = take_term(rest)) {
        // The owner's manual has `Checksum and length: E02C 007.5`.
        const bool joins_heading =
            names_checksum(before) && is_any_of(term, {"LENGTH", "SIZE", "BYTES"});
        if (joins_heading || is_any_of(term, {"IS", "OF", "AND"})) continue;
        const bool is_checksum = term.size() == 4 && names_checksum(before) && parse_checksum(term);
        // `LN=54` is a length and `LN 2` a logarithm; the calculator shows `CK=291E 015.0`.
        const bool is_length = is_spelt(before, "LN") && before.data()[2] != ' ';
        const bool follows_name =
            is_length || is_any_of(before, {"LENGTH", "SIZE", "BYTES", "LEN"});
        if (is_checksum && claim.checksum) return std::nullopt;
        if (is_checksum) {
            claim.checksum = parse_checksum(term);
        } else if (is_spelt(term, "BYTES") && !after_checksum && parse_size(before)) {
            claim.size = parse_size(before);
        } else if (!claim.size && (follows_name || after_checksum)) {
            claim.size = parse_size(term);
        }
        after_checksum = is_checksum;
        before = term;
    }
    if (!claim.size && !claim.checksum) return std::nullopt;
    claim.label = leading_label(text);
    return claim;
}

std::vector<Claim> ClaimReader::read(std::string_view row) {
    constexpr int most_rows_between = 2;
    if (const std::optional<Claim> claim = read_claim(row)) return {*claim};
    const bool is_head = mentions_checksum(row);
    if (!is_head && table_rows_ == 0) return {};
    if (count_checksums(row) > 1) return read_labelled_claims(row);
    std::vector<Claim> claims = read_table_claims(row);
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

Claims published_claims(const Listing& listing) {
    ClaimGatherer gatherer;
    for (Register label = 0; label <= letter_count; ++label)
        gatherer.claims.at(label).label = label;
    Register last = no_register;
    for (const Routine& routine : routines_of(listing.lines)) {
        last = routine.label;
        for (const Line& line : routine.lines) {
            const bool at_either_end =
                &line == &routine.lines.front() || &line == &routine.lines.back();
            for (const std::string& row : line.heading) gatherer.read(row, last, at_either_end);
            gatherer.read(line.comment, last, at_either_end);
        }
    }
    for (const std::string& row : listing.footer) gatherer.read(row, last, false);
    return gatherer.claims;
}

}  // namespace hp32
