#include "emulator/memory/stale_comments.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/line_number.h"
#include "emulator/machine/program.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// A run of letters and digits in a comment, with any mark that is followed by a digit: `XEQ`,
/// `A.05`, `15.0`.
struct CommentWord {
    std::size_t start = 0;
    std::string_view text{};
};

std::vector<CommentWord> comment_words(std::string_view comment) {
    const auto goes_on = [&](std::size_t at) {
        const bool is_mark = comment[at] == '.' || comment[at] == ',';
        return ascii::is_alphanumeric(comment[at]) ||
               (is_mark && at + 1 < comment.size() && ascii::is_digit(comment[at + 1]));
    };
    std::vector<CommentWord> words;
    for (std::size_t at = 0; at < comment.size(); ++at) {
        const std::size_t start = at;
        if (!ascii::is_alphanumeric(comment[start])) continue;
        while (at < comment.size() && goes_on(at)) ++at;
        words.push_back({start, comment.substr(start, at - start)});
    }
    return words;
}

/// The comment with `change(words, index)` in place of each word for which it gives a text.
std::string with_words_changed(const std::string& comment, const auto& change) {
    const std::vector<CommentWord> words = comment_words(comment);
    std::string changed = comment;
    for (std::size_t at = words.size(); at-- > 0;) {
        if (const std::optional<std::string> text = change(words, at)) {
            changed.replace(words[at].start, words[at].text.size(), *text);
        }
    }
    return changed;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> capitals) {
    return std::ranges::any_of(capitals, [&](auto each) { return is_spelt(word, each); });
}

bool is_label_key(std::string_view word) {
    return is_one_of(word, {"XEQ", "GTO", "LBL", "FN", "GSB"});
}

/// The label whose letter ends the word: `XEQ A`, `xeq a`, `XEQA` or `routine A`, but not the
/// article in `label a row`.
Label label_mentioned(std::span<const CommentWord> words, std::size_t at) {
    const std::string_view word = words[at].text;
    const std::string_view before = word.size() > 1 ? word.substr(0, word.size() - 1)
                                    : at > 0        ? words[at - 1].text
                                                    : "";
    const bool is_named = word.size() == 1 && ascii::is_upper(word.back()) &&
                          is_one_of(before, {"LABEL", "ROUTINE", "SUBROUTINE", "PROGRAM"});
    return is_named || (ascii::is_letter(word.back()) && is_label_key(before))
               ? label_named(ascii::upper(word.back()))
               : no_label;
}

/// The line number that is the whole word. In an example `A05` may be a hexadecimal number, so it
/// counts there only after GTO.
std::optional<LineNumber> line_mentioned(std::span<const CommentWord> words, std::size_t at) {
    const std::string_view word = words[at].text;
    const bool follows_key = at > 0 && is_label_key(words[at - 1].text);
    const bool may_be_hexadecimal = is_spelt(words[0].text, "EXAMPLE") &&
                                    std::ranges::any_of(words, [](const CommentWord& each) {
                                        return is_spelt(each.text, "HEX");
                                    });
    if (!follows_key && (may_be_hexadecimal || !ascii::is_upper(word[0]))) return std::nullopt;
    const std::optional<LineNumber> number = read_line_number(word);
    const bool is_whole = number && number->length == word.size() && !number->misspelt;
    return is_whole && number->label != no_label ? number : std::nullopt;
}

std::optional<std::string> moved_mention(std::span<const CommentWord> words, std::size_t at,
                                         const LineMoves& moves) {
    const std::string_view word = words[at].text;
    const std::optional<LineNumber> number = line_mentioned(words, at);
    const LinePlace from =
        number ? LinePlace{number->label, number->count} : LinePlace{label_mentioned(words, at), 1};
    const auto move = moves.find(from);
    if (from.first == no_label || move == moves.end() || move->second == from) return std::nullopt;
    const auto [label, count] = move->second;
    if (!number) return fmt::format("{}{}", word.substr(0, word.size() - 1), label_name(label));
    if (number->digits == 4) return line_name(label, count, Family::hp33s);
    if (number->digits == 2 || label == no_label) return line_name(label, count);
    return fmt::format("{}{:0{}}", label_name(label), count, int{number->digits});
}

