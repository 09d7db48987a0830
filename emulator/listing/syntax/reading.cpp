#include "emulator/listing/syntax/reading.h"

#include <fmt/format.h>

#include <utility>

#include "emulator/listing/rows.h"
#include "emulator/text/text.h"

namespace hp32 {

void Reading::add(Phrase phrase, std::size_t row) {
    counter.advance(phrase.line);
    phrase.line.heading = std::exchange(heading, {});
    listing.lines.push_back(std::move(phrase.line));
    listing.rows.push_back(row);
    if (!phrase.repair.empty()) report(phrase.severity, row, std::move(phrase.repair));
}

void Reading::refuse(std::string_view text, std::size_t row) {
    counter.skip();
    report(Severity::error, row, explain_phrase(text));
}

void Reading::report(Severity severity, std::size_t row, std::string message) {
    diagnostics.push_back(
        {severity, row, counter.count() > 0 ? counter.name() : "", std::move(message)});
}

void Reading::extend_comment(std::string_view text) {
    text = trimmed(text);
    if (listing.lines.empty() || text.empty()) return;
    std::string& comment = listing.lines.back().comment;
    if (!comment.empty()) comment += ' ';
    comment += as_comment(text);
}

bool Reading::is_full() const {
    return listing.lines.size() + listing.equations.size() > max_listing_lines ||
           diagnostics.size() > max_listing_lines;
}

Reading refusal(Diagnostic reason) {
    Reading reading;
    reading.diagnostics.push_back(std::move(reason));
    return reading;
}

Reading too_many_lines() {
    return refusal({.message = fmt::format("too many lines or line numbers: the limit is {} lines",
                                           max_listing_lines)});
}

}  // namespace hp32
