#include "emulator/views/page_calls.h"

#include <array>

#include "emulator/controller/batch.h"
#include "emulator/controller/shipped_programs.h"
#include "emulator/text/text.h"
#include "emulator/views/action_json.h"
#include "emulator/views/check_report.h"
#include "emulator/views/listing_formats.h"
#include "emulator/views/result_view.h"
#include "emulator/views/shrink_view.h"
#include "emulator/views/views_json.h"

namespace hp32 {
namespace {

Json diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
    constexpr std::array remedies{"", "choose_version", "use_model", "renumber"};
    Json array = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        Json& json = array.emplace_back(finding_json(diagnostic));
        if (diagnostic.remedy != Remedy::none) {
            json["remedy"] = remedies.at(static_cast<std::size_t>(diagnostic.remedy));
        }
        if (diagnostic.model != nullptr) json["model"] = diagnostic.model->name;
    }
    return array;
}

/// The result is dropped if there is an error, on loading or `later`.
Parcel with_notes(Json result, const Loaded& loaded, const std::vector<Diagnostic>& later = {}) {
    std::vector<Diagnostic> all = loaded.diagnostics;
    all.insert(all.end(), later.begin(), later.end());
    return answer_with(object_of({{"result", has_error(all) ? Json{} : std::move(result)},
                                  {"diagnostics", diagnostics_json(all)}}));
}

Json text_rows_json(std::string_view bytes, const std::vector<RowFate>& fates) {
    Json rows = Json::array();
    const std::string text = fates.empty() ? "" : plain_text(bytes);
    for (const Row& row : split_rows(text)) {
        if (rows.size() == fates.size()) break;
        rows.emplace_back(fate_json(fates[rows.size()]))["text"] = row.text;
    }
    return rows;
}

Json places_json(const Loaded& loaded) {
    Json places = Json::array();
    LineCounter counter{loaded.model};
    for (std::size_t index = 0; loaded.listing && index < loaded.listing->rows.size(); ++index) {
        counter.advance(loaded.listing->lines[index]);
        places.push_back(object_of({{"address", index + 1},
                                    {"name", counter.name()},
                                    {"row", loaded.listing->rows[index]}}));
    }
    return places;
}

Parcel checked(const Json& given, const Loaded& loaded) {
    if (!loaded.listing) return with_notes({}, loaded);
    const Listing& listing = *loaded.listing;
    CheckOptions options{model_in(given)};
    for (const Json& got : member_of(given, "got")) {
        if (const auto error = add_keyed_checksum(options, got.get<std::string>(), listing)) {
            return with_notes({}, loaded, {*error});
        }
    }
    return with_notes(check_json(check_listing(listing, options), listing, loaded.diagnostics),
                      loaded);
}

Parcel check_call(const Parcel& given) {
    const Loaded loaded = load_given(given, false);
    Parcel answer = checked(given.json, loaded);
    answer.json["rows"] = text_rows_json(given.file, loaded.fates);
    answer.json["versions"] = loaded.versions;
    answer.json["lines"] = places_json(loaded);
    return answer;
}

Parcel sheet_call(const Parcel& given) {
    const Loaded loaded = load_given(given, true);
    const Sheet made = loaded.listing ? make_sheet(*loaded.listing, loaded.model) : Sheet{};
    return with_notes(made.rows, loaded, made.faults);
}

Parcel print_call(const Parcel& given) {
    const Loaded loaded = load_given(given, true);
    if (!loaded.listing) return with_notes({}, loaded);
    const std::string name = text_in(given.json, "format");
    const ListingFormat format = name == "keystrokes" ? ListingFormat::keystrokes
                                 : name == "d32"      ? ListingFormat::d32
                                 : name == "raw"      ? ListingFormat::raw
                                 : name == "bbcode"   ? ListingFormat::bbcode
                                                      : ListingFormat::clean;
    Printout printout =
        print_as({format, flag_in(given.json, "ascii")}, *loaded.listing, loaded.model, given.file);
    return answer_with(with_notes(true, loaded, printout.diagnostics).json,
                       std::move(printout.bytes));
}

