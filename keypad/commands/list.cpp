#include "keypad/commands/list.h"

#include <fmt/format.h>
#include <unistd.h>

#include "emulator/checker/sheet.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/formats/raw.h"
#include "emulator/listing/printer.h"
#include "emulator/memory/dm32_state.h"
#include "emulator/memory/memory_file.h"
#include "emulator/text/text.h"
#include "emulator/views/json.h"
#include "keypad/commands/workbench.h"
#include "keypad/host/failure.h"

namespace hp32 {

namespace {

Json lines_json(const Listing& listing, bool ascii) {
    const auto shown = [&](const std::string& text) { return ascii ? to_ascii(text) : text; };
    Json lines = Json::array();
    LineCounter counter{listing.model};
    for (const Line& line : listing.lines) {
        counter.advance(line);
        const std::string text =
            line.op == op("equation") ? shown(line.equation) : listed_text(line, ascii);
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

/// Tells the diagnostics, or ends the command with them if one is an error.
void tell_or_fail(const std::vector<Diagnostic>& diagnostics, const std::string& source) {
    if (has_error(diagnostics)) throw Failure{located_rows(source, diagnostics)};
    if (!diagnostics.empty()) tell(located_rows(source, diagnostics));
}

Sheet sheet_for(const Listing& listing, const Model& model, const std::string& source) {
    Sheet sheet = make_sheet(listing, model);
    if (!sheet.faults.empty()) throw Failure{located_rows(source, sheet.faults)};
    return sheet;
}

/// A memory file gives its variables and modes too, and a .d32 file all that it has.
std::string d32_for(const Listing& listing, const std::string& text, const std::string& source) {
    const std::optional<Calculator> memory =
        is_state_text(text) ? read_state(text).calculator : std::nullopt;
    D32File file =
        memory ? write_dm32_state(*memory) : print_d32(listing, listing.saved ? text : "");
    tell_or_fail(file.diagnostics, source);
    return std::move(file.text);
}

std::string raw_for(const Listing& listing, const Model& model, const std::string& source) {
    RawFile file = print_raw(listing, model);
    tell_or_fail(file.diagnostics, source);
    return std::move(file.bytes);
}

std::string in_hexadecimal(std::string_view bytes) {
    std::string digits;
    for (const char byte : bytes) digits += fmt::format("{:02X}", static_cast<std::uint8_t>(byte));
    return digits;
}

Json fate_json(const RowFate& row) {
    return {{"row", row.row},
            {"fate", fate_name(row.fate)},
            {"line", row.line.empty() ? Json{} : Json(row.line)},
            {"cause", row.cause.empty() ? Json{} : Json(row.cause)}};
}

/// A refused text is explained too. What the rows do not show goes to standard error.
ExitStatus explain(const std::string& text, const ListRequest& request, const Options& options,
                   Output& output) {
    if (is_state_text(text) || is_raw(text)) {
        throw Failure{
            located(request.listing, {.message = "--explain is for text that people wrote, not for "
                                                 "a saved memory or a .raw file"})};
    }
    Loaded loaded = load_listing(text, options.load_options());
    if (options.json) {
        Json rows = Json::array();
        for (const RowFate& row : loaded.fates) rows.push_back(fate_json(row));
        output.write_row(
            json_text({{"loaded", loaded.listing.has_value()}, {"rows", std::move(rows)}}));
    } else {
        const std::string rows = print_fates(text, loaded.fates);
        output.write(request.ascii ? to_ascii(rows) : rows);
    }
    output.flush();
    std::erase_if(loaded.diagnostics, [](const Diagnostic& report) {
        return report.row > 0 && report.severity != Severity::error;
    });
    tell_or_fail(loaded.diagnostics, request.listing);
    return ExitStatus::done;
}

}  // namespace

void tell_of_lost_state(const std::string& source, const Listing& listing) {
    if (listing.saved.value_or(SavedState{}) == SavedState{}) return;
    tell(located(source,
                 {.message = "only --d32 keeps the saved stack, variables, flags and modes"}));
}

ExitStatus list_command(const ListRequest& request, const Options& options, Output& output) {
    refuse_state(options, "list");
    const std::string text = read_listing(request.listing);
    if (request.explain) return explain(text, request, options, output);
    LoadedListing loaded = load_text(text, request.listing, options.load_options());
    for (const std::string& notice : loaded.notices) tell(notice);
    const Model model = loaded.model;
    Listing& listing = loaded.listing;
    listing.model = model;
    if (options.json) {
        Json json = lines_json(listing, request.ascii);
        if (request.keystrokes) {
            add_keys(json, sheet_for(listing, model, request.listing), request.ascii);
        }
        if (request.d32) json["d32"] = d32_for(listing, text, request.listing);
        if (request.raw) json["raw"] = in_hexadecimal(raw_for(listing, model, request.listing));
        output.write_row(json_text(json));
    } else if (request.keystrokes) {
        output.write_row(fmt::format(
            "; Keys for an {} in DEC, each named by its unshifted legend.\n", model.title));
        output.write(print_sheet(sheet_for(listing, model, request.listing), request.ascii));
    } else if (request.d32) {
        output.write(d32_for(listing, text, request.listing));
    } else if (request.raw) {
        if (isatty(STDOUT_FILENO) != 0)
            throw Failure{"hp32: a .raw file is not text; send it to a file with > NAME.raw"};
        output.write(raw_for(listing, model, request.listing));
    } else {
        tell_of_lost_state(request.listing, listing);
        output.write(print_listing(listing, {.ascii = request.ascii}));
    }
    return ExitStatus::done;
}

}  // namespace hp32