/// True for the claim's checksum or size in any of the ways that they are written.
bool is_figure_of(std::string_view word, const Claim& claim) {
    std::string figure;
    for (const char c : word) figure += c == ',' ? '.' : c == 'O' ? '0' : ascii::upper(c);
    if (claim.checksum && figure.find(checksum_text(*claim.checksum)) != std::string::npos) {
        return true;
    }
    figure.erase(0, figure.find_first_not_of('0'));
    return claim.size &&
           (figure == bytes_text(*claim.size) || figure + ".0" == bytes_text(*claim.size));
}

std::string without_figures(const std::string& comment, const std::vector<Claim>& claims) {
    return with_words_changed(comment, [&](const auto& words, std::size_t at) {
        const bool is_figure = std::ranges::any_of(
            claims, [&](const Claim& claim) { return is_figure_of(words[at].text, claim); });
        return is_figure ? std::optional<std::string>{"?"} : std::nullopt;
    });
}

bool has_only_words_of_a_claim(std::string_view comment) {
    return std::ranges::all_of(comment_words(comment), [](const CommentWord& word) {
        return word.text.size() == 1 ||
               is_one_of(word.text, {"BYTES", "CHECKSUM", "CHKSUM", "CKSUM", "CK", "LN", "LBL",
                                     "SIZE", "LENGTH"});
    });
}

bool has_claim(const std::vector<Claim>& claims, const Claim& claim) {
    return std::ranges::find(claims, claim) != claims.end();
}

}  // namespace

std::vector<LinePlace> places_of(std::span<const Line> lines) {
    std::vector<LinePlace> places;
    LineCounter counter;
    for (const Line& line : lines) {
        counter.advance(line);
        places.emplace_back(counter.label(), counter.count());
    }
    return places;
}

std::vector<std::string*> comments_of(Listing& listing) {
    std::vector<std::string*> comments;
    for (Line& line : listing.lines) {
        for (std::string& row : line.heading) comments.push_back(&row);
        comments.push_back(&line.comment);
    }
    for (std::string& row : listing.footer) comments.push_back(&row);
    return comments;
}

LabelSet labels_in_comments(Listing listing) {
    LabelSet labels;
    for (const std::string* comment : comments_of(listing)) {
        const std::vector<CommentWord> words = comment_words(*comment);
        for (std::size_t at = 0; at < words.size(); ++at) labels.set(label_mentioned(words, at));
    }
    return labels.reset(no_label);
}

void follow_moves(Listing& listing, const LineMoves& moves) {
    for (std::string* comment : comments_of(listing)) {
        const std::optional<Claim> claim = read_claim(*comment);
        *comment = with_words_changed(*comment, [&](const auto& words, std::size_t at) {
            // A checksum such as A012 is no line number.
            const bool is_figure = claim && is_figure_of(words[at].text, *claim);
            return is_figure ? std::nullopt : moved_mention(words, at, moves);
        });
    }
}

std::vector<Claim> lasting_claims(const Listing& before, const Listing& after) {
    LabelSet unchanged;
    const std::vector<Routine> routines = routines_of(after.lines);
    for (const Routine& old : routines_of(before.lines)) {
        unchanged[old.label] = std::ranges::any_of(routines, [&](const Routine& routine) {
            return std::ranges::equal(routine.lines, old.lines, same_step);
        });
    }
    std::vector<Claim> claims = claims_in_comments(before);
    std::erase_if(claims, [&](const Claim& claim) { return !unchanged[claim.label]; });
    return claims;
}

void keep_only_claims(Listing& listing, const std::vector<Claim>& lasting) {
    const std::vector<Claim> claims = claims_in_comments(listing);
    std::vector<Claim> stale = claims;
    std::erase_if(stale, [&](const Claim& claim) { return has_claim(lasting, claim); });

    // The same digits may stand in a comment that claims nothing, so the reader of claims decides.
    std::vector<std::pair<std::string*, std::string>> changes;
    for (std::string* comment : comments_of(listing)) {
        std::string struck = without_figures(*comment, stale);
        if (struck == *comment) continue;
        std::swap(*comment, struck);
        const bool was_claim = claims_in_comments(listing) != claims;
        std::swap(*comment, struck);
        if (was_claim) changes.emplace_back(comment, std::move(struck));
    }
    const std::string gone = "\n";
    for (auto& [comment, struck] : changes) {
        *comment = has_only_words_of_a_claim(struck) ? gone : struck;
    }
    for (Line& line : listing.lines) {
        std::erase(line.heading, gone);
        if (line.comment == gone) line.comment.clear();
    }
    std::erase(listing.footer, gone);
    listing.claims = claims_in_comments(listing);
    listing.printed_claims.clear();
}

}  // namespace hp32
