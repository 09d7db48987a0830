#include "emulator/listing/syntax/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/comment.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/text/text.h"

namespace hp32 {

void Reading::add(Phrase&& phrase, std::size_t row) {
    if (is_label(phrase.line)) {
        if (!claims_stand_above_ && !has_title()) end_paragraph();
        claims_stand_above_ = std::ranges::any_of(heading, [](const std::string& comment) {
            return read_claim(comment).value_or(Claim{}).checksum.has_value();
        });
    }
    follows_line_ = true;
    in_equation_list_ = false;
    counter.advance(phrase.line);
    equation_bytes_ += phrase.line.equation.size();
    phrase.line.heading = std::exchange(heading, {});
    listing.lines.push_back(std::move(phrase.line));
    listing.rows.push_back(row);
    fates.push_back({row, Fate::line, counter.name()});
    if (!phrase.repair.empty()) report(phrase.severity, row, std::move(phrase.repair));
}

void Reading::add_listed_equation(std::string equation, std::string_view comment, std::size_t row) {
    end_paragraph();
    follows_line_ = in_equation_list_ = true;
    equation_bytes_ += equation.size();
    listing.equations.push_back(std::move(equation));
    fates.push_back({row, Fate::line, "EQN"});
    if (const std::optional<Claim> claim = read_claim(comment)) claim_for_equation(*claim);
}

void Reading::refuse(std::string_view text, std::size_t row) {
    counter.skip();
    report(Severity::error, row, explain_phrase(text));
}

void Reading::report(Severity severity, std::size_t row, std::string message) {
    diagnostics.push_back(
        {severity, row, counter.count() > 0 ? counter.name() : "", std::move(message)});
}

void Reading::add_comment_row(std::string_view comment, std::size_t row) {
    const bool is_claim = is_bare_claim(comment);
    fates.push_back({row, is_claim ? Fate::claim : Fate::comment});
    if (is_claim && in_equation_list_ && follows_line_) {
        return claim_for_equation(read_claim(comment).value_or(Claim{}));
    }
    heading.push_back(as_comment(comment));
}

void Reading::add_semicolon_row(std::string_view text, std::size_t row) {
    std::optional<Claim> printed = text.starts_with(";=") ? read_claim(text) : std::nullopt;
    if (!printed) return add_comment_row(marked_comment(text).value_or(text), row);
    fates.push_back({row, Fate::claim});
    if (in_equation_list_) return note_if_stale(*printed, row);
    printed->label = counter.label();
    listing.printed_claims.push_back(*printed);
}

void Reading::extend_comment(std::string_view text) {
    text = trimmed(text);
    if (listing.lines.empty() || text.empty()) return;
    std::string& comment = listing.lines.back().comment;
    if (!comment.empty()) comment += ' ';
    comment += as_comment(text);
}

void Reading::end_paragraph() {
    if (std::exchange(follows_line_, false) && !in_equation_list_) take_closing_claims();
}

void Reading::finish() {
    end_paragraph();
    listing.footer = std::exchange(heading, {});
}

/// `Squares it, CK=1A2B` between two routines heads the lower, unless the upper has that checksum.
bool Reading::has_title() const {
    if (!follows_line_ || heading.empty() || !is_titled_claim(heading[0])) return false;
    const auto checksum = read_claim(heading[0]).value_or(Claim{}).checksum;
    if (!checksum) return false;
    const std::span<const Line> lines{listing.lines};
    const EitherChecksum own = either_checksum(lines.last(std::min(counter.count(), lines.size())));
    return checksum != own[0] && checksum != own[1];
}

void Reading::take_closing_claims() {
    const auto is_claim = [](const std::string& row) { return read_claim(row).has_value(); };
    const auto end = std::ranges::find_if_not(heading, is_claim);
    for (auto row = heading.begin(); row != end; ++row) extend_comment(*row);
    heading.erase(heading.begin(), end);
}

/// The printer's figures for a listed equation go stale with any edit, so they are no claim.
void Reading::note_if_stale(const Claim& printed, std::size_t row) {
    if (!listing.model) return;
    const HalfBytes size = equation_size(listing.equations.back(), *listing.model);
    const Checksum own = checksum_of_equation(listing.equations.back(), *listing.model);
    const bool has_same_checksum =
        !own.is_certain() || printed.checksum.value_or(own.value) == own.value;
    if (has_same_checksum && printed.size.value_or(size) == size) return;
    diagnostics.push_back({Severity::note, row, "",
                           fmt::format("the figures that hp32 wrote for this equation, {}, are "
                                       "stale; listing it again renews them",
                                       claim_text(printed))});
}

/// The first figure of each kind counts.
void Reading::claim_for_equation(const Claim& claim) {
    listing.equation_claims.resize(listing.equations.size());
    Claim& known = listing.equation_claims.back();
    if (!known.size) known.size = claim.size;
    if (!known.checksum) known.checksum = claim.checksum;
}

bool Reading::is_full() const {
    return listing.lines.size() + listing.equations.size() > max_listing_lines ||
           equation_bytes_ > max_listing_equation_bytes ||
           diagnostics.size() > 2 * max_listing_lines;
}

Reading refusal(Diagnostic reason) {
    Reading reading;
    reading.diagnostics.push_back(std::move(reason));
    return reading;
}

Reading too_many_lines() {
    return refusal(
        {.message = fmt::format(
             "too many lines or line numbers: the limit is {} lines, with {} MB of equations",
             max_listing_lines, max_listing_equation_bytes >> 20)});
}

}  // namespace hp32
