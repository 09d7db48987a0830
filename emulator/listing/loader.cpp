#include "emulator/listing/loader.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "emulator/instructions/memory_use.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/formats/clean_reader.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/formats/raw.h"
#include "emulator/listing/model_choice.h"
#include "emulator/listing/page/html.h"
#include "emulator/listing/page/markup.h"
#include "emulator/listing/page/model_names.h"
#include "emulator/listing/page/scanner.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Reading too_many_rows() {
    return refusal({.message = fmt::format("the text has more than {} rows", max_rows)});
}

/// A clean listing or a .d32 file, which need no searching and hold one program.
std::optional<Reading> read_strictly(std::span<const Row> rows, std::optional<int> pick) {
    std::optional<Reading> reading = is_d32(rows) ? read_d32(rows) : read_clean(rows);
    if (!reading || pick.value_or(1) == 1) return reading;
    return refusal(
        {.message = fmt::format("there is no version {}: the text has only one", *pick)});
}

/// `source_rows` gives the rows their numbers, if the text was made from another.
Reading read_page(std::string_view text, std::span<const std::size_t> source_rows,
                  std::optional<int> pick) {
    const std::string unmarked = strip_markup(text);
    std::vector<Row> rows = split_rows(unmarked);
    if (rows.size() > max_rows) return too_many_rows();
    for (Row& row : rows) {
        if (row.number <= source_rows.size()) row.number = source_rows[row.number - 1];
    }
    return scan_page(std::move(rows), pick);
}

Reading read_bytes(std::string_view bytes, std::optional<int> pick) {
    if (bytes.size() > max_listing_bytes) {
        return refusal(
            {.message = fmt::format("the text is larger than {} MB", max_listing_bytes >> 20)});
    }
    if (is_raw(bytes)) return read_raw(bytes);
    if (auto fault = encoding_fault(bytes)) return refusal(std::move(*fault));
    const std::string text = plain_text(bytes);
    const std::vector<Row> rows = split_rows(text);
    if (rows.empty())
        return refusal({.message = "the file is empty", .kind = DiagnosticKind::no_program});
    if (rows.size() > max_rows) return too_many_rows();
    std::optional<Reading> strict = read_strictly(rows, pick);
    if (strict && strict->diagnostics.empty()) return std::move(*strict);
    // A clean listing may stand inside an HTML page, or have HTML in its comments.
    const bool is_markup = is_html(text) && !(strict && trim_start(rows[0].text).starts_with(';'));
    if (!is_markup) return strict ? std::move(*strict) : read_page(text, {}, pick);
    const RenderedPage page = render_html(text);
    return page.fault ? refusal(*page.fault) : read_page(page.text, page.source_rows, pick);
}

/// A state file may set flags that the chosen model could never clear.
void drop_missing_flags(Loaded& loaded, Modes& modes) {
    for (int flag = loaded.model.last_flag + 1; flag <= model_32sii.last_flag; ++flag) {
        if (!modes.is_set(static_cast<Flag>(flag))) continue;
        modes.set(static_cast<Flag>(flag), false);
        loaded.diagnostics.push_back(
            {Severity::warning, 0, "",
             fmt::format("the {} has no flag {}, so it is dropped", loaded.model.title, flag)});
    }
}

void settle_model(Loaded& loaded, Listing& listing, const LoadOptions& options) {
    const ModelChoice choice = choose_model(listing, options.model);
    loaded.model = choice.model;
    if (!choice.reason.empty()) {
        loaded.diagnostics.push_back(
            {Severity::note, 0, "",
             fmt::format("using the {} model: {}", choice.model.name, choice.reason)});
    }
    if (listing.saved) drop_missing_flags(loaded, listing.saved->modes);
    if (!options.must_fit) return;
    const Fit fit = measure_fit(listing, loaded.model);
    std::ranges::move(keying_faults(listing, fit), std::back_inserter(loaded.diagnostics));
    if (listing.saved && fit.can_be_keyed() &&
        fit.program + variables_size(listing.saved->variables, fit.model) > fit.model.memory) {
        loaded.diagnostics.push_back(
            {.message = fmt::format("the {} has no room for the saved variables", fit.model.title),
             .kind = DiagnosticKind::misfit});
    }
}

}  // namespace

Loaded load_listing(std::string_view text, const LoadOptions& options) {
    Reading reading = read_bytes(text, options.version);
    reading.listing.speaks_of_32s =
        !reading.listing.model && names_only_32s(text.substr(0, max_listing_bytes));
    Loaded loaded{.listing = {},
                  .diagnostics = std::move(reading.diagnostics),
                  .versions = std::move(reading.versions)};
    reading.listing.claims = claims_in_comments(reading.listing);
    tidy(loaded.diagnostics);
    if (!has_error(loaded.diagnostics)) settle_model(loaded, reading.listing, options);
    if (!has_error(loaded.diagnostics)) loaded.listing = std::move(reading.listing);
    return loaded;
}

}  // namespace hp32