Parcel shrink_call(const Parcel& given) {
    const Loaded loaded = load_given(given, false);
    const std::optional<Slots> kept =
        given.json.contains("keep") ? parse_levels(text_in(given.json, "keep")) : whole_stack;
    if (!kept) {
        return with_notes({}, loaded, {{.message = "the levels are x, y, z, t and l (LASTx)"}});
    }
    if (!loaded.listing) return with_notes({}, loaded);
    const Shrunk shrunk = shrink(*loaded.listing, {model_in(given.json), *kept});
    if (!shrunk.listing) return with_notes({}, loaded, {{.message = shrunk.refusal}});
    Json json = shrink_json(shrunk, *loaded.listing);
    json["summary"] = shrink_summary(shrunk);
    return with_notes(std::move(json), loaded);
}

Parcel help_call(const Parcel& given) {
    return answer_with(
        help_view(text_in(given.json, "word"), model_in(given.json).value_or(model_32sii)));
}

Parcel constants_call(const Parcel& /*given*/) {
    Json annunciators;
    for (std::size_t index = 0; index < annunciator_count; ++index) {
        annunciators.push_back(annunciator_name(static_cast<Annunciator>(index)));
    }
    Json programs;
    for (const ShippedFile& program : shipped_programs()) {
        programs.push_back(object_of(
            {{"name", program.name}, {"title", title_of(program)}, {"text", program.text}}));
    }
    return answer_with(object_of({{"models", models},
                                  {"annunciators", annunciators},
                                  {"display_cells", display_cells},
                                  {"most_discs", most_discs},
                                  {"most_text_bytes", max_listing_bytes},
                                  {"programs", programs}}));
}

/// Plays key scripts on one calculator, and gives for each what `hp32 keys --json` would. With
/// this the page's build is compared with the native one.
Parcel keys_call(const Parcel& given) {
    const Loaded loaded = given.file.empty() ? Loaded{} : load_given(given, true);
    if (has_error(loaded.diagnostics)) return with_notes({}, loaded);
    Calculator calculator = scratch_calculator(loaded, given.json);
    Json results = Json::array();
    for (const Json& script : member_of(given.json, "scripts")) {
        std::vector<std::string> shown;
        const std::optional<ScriptFault> fault =
            play_script(calculator, script.get<std::string>(),
                        {.on_shown = [&](const Shown& each) { shown.push_back(each.text); }});
        if (fault) return with_notes({}, loaded, {{.message = fault->message}});
        results.emplace_back(result_json(calculator, {}))["shown"] = shown;
    }
    return with_notes(std::move(results), loaded);
}

}  // namespace

Loaded load_given(const Parcel& given, bool must_fit) {
    LoadOptions options{.model = model_in(given.json),
                        .must_fit = must_fit,
                        .renumber = flag_in(given.json, "renumber")};
    if (given.json.contains("version")) {
        options.version = static_cast<int>(number_in(given.json, "version"));
    }
    return load_programs(given.file, options);
}

Parcel answer_with(Json json, std::string file) {
    Parcel message;
    message.json = std::move(json);
    message.file = std::move(file);
    return message;
}

std::optional<Model> model_in(const Json& json) {
    const Model* model = find_model(text_in(json, "model"));
    return model != nullptr ? std::optional{*model} : std::nullopt;
}

Calculator scratch_calculator(const Loaded& loaded, const Json& json) {
    return *start_with({}, loaded.listing ? &loaded : nullptr, model_in(json), OnClash::ask)
                .calculator;
}

Parcel answer_call(const Parcel& given) {
    const std::string call = text_in(given.json, "call");
    if (call == "constants") return constants_call(given);
    if (call == "check") return check_call(given);
    if (call == "sheet") return sheet_call(given);
    if (call == "print") return print_call(given);
    if (call == "shrink") return shrink_call(given);
    if (call == "help") return help_call(given);
    return call == "keys" ? keys_call(given) : Parcel{};
}

}  // namespace hp32
