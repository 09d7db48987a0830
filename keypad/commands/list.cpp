#include "keypad/commands/list.h"

#include <fmt/format.h>

#include "emulator/checker/sheet.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/printer.h"
#include "emulator/text/text.h"
#include "keypad/commands/json.h"
#include "keypad/commands/workbench.h"
#include "keypad/host/failure.h"

namespace hp32 {

namespace {

Json lines_json(const Listing& listing, bool ascii) {
    const auto shown = [&](const std::string& text) { return ascii ? to_ascii(text) : text; };
    Json lines = Json::array();
    LineCounter counter;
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

Sheet sheet_for(const Listing& listing, const Model& model, const std::string& source) {
    Sheet sheet = make_sheet(listing, model);
    if (sheet.faults.empty()) return sheet;
    std::vector<std::string> faults;
    for (const Diagnostic& fault : sheet.faults) faults.push_back(located(source, fault));
    throw Failure{fmt::to_string(fmt::join(faults, "\n"))};
}

std::string d32_for(const Listing& listing, const std::string& source) {
    D32File file = print_d32(listing);
    for (const Diagnostic& diagnostic : file.diagnostics) tell(located(source, diagnostic));
    return std::move(file.text);
}

}  // namespace

ExitStatus list_command(const ListRequest& request, const Options& options, Output& output) {
    refuse_state(options, "list");
    LoadedListing loaded = load_and_report(request.listing, options.load_options());
    const Model model = loaded.model;
    Listing& listing = loaded.listing;
    listing.model = model;
    if (options.json) {
        Json json = lines_json(listing, request.ascii);
        if (request.keystrokes) {
            add_keys(json, sheet_for(listing, model, request.listing), request.ascii);
        }
        if (request.d32) json["d32"] = d32_for(listing, request.listing);
        output.write_row(json_text(json));
    } else if (request.keystrokes) {
        output.write_row(fmt::format(
            "; Keys for an {} in DEC, each named by its unshifted legend.\n", model.title));
        output.write(print_sheet(sheet_for(listing, model, request.listing), request.ascii));
    } else if (request.d32) {
        output.write(d32_for(listing, request.listing));
    } else {
        const bool has_settings =
            listing.modes.value_or(Modes{}) != Modes{} || listing.function != no_label;
        if (has_settings) {
            tell(located(request.listing,
                         {.message = "only --d32 keeps the saved modes, flags and FN="}));
        }
        output.write(print_listing(listing, {.ascii = request.ascii}));
    }
    return ExitStatus::done;
}

}  // namespace hp32
