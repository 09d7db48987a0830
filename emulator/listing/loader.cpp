#include "emulator/listing/loader.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "emulator/instructions/memory_use.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/formats/clean.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/formats/raw.h"
#include "emulator/listing/page/account.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// `PRGM LBL A` is how a key script types a label, and no listing shows one so.
bool may_start_listing(const SourceRow& row) {
    return has_any_word(row.text.substr(0, row.text.find("PRGM LBL ")),
                        {"LBL", "MODEL", "EQUATION"});
}

/// A long text with no label, such as a key script, is judged by its first rows.
bool is_no_listing(const Source& source) {
    constexpr std::size_t enough_rows = 500;
    if (source.rows.size() <= enough_rows || std::ranges::any_of(source.rows, may_start_listing)) {
        return false;
    }
    const auto cells = classify(std::span{source.rows}.first(enough_rows));
    return !cells || std::ranges::any_of(*cells, [](const Cell& cell) {
        return cell.kind == CellKind::prose || cell.kind == CellKind::several_lines ||
               cell.likeness >= Likeness::paragraph;
    });
}

Reading read_page(std::string_view text, const LoadOptions& options) {
    const Source source = read_source(text);
    if (source.fault) return refusal({.message = *source.fault});
    if (is_no_listing(source)) return refusal(no_program_found());
    std::optional<std::vector<PageCell>> cells = classify(source.rows);
    if (!cells) return too_many_lines();
    const Grouping page = group(std::move(*cells), options.renumber);
    return account(page, choose(page, options.version), options.renumber);
}

/// `is_damaged` says that some bytes were not UTF-8, which only the page reader reports.
Reading read_text(std::string_view text, std::span<const Row> rows, bool is_damaged,
                  const LoadOptions& options) {
    if (rows.empty()) {
        return refusal({.message = "the file is empty", .kind = DiagnosticKind::no_program});
    }
    if (rows.size() > max_rows) return refusal({.message = too_many_rows()});
    std::optional<Reading> exact = is_d32(rows) ? read_d32(rows)
                                   : is_damaged ? std::nullopt
                                                : read_clean(rows);
    if (!exact) return read_page(text, options);
    return options.version.value_or(1) == 1 ? std::move(*exact)
                                            : refusal(no_such_version(*options.version));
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
             fmt::format("using the {} model: {}", choice.model.name, choice.reason),
             DiagnosticKind::model_choice});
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

Loaded finish(Reading reading, std::span<const Row> rows, const LoadOptions& options) {
    Loaded loaded{.listing = {},
                  .diagnostics = std::move(reading.diagnostics),
                  .versions = std::move(reading.versions)};
    reading.listing.claims = claims_in_comments(reading.listing);
    if (!has_error(loaded.diagnostics)) settle_model(loaded, reading.listing, options);
    if (!has_error(loaded.diagnostics)) loaded.listing = std::move(reading.listing);
    loaded.fates = fates_by_row(rows, std::move(reading.fates), loaded.diagnostics);
    tidy(loaded.diagnostics);
    return loaded;
}

}  // namespace

Loaded load_listing(std::string_view text, const LoadOptions& options) {
    if (text.size() > max_listing_bytes) {
        return finish(refusal({.message = fmt::format("the text is larger than {} MB",
                                                      max_listing_bytes >> 20)}),
                      {}, options);
    }
    if (is_raw(text)) return finish(read_raw(text), {}, options);
    const std::string plain = plain_text(text);
    const std::vector<Row> rows = split_rows(plain);
    Reading reading = read_text(plain, rows, has_bad_byte(plain) && !has_bad_byte(text), options);
    // UTF-16 is full of zeros.
    if (has_error(reading.diagnostics) && plain.find('\0') != std::string::npos) {
        reading = refusal({.message = "this is not UTF-8 text; save it as UTF-8"});
    }
    return finish(std::move(reading), rows, options);
}

}  // namespace hp32
