#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/key_script.h"
#include "emulator/checker/checker.h"
#include "emulator/checker/sheet.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/loader.h"
#include "emulator/listing/printer.h"
#include "emulator/text/text.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/samples.h"
#include "tests/fuzz/targets/targets.h"

namespace hp32::fuzz {

namespace {

void require_printable_findings(const std::vector<Diagnostic>& findings) {
    for (const Diagnostic& finding : findings) require_printable(finding.line + finding.message);
}

/// Gives what `text` holds, which must be the steps and equations of `listing`.
Listing require_loads_back(const std::string& text, const Listing& listing) {
    Loaded loaded = load_listing(text, {.must_fit = false});
    require(loaded.listing.has_value(), "a printed listing loads",
            loaded.diagnostics.empty() ? text : loaded.diagnostics[0].message + '\n' + text);
    require(std::ranges::equal(loaded.listing->lines, listing.lines, same_step) &&
                loaded.listing->equations == listing.equations,
            "a printed listing has the same steps", text + print_listing(*loaded.listing));
    return std::move(*loaded.listing);
}

void require_prints_exactly(const Listing& listing) {
    const std::string text = print_listing(listing, {.sizes = false});
    for (std::string_view rest = text; !rest.empty();) require_printable(take_word(rest));
    const Listing again = require_loads_back(text, listing);
    require(again.lines == listing.lines && again.footer == listing.footer,
            "a printed listing has the same comments", text + print_listing(again));
}

void require_prints_in_ascii(const Listing& listing) {
    const std::string text = print_listing(listing, {.ascii = true});
    require(std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; }),
            "an ASCII listing is ASCII", text);
    require_loads_back(text, listing);
}

void require_prints_as_d32(const Listing& listing) {
    const D32File file = print_d32(listing);
    require_printable_findings(file.diagnostics);
    if (file.diagnostics.empty()) require_loads_back(file.text, listing);
}

void require_sheet_keys_it_in(const Listing& listing, const Model& model) {
    const Sheet sheet = make_sheet(listing, model);
    require_printable_findings(sheet.faults);
    if (!sheet.faults.empty()) return;
    std::string script;
    for (const SheetRow& row : sheet.rows) script += row.keys + '\n';
    Calculator calculator{model};
    play_briefly(calculator, script);
    const auto spelt = [&](const std::string& text) { return keyed_spelling(text, model.family); };
    const auto is_keyed_as = [&](const Line& keyed, Line line) {
        line.equation = spelt(line.equation);
        return same_step(keyed, line);
    };
    const Program& program = calculator.program();
    require(std::ranges::equal(program.lines, listing.lines, is_keyed_as) &&
                std::ranges::equal(program.equations, listing.equations, {}, {}, spelt),
            "the keystrokes of a listing key it in", print_sheet(sheet, false));
}

void check_with_a_slip(const Listing& listing, const Model& model, std::uint16_t checksum) {
    CheckOptions options{.model = model, .most_steps = 300};
    const auto label = std::ranges::find_if(listing.lines, is_label);
    if (checksum % 4 == 0 && label != listing.lines.end()) {
        options.got.push_back({.label = label_defined(*label), .checksum = checksum});
    }
    require_printable_findings(check_listing(listing, options).findings);
}

void run_from_the_top(const Listing& listing, const Model& model) {
    Calculator calculator{listing, model};
    play_briefly(calculator, "R/S 2 R/S R/S");
    require_memory_survives(calculator);
}

/// The listing as a web page or a forum post might give it.
std::vector<std::string> published_forms(const Listing& listing) {
    std::string table = "<html><body><p>My program</p><table>";
    std::string run_on = "Key this in:\n";
    std::string bare = "The steps are\n\n";
    LineCounter counter;
    for (const Line& line : listing.lines) {
        counter.advance(line);
        const std::string text = listed_text(line, false);
        table += fmt::format("<tr><td>{}<td>{}<td>{}", counter.name(), text, line.comment);
        run_on += fmt::format("{} {} ", counter.name(), text);
        bare += fmt::format("{}\t{}\n", text, line.comment);
    }
    return {table + "</table>", run_on + "\nLBL A: CK=1234 019.5\n", bare};
}

}  // namespace

void try_listing(std::string_view bytes) {
    // Every byte belongs to the text, so its length makes the other choices.
    const std::size_t choice = bytes.size();
    LoadOptions options;
    if (choice % 7 < models.size()) options.model = models[choice % 7];
    if (choice % 11 == 0) options.version = 2;
    const Loaded loaded = load_listing(bytes, options);
    require_printable_findings(loaded.diagnostics);
    require(loaded.listing.has_value() != has_error(loaded.diagnostics),
            "a listing is refused exactly when there is an error");
    if (!loaded.listing) return;
    const Listing& listing = *loaded.listing;
    require_prints_exactly(listing);
    switch (choice % 5) {
        case 0: return require_prints_in_ascii(listing);
        case 1: return require_prints_as_d32(listing);
        case 2: return require_sheet_keys_it_in(listing, loaded.model);
        case 3: return check_with_a_slip(listing, loaded.model, static_cast<std::uint16_t>(choice));
        default: return run_from_the_top(listing, loaded.model);
    }
}

std::vector<std::string> listing_seeds() {
    std::vector<std::string> seeds;
    for (const Listing& listing : sample_listings()) seeds.push_back(print_listing(listing));
    for (const Listing& listing : std::span{sample_listings()}.first(2)) {
        std::ranges::move(published_forms(listing), std::back_inserter(seeds));
    }
    return seeds;
}

}  // namespace hp32::fuzz
