#include "emulator/views/check_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "emulator/checker/summary.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Json letter_json(Label label) { return label == no_label ? Json{} : Json(label_name(label)); }

Json checksum_json(std::optional<std::uint16_t> checksum) {
    return checksum ? Json(checksum_text(*checksum)) : Json{};
}

/// The verdict on a checksum from someone's calculator counts if it is a fault, or the only one.
Verdict overall_verdict(const LabelReport& label) {
    const bool counts = label.is_miskeyed() || (label.keyed && !label.published.checksum);
    return counts ? label.keyed->verdict : label.verdict;
}

/// The model that the published checksum is right for, unless that is the one being checked.
const Model* other_published_model(const LabelReport& label, const Model& checked) {
    const Model* model = label.published_model;
    return model != nullptr && model->family != checked.family ? model : nullptr;
}

Json label_json(const LabelReport& label, const Model& checked) {
    const Claim& published = label.published;
    Json json{{"label", letter_json(label.label)},
              {"lines", label.lines},
              {"bytes", label.size / 2.0},
              {"checksum", checksum_json(label.checksum)},
              {"verdict", verdict_name(overall_verdict(label))},
              {"published_bytes", published.size ? Json(*published.size / 2.0) : Json{}},
              {"published_checksum", checksum_json(published.checksum)}};
    if (const Model* other = other_published_model(label, checked)) {
        json["published_model"] = other->name;
    }
    if (label.keyed) json["keyed_checksum"] = checksum_text(label.keyed->value);
    return json;
}

Json equation_json(const LabelReport& equation, const Model& checked) {
    Json json = label_json(equation, checked);
    json.erase("label");
    json.erase("lines");
    return json;
}

Json entry_json(const EntryPoint& entry) {
    const Reach& reach = entry.reach;
    return {{"label", letter_json(entry.label)},
            {"asks", variable_names(reach.asks)},
            {"reads", variable_names(reach.reads)},
            {"writes", variable_names(reach.writes)},
            {"clears_variables", reach.clears_variables},
            {"tests_flags", flag_numbers(reach.tested_flags)},
            {"changes_flags", flag_numbers(reach.changed_flags)},
            {"text", entry_text(entry)}};
}

Json example_json(const Example& example) {
    return {{"keys", example.keys},
            {"expected", example.expected},
            {"passed", example.failure.empty()}};
}

Json array_of(const auto& items, auto to_json, const auto&... context) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(to_json(item, context...));
    return array;
}

/// `match`, `match on an HP-32S`, `match; your A934 is wrong`.
std::string verdict_text(const LabelReport& label, const Model& model) {
    std::string text{verdict_name(label.verdict)};
    if (const Model* other = other_published_model(label, model)) {
        text += fmt::format(" on an {}", other->title);
    }
    if (!label.keyed) return text;
    const std::string keyed = checksum_text(label.keyed->value);
    if (label.keyed->verdict == Verdict::unknown) {
        return fmt::format("{}; you have {}", text, keyed);
    }
    return fmt::format("{}; your {} is {}", text, keyed, label.is_miskeyed() ? "wrong" : "right");
}

std::string label_row(std::string_view name, const LabelReport& label, const Model& model) {
    const auto hex = [](std::optional<std::uint16_t> checksum) {
        return checksum ? checksum_text(*checksum) : "-";
    };
    const Claim& published = label.published;
    return fmt::format("{:<5}  {:>5}  {:>7}  {:<8}  {:>6} {:<4}  {}", name, label.lines,
                       bytes_text(label.size), hex(label.checksum),
                       published.size ? bytes_text(*published.size) : "", hex(published.checksum),
                       verdict_text(label, model));
}

