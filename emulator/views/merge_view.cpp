#include "emulator/views/merge_view.h"

#include <fmt/format.h>

#include "emulator/instructions/memory_use.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/printer.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

std::string merged_size_sentence(const Listing& listing) {
    const Fit fit = measure_fit(listing, listing.model.value_or(model_32sii));
    const std::string size = fmt::format("Together they take {} bytes on the {}",
                                         bytes_text(fit.program), fit.model.title);
    const bool holds_every_variable =
        fit.model.memory - fit.needed() >= last_register * fit.model.costs.variable;
    if (holds_every_variable || (fit.can_run() && !fit.stores_indirectly)) return size + ".";
    return fmt::format("{}, which leaves {} for variables{}.", size,
                       bytes_text(fit.model.memory - fit.program),
                       fit.can_run() ? "" : ", so a run may end in MEMORY FULL");
}

}  // namespace

std::vector<std::string> merge_report(const Joined& joined, std::span<const std::string> names) {
    const auto about = [&](std::size_t part, const std::string& sentence) {
        return fmt::format("{}: {}", printable(names[part]), sentence);
    };
    if (!joined.listing) {
        const std::string sentence = "Not merged. " + joined.refusal;
        return {joined.refused ? about(*joined.refused, sentence) : sentence};
    }
    std::vector<std::string> rows;
    for (std::size_t part = 0; part < joined.parts.size(); ++part) {
        for (const std::string& sentence : joined.parts[part].sentences) {
            rows.push_back(about(part, sentence));
        }
    }
    rows.push_back(merged_size_sentence(*joined.listing));
    if (joined.examples > 0) {
        rows.push_back(joined.examples == 1
                           ? "The worked example comes out."
                           : fmt::format("{} worked examples come out.", joined.examples));
    }
    return rows;
}

Json merge_json(const Joined& joined, std::span<const std::string> names) {
    if (!joined.listing) {
        return {{"listing", nullptr}, {"error", merge_report(joined, names).front()}};
    }
    Json parts = Json::array();
    for (std::size_t at = 0; at < joined.parts.size(); ++at) {
        const JoinedPart& part = joined.parts[at];
        Json renamed = Json::object();
        for (const RenamedLabel& label : part.labels) {
            renamed[label.from == no_label ? "" : std::string{label_name(label.from)}] =
                label_name(label.to);
        }
        Json shared = Json::array();
        for (const Register variable : part.shared) shared.push_back(register_name(variable));
        parts.push_back({{"name", names[at]},
                         {"renamed", renamed},
                         {"shared", shared},
                         {"notes", part.sentences}});
    }
    const Model model = joined.listing->model.value_or(model_32sii);
    return {{"listing", print_listing(*joined.listing)},
            {"error", nullptr},
            {"model", model.name},
            {"bytes", measure_fit(*joined.listing, model).program / 2.0},
            {"examples", joined.examples},
            {"parts", parts}};
}

}  // namespace hp32
