#include "emulator/listing/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

HalfBytes scratch_of(const Line& line) {
    const Flow flow = spec(line.op).flow;
    return flow == Flow::integrate ? integral_scratch : flow == Flow::solve ? solve_scratch : 0;
}

std::string too_big_text(const Fit& fit) {
    if (fit.program > fit.model.memory) {
        return fmt::format("the program takes {} bytes, and the {} has {}", bytes_text(fit.program),
                           fit.model.title, fit.model.memory / 2);
    }
    return fmt::format("the program has {} lines, and the {} holds {}", fit.lines, fit.model.title,
                       fit.model.max_lines);
}

}  // namespace

Fit measure_fit(const Listing& listing, const Model& model) {
    Fit fit{
        .model = model, .program = size_of(listing.lines, model), .lines = listing.lines.size()};
    for (const std::string& equation : listing.equations) {
        fit.program += equation_size(equation, model);
    }
    fit.lacks_equation_list = !listing.equations.empty() && !model_has(model, op("equation"));

    std::bitset<last_register + 1> stored;
    for (std::size_t at = 0; at < listing.lines.size(); ++at) {
        const Line& line = listing.lines[at];
        if (!model_has(model, line)) fit.lacking.push_back(at);
        fit.scratch = std::max(fit.scratch, scratch_of(line));
        if (line.op == op("Σ+")) {
            for (Register sum = first_sum; sum <= last_register; ++sum) stored.set(sum);
        }
        if (!spec(line.op).stores) continue;
        if (line.operand <= letter_count) stored.set(line.operand);
        fit.stores_indirectly |= line.operand == indirect_operand;
    }
    fit.variables = static_cast<HalfBytes>(stored.count()) * variable_size;
    return fit;
}

std::vector<Diagnostic> keying_faults(const Listing& listing, const Fit& fit) {
    constexpr std::size_t most_named = 20;
    std::vector<Diagnostic> faults;
    for (const std::size_t at :
         std::span{fit.lacking}.first(std::min(fit.lacking.size(), most_named))) {
        const Line& line = listing.lines[at];
        const std::string what =
            line.op == op("equation") ? "equations" : excerpt(instruction_text(line));
        faults.push_back(about_line(listing, at, Severity::error,
                                    fmt::format("the {} lacks {}", fit.model.title, what)));
    }
    if (fit.lacks_equation_list) {
        faults.push_back({.message = fmt::format("the {} has no equation list", fit.model.title)});
    }
    if (faults.empty() && !fit.can_be_keyed()) faults.push_back({.message = too_big_text(fit)});
    if (faults.empty()) return faults;
    const auto better = std::ranges::find_if(
        models, [&](const Model& model) { return measure_fit(listing, model).can_be_keyed(); });
    for (Diagnostic& fault : faults) {
        fault.kind = DiagnosticKind::misfit;
        if (better == models.end()) continue;
        fault.remedy = Remedy::use_model;
        fault.model = &*better;
    }
    return faults;
}

}  // namespace hp32