std::string lacking_text(const Fit& fit, const Listing& listing) {
    constexpr std::size_t most_named = 12;
    std::vector<std::string> parts;
    for (const std::size_t at :
         std::span{fit.lacking}.first(std::min(fit.lacking.size(), most_named))) {
        parts.push_back(about_line(listing, at, Severity::note, "").line + ' ' +
                        excerpt(instruction_text(listing.lines[at])));
    }
    if (fit.lacking.size() > most_named) {
        parts.push_back(fmt::format("{} more lines", fit.lacking.size() - most_named));
    }
    const bool misreads_list = fit.lacks_equation_list && fit.model.has_equations();
    if (fit.lacks_equation_list && !misreads_list) parts.emplace_back("an equation list");
    std::string text = parts.empty() ? "" : fmt::format("lacks {}", fmt::join(parts, ", "));
    if (!misreads_list) return text;
    return text + (text.empty() ? "" : ", and ") + "would read a listed equation differently";
}

/// A program that stores through (i) may use more variables than can be counted.
std::string indirect_fit_text(const Fit& fit, const std::string& sum, bool has_room) {
    const std::string left = bytes_text(room_left(fit));
    if (!has_room) {
        return fmt::format("runs out: {}, and (i) needs more than the {} left", sum, left);
    }
    if (!may_run_out(fit)) {
        return fmt::format("has room for every variable: {}", sum);
    }
    return fmt::format("depends on (i): {}; {} left, room for {} more variables", sum, left,
                       room_left(fit) / fit.model.costs.variable);
}

std::string fit_text(const Fit& fit, const CheckReport& report, const Listing& listing) {
    if (!fit.has_every_line()) return lacking_text(fit, listing);
    if (fit.lines > fit.model.max_lines && fit.program <= fit.model.memory) {
        return fmt::format("does not fit: it holds {} lines", fit.model.max_lines);
    }
    std::string sum = bytes_text(fit.program);
    if (fit.variables > 0) sum += fmt::format(" + {} for variables", bytes_text(fit.variables));
    if (fit.scratch > 0) {
        sum += fmt::format(" + {} for {}", bytes_text(fit.scratch),
                           scratch_holder(fit.scratch, fit.model));
    }
    if (fit.needed() > fit.program) sum += " = " + bytes_text(fit.needed());
    sum += fmt::format(" of {} bytes", fit.model.memory / 2);
    if (fit.can_run() && fit.stores_indirectly) {
        return indirect_fit_text(fit, sum, report.has_room(fit));
    }
    return fmt::format("{}: {}", report.has_room(fit) ? "fits" : "does not fit", sum);
}

Json fit_json(const Fit& fit, const CheckReport& report, const Listing& listing) {
    return {{"model", fit.model.name},          {"bytes", fit.program / 2.0},
            {"variables", fit.variables / 2.0}, {"scratch", fit.scratch / 2.0},
            {"memory", fit.model.memory / 2},   {"lacking", fit.lacking.size()},
            {"fits", report.has_room(fit)},     {"bytes_left", room_left(fit) / 2.0},
            {"may_run_out", may_run_out(fit)},  {"text", fit_text(fit, report, listing)}};
}

using TextRows = std::vector<std::string>;

TextRows size_rows(const CheckReport& report) {
    if (report.labels.empty() && report.equations.empty()) return {};
    TextRows rows{"Label  Lines    Bytes  Checksum    Published  Verdict"};
    for (const LabelReport& label : report.labels) {
        rows.push_back(label_row(label.label == no_label ? "-" : label_name(label.label), label,
                                 report.fit.model));
    }
    for (std::size_t at = 0; at < report.equations.size(); ++at) {
        rows.push_back(
            label_row(fmt::format("EQN {}", at + 1), report.equations[at], report.fit.model));
    }
    return rows;
}

TextRows fit_rows(const CheckReport& report, const Listing& listing) {
    TextRows rows;
    if (report.checksum_model) {
        rows.push_back(fmt::format("The published checksums are those of an {}.",
                                   report.checksum_model->title));
    }
    for (const Fit& fit : report.every_fit) {
        rows.push_back(fmt::format("{:<18} {}", fit.model.title, fit_text(fit, report, listing)));
    }
    if (report.peak) {
        rows.push_back(fmt::format(
            "Worked examples: {} of {} come out, using at most {} of {} bytes.",
            std::ranges::count(report.examples, "", &Example::failure), report.examples.size(),
            bytes_text(report.peak->total()), report.fit.model.memory / 2));
    } else if (report.fit.can_run() && may_run_out(report.fit)) {
        rows.emplace_back(
            "What it stores through (i) cannot be counted, but a worked example would measure it.");
    }
    return rows;
}

