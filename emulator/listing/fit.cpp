#include "emulator/listing/fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

HalfBytes scratch_of(const Line& line, const Costs& costs) {
    const Flow flow = spec(line.op).flow;
    return flow == Flow::integrate ? costs.integral_scratch
           : flow == Flow::solve   ? costs.solve_scratch
                                   : 0;
}

/// Calls `visit` with the index and the text of each equation that is not shown as a message. Those
/// of the equation list have the index after the last line.
void for_each_formula(const Listing& listing, auto visit) {
    bool shows_messages = false;
    for (std::size_t at = 0; at < listing.lines.size(); ++at) {
        const Line& line = listing.lines[at];
        shows_messages = shows_messages_after(line, shows_messages);
        if (is_equation(line) && !shows_messages) visit(at, line.equation);
    }
    for (const std::string& equation : listing.equations) visit(listing.lines.size(), equation);
}

/// The 33s has functions of its own, and reads a minus before a power otherwise.
void find_unlike_equations(const Listing& listing, Fit& fit) {
    const Family own = is_for_33s(listing) ? Family::hp33s : Family::hp32sii;
    if (own == fit.model.family || !fit.model.has_equations()) return;
    for_each_formula(listing, [&](std::size_t at, const std::string& equation) {
        if (reads_alike(equation, own, fit.model.family)) return;
        fit.lacks_equation_list |= at == listing.lines.size();
        if (at < listing.lines.size()) fit.lacking.push_back(at);
    });
    std::ranges::sort(fit.lacking);
}

std::string lacking_text(const Line& line, const Model& model) {
    const std::string text = excerpt(instruction_text(line));
    if (!is_equation(line)) return fmt::format("the {} lacks {}", model.title, text);
    if (!model.has_equations()) return fmt::format("the {} lacks equations", model.title);
    return fmt::format("the {} would not give {} the same value", model.title, text);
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

bool has_33s_function(std::string_view equation) {
    return std::ranges::any_of(tokenize(equation, Family::hp33s), [](const Token& token) {
        return token.kind == Token::Kind::function && spec(token.op).since == Family::hp33s;
    });
}

bool is_for_33s(const Listing& listing) {
    if (listing.model) return listing.model->family == Family::hp33s;
    bool needs_it = std::ranges::any_of(
        listing.lines, [](const Line& line) { return spec(line.op).since == Family::hp33s; });
    for_each_formula(listing, [&](std::size_t, const std::string& equation) {
        needs_it = needs_it ||
                   (has_33s_function(equation) && !parse_equation(equation, Family::hp33s).fault);
    });
    return needs_it;
}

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
        fit.scratch = std::max(fit.scratch, scratch_of(line, model.costs));
        if (line.op == op("Σ+")) {
            for (Register sum = first_sum; sum <= last_register; ++sum) stored.set(sum);
        }
        if (!spec(line.op).stores) continue;
        if (line.operand <= letter_count) stored.set(line.operand);
        fit.stores_indirectly |= line.operand == indirect_operand;
    }
    fit.variables = static_cast<HalfBytes>(stored.count()) * model.costs.variable;
    find_unlike_equations(listing, fit);
    return fit;
}

std::vector<Diagnostic> keying_faults(const Listing& listing, const Fit& fit) {
    constexpr std::size_t most_named = 20;
    std::vector<Diagnostic> faults;
    for (const std::size_t at :
         std::span{fit.lacking}.first(std::min(fit.lacking.size(), most_named))) {
        faults.push_back(
            about_line(listing, at, Severity::error, lacking_text(listing.lines[at], fit.model)));
    }
    if (fit.lacks_equation_list) {
        faults.push_back(
            {.message = fmt::format("the {} {}", fit.model.title,
                                    fit.model.has_equations()
                                        ? "would read an equation of the list otherwise"
                                        : "has no equation list")});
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

std::optional<Model> model_of_claims(const Listing& listing) {
    Claims claims = published_claims(listing);
    for (const Claim& printed : listing.printed_claims) {
        Claim& claim = claims.at(printed.label);
        if (!claim.checksum) claim.checksum = printed.checksum;
    }
    int lead_of_32s = 0;
    bool has_checksum = false;
    for (const Routine& routine : routines_of(listing.lines)) {
        const std::optional<std::uint16_t> checksum = claims.at(routine.label).checksum;
        if (!checksum) continue;
        has_checksum = true;
        if (checksum_of(routine.lines, model_32s).confirms(*checksum)) ++lead_of_32s;
        if (checksum_of(routine.lines, model_32sii).confirms(*checksum)) --lead_of_32s;
    }
    if (lead_of_32s != 0) return lead_of_32s > 0 ? model_32s : model_32sii;
    const bool is_for_32s =
        has_checksum && listing.speaks_of_32s && measure_fit(listing, model_32s).can_be_keyed();
    return is_for_32s ? std::optional{model_32s} : std::nullopt;
}

ModelChoice choose_model(const Listing& listing, const std::optional<Model>& asked) {
    if (asked) return {*asked};
    if (listing.model) return {*listing.model};
    if (is_for_33s(listing)) return {model_33s, "the program has functions that an HP-32SII lacks"};
    if (listing.saved) return {model_expanded, "a DM32 has more room than an HP-32SII"};
    const std::optional<Model> author = model_of_claims(listing);
    if (author && measure_fit(listing, *author).can_run()) return {*author};
    Fit fit = measure_fit(listing, model_32sii);
    fit.scratch = 0;
    if (fit.can_run()) return {model_32sii};
    return {model_expanded,
            fmt::format("the program and its variables take {} bytes, and an HP-32SII has {}",
                        bytes_text(fit.needed()), model_32sii.memory / 2)};
}

}  // namespace hp32
