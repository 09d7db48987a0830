#include "emulator/views/listing_formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emulator/checker/post.h"
#include "emulator/checker/sheet.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/formats/raw.h"
#include "emulator/listing/listing.h"
#include "emulator/memory/dm32_state.h"
#include "emulator/memory/memory_file.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Json lines_json(const Listing& listing, bool ascii) {
    const auto shown = [&](const std::string& text) { return ascii ? to_ascii(text) : text; };
    Json lines = Json::array();
    LineCounter counter{listing.model};
    for (const Line& line : listing.lines) {
        counter.advance(line);
        const std::string text =
            is_equation(line) ? shown(line.equation) : listed_text(line, ascii);
        lines.push_back(
            {{"line", counter.name()}, {"instruction", text}, {"comment", shown(line.comment)}});
    }
    Json json{{"lines", std::move(lines)}};
    for (const std::string& equation : listing.equations) {
        json["equations"].push_back(shown(equation));
    }
    return json;
}

void add_keys(Json& json, const Sheet& sheet, bool ascii) {
    std::size_t index = 0;
    std::vector<std::string> script;
    for (const SheetRow& row : sheet.rows) {
        if (row.keys.empty()) continue;
        script.push_back(ascii ? to_ascii(row.keys) : row.keys);
        if (!row.line.empty()) json["lines"][index++]["keys"] = script.back();
    }
    json["keys"] = fmt::to_string(fmt::join(script, " "));
}

/// A memory file gives its variables and modes too, and a .d32 file all that it has.
Printout d32_printout(const Listing& listing, std::string_view source) {
    const std::optional<Calculator> memory =
        is_state_text(source) ? read_state(source).calculator : std::nullopt;
    D32File file =
        memory ? write_dm32_state(*memory) : print_d32(listing, listing.saved ? source : "");
    return {std::move(file.text), std::move(file.diagnostics)};
}

Printout raw_printout(const Listing& listing, const Model& model) {
    RawFile file = print_raw(listing, model);
    return {std::move(file.bytes), std::move(file.diagnostics)};
}

Printout sheet_printout(const Sheet& sheet, const Model& model, bool ascii) {
    return {fmt::format("; Keys for an {} in DEC, each named by its unshifted legend.\n\n{}",
                        model.title, print_sheet(sheet, ascii)),
            sheet.faults};
}

/// The clean format, alone or in a post.
Printout text_printout(const Listing& listing, const ListingStyle& style) {
    const std::optional<std::string> text = style.format == ListingFormat::bbcode
                                                ? print_post(listing, style.ascii)
                                                : print_listing(listing, {.ascii = style.ascii});
    if (!text) {
        return {"",
                {{.message =
                      "a post would not load back unchanged; is there `[/code]` in a comment?"}}};
    }
    return {*text, style.json ? std::vector<Diagnostic>{} : notes_on_lost_state(listing)};
}

std::string in_hexadecimal(std::string_view bytes) {
    std::string digits;
    for (const char byte : bytes) digits += fmt::format("{:02X}", static_cast<std::uint8_t>(byte));
    return digits;
}

}  // namespace

Json fate_json(const RowFate& row) {
    return {{"row", row.row},
            {"fate", fate_name(row.fate)},
            {"line", row.line.empty() ? Json{} : Json(row.line)},
            {"cause", row.cause.empty() ? Json{} : Json(row.cause)}};
}

Printout print_as(const ListingStyle& style, Listing listing, const Model& model,
                  std::string_view source) {
    listing.model = model;
    Json json = style.json ? lines_json(listing, style.ascii) : Json{};
    Printout printout;
    switch (style.format) {
        case ListingFormat::clean: printout = text_printout(listing, style); break;
        case ListingFormat::keystrokes: {
            const Sheet sheet = make_sheet(listing, model);
            printout = sheet_printout(sheet, model, style.ascii);
            if (style.json) add_keys(json, sheet, style.ascii);
            break;
        }
        case ListingFormat::d32:
            printout = d32_printout(listing, source);
            json["d32"] = printout.bytes;
            break;
        case ListingFormat::raw:
            printout = raw_printout(listing, model);
            json["raw"] = in_hexadecimal(printout.bytes);
            break;
        case ListingFormat::bbcode:
            printout = text_printout(listing, style);
            json["bbcode"] = printout.bytes;
            break;
    }
    if (style.json) printout.bytes = json_text(json) + '\n';
    return printout;
}

std::vector<Diagnostic> notes_on_lost_state(const Listing& listing) {
    if (listing.saved.value_or(SavedState{}) == SavedState{}) return {};
    return {{Severity::note, 0, "",
             "only a .d32 file keeps the saved stack, variables, flags and modes"}};
}

Printout explain_text(const ListingStyle& style, std::string_view text,
                      const LoadOptions& options) {
    if (is_state_text(text) || is_raw(text)) {
        return {"", {{.message = "a memory file or a .raw file has no rows of text to explain"}}};
    }
    Loaded loaded = load_listing(text, options);
    std::erase_if(loaded.diagnostics, [](const Diagnostic& report) {
        return report.row > 0 && report.severity != Severity::error;
    });
    if (!style.json) {
        const std::string rows = print_fates(text, loaded.fates);
        return {style.ascii ? to_ascii(rows) : rows, std::move(loaded.diagnostics)};
    }
    Json rows = Json::array();
    for (const RowFate& row : loaded.fates) rows.push_back(fate_json(row));
    return {json_text({{"loaded", loaded.listing.has_value()}, {"rows", std::move(rows)}}) + '\n',
            std::move(loaded.diagnostics)};
}

}  // namespace hp32