TextRows entry_rows(const std::vector<EntryPoint>& entries) {
    TextRows rows;
    for (const EntryPoint& entry : entries) rows.push_back(entry_text(entry) + '.');
    return rows;
}

}  // namespace

Json finding_json(const Diagnostic& finding) {
    return {{"line", finding.line.empty() ? Json{} : Json(finding.line)},
            {"severity", severity_name(finding.severity)},
            {"message", finding.message},
            {"row", finding.row == 0 ? Json{} : Json(finding.row)}};
}

std::optional<Diagnostic> add_keyed_checksum(CheckOptions& options, std::string_view text,
                                             const Listing& listing) {
    const std::string_view name = text.substr(0, text.find('='));
    const auto checksum =
        name == text ? std::nullopt : parse_checksum(text.substr(name.size() + 1));
    const bool is_numbered = !name.empty() && std::ranges::all_of(name, ascii::is_digit);
    if (!checksum || !(is_numbered || (name.size() == 1 && ascii::is_letter(name[0])))) {
        return Diagnostic{.message =
                              fmt::format("give a label and four hex digits, as in C=1FF0, not {}",
                                          excerpt(text))};
    }
    if (is_numbered) {
        std::size_t place = 0;
        std::from_chars(name.data(), name.data() + name.size(), place);
        if (place == 0 || place > listing.equations.size()) {
            return Diagnostic{.message = "the equation list has no entry " + excerpt(name)};
        }
        options.got_for_equations[place - 1] = *checksum;
        return std::nullopt;
    }
    const Label label = label_named(ascii::upper(name[0]));
    if (std::ranges::count(listing.lines, label, label_defined) == 0) {
        return Diagnostic{.message = fmt::format("the listing has no LBL {}", label_name(label))};
    }
    options.got.push_back({.label = label, .checksum = checksum});
    return std::nullopt;
}

std::string entries_text(const Calculator& calculator) {
    const Machine& machine = calculator.machine();
    const TextRows rows =
        entry_rows(entries_of(calculator.program(), machine.modes, machine.function));
    return rows.empty() ? "There are no program lines." : fmt::to_string(fmt::join(rows, "\n"));
}

std::string check_text(const CheckReport& report, const Listing& listing) {
    std::string text =
        fmt::format("{}\n\n{}: {} lines, {} bytes\n", summary_of(report), report.fit.model.title,
                    report.fit.lines, bytes_text(report.fit.program));
    for (const TextRows& rows :
         {size_rows(report), fit_rows(report, listing), entry_rows(report.entries)}) {
        if (!rows.empty()) text += fmt::format("\n{}\n", fmt::join(rows, "\n"));
    }
    return text;
}

Json check_json(const CheckReport& report, const Listing& listing,
                std::span<const Diagnostic> loading) {
    std::vector<Diagnostic> findings = report.findings;
    findings.insert(findings.end(), loading.begin(), loading.end());
    return {{"summary", summary_of(report)},
            {"model", report.fit.model.name},
            {"bytes", report.fit.program / 2.0},
            {"fits", report.has_room(report.fit)},
            {"peak_bytes", report.peak ? Json(report.peak->total() / 2.0) : Json{}},
            {"entries", array_of(report.entries, entry_json)},
            {"labels", array_of(report.labels, label_json, report.fit.model)},
            {"equations", array_of(report.equations, equation_json, report.fit.model)},
            {"findings", array_of(findings, finding_json)},
            {"checksum_model", report.checksum_model ? Json(report.checksum_model->name) : Json{}},
            {"models", array_of(report.every_fit, fit_json, report, listing)},
            {"examples", array_of(report.examples, example_json)}};
}

}  // namespace hp32
