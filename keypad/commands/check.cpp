#include "keypad/commands/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "emulator/checker/checker.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"
#include "emulator/views/json.h"
#include "keypad/commands/workbench.h"
#include "keypad/host/failure.h"
#include "keypad/host/listing_files.h"

namespace hp32 {

namespace {

/// Reads `C=1FF0` for a label, or `2=13E3` for an entry of the equation list.
void add_got(CheckOptions& options, std::string_view text, const Listing& listing) {
    const std::string_view name = text.substr(0, text.find('='));
    const auto checksum =
        name == text ? std::nullopt : parse_checksum(text.substr(name.size() + 1));
    std::size_t place = 0;
    const bool is_numbered = std::from_chars(name.data(), name.data() + name.size(), place).ptr ==
                             name.data() + name.size();
    if (!checksum || name.empty() ||
        !(is_numbered || (name.size() == 1 && ascii::is_letter(name[0])))) {
        throw Failure{fmt::format(
            "hp32: --got takes a label and four hex digits, as in C=1FF0, not {}", excerpt(text))};
    }
    if (is_numbered) {
        if (place == 0 || place > listing.equations.size()) {
            throw Failure{
                fmt::format("hp32: --got: the equation list has no entry {}", excerpt(name))};
        }
        options.got_for_equations[place - 1] = *checksum;
        return;
    }
    const Label label = label_named(ascii::upper(text[0]));
    const auto defines = [&](const Line& line) { return label_defined(line) == label; };
    if (std::ranges::none_of(listing.lines, defines)) {
        throw Failure{fmt::format("hp32: --got: the listing has no LBL {}", label_name(label))};
    }
    options.got.push_back({.label = label, .checksum = checksum});
}

Json checksum_json(std::optional<std::uint16_t> checksum) {
    return checksum ? Json(checksum_text(*checksum)) : Json{};
}

Json label_json(const LabelReport& label) {
    const Claim& published = label.published;
    return {{"label", label.label == no_label ? Json{} : Json(label_name(label.label))},
            {"lines", label.lines},
            {"bytes", label.size / 2.0},
            {"checksum", checksum_json(label.checksum)},
            {"verdict", verdict_name(label.verdict)},
            {"published_bytes", published.size ? Json(*published.size / 2.0) : Json{}},
            {"published_checksum", checksum_json(published.checksum)}};
}

Json equation_json(const LabelReport& equation) {
    Json json = label_json(equation);
    json.erase("label");
    json.erase("lines");
    return json;
}

Json finding_json(const Diagnostic& finding) {
    return {{"line", finding.line.empty() ? Json{} : Json(finding.line)},
            {"severity", severity_name(finding.severity)},
            {"message", finding.message},
            {"row", finding.row == 0 ? Json{} : Json(finding.row)}};
}

Json fit_json(const Fit& fit) {
    return {{"model", fit.model.name},
            {"bytes", fit.program / 2.0},
            {"variables", fit.variables / 2.0},
            {"scratch", fit.scratch / 2.0},
            {"memory", fit.model.memory / 2},
            {"lacking", fit.lacking.size()},
            {"fits", fit.can_run()}};
}

Json example_json(const Example& example) {
    return {{"keys", example.keys},
            {"expected", example.expected},
            {"passed", example.failure.empty()}};
}

Json array_of(const auto& items, auto to_json) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(to_json(item));
    return array;
}

Json report_json(const CheckReport& report) {
    return {{"model", report.fit.model.name},
            {"bytes", report.fit.program / 2.0},
            {"fits", report.fit.can_run()},
            {"labels", array_of(report.labels, label_json)},
            {"equations", array_of(report.equations, equation_json)},
            {"findings", array_of(report.findings, finding_json)},
            {"checksum_model", report.checksum_model ? Json(report.checksum_model->name) : Json{}},
            {"models", array_of(report.every_fit, fit_json)},
            {"examples", array_of(report.examples, example_json)}};
}

std::string label_row(std::string_view name, const LabelReport& label) {
    const auto hex = [](std::optional<std::uint16_t> checksum) {
        return checksum ? checksum_text(*checksum) : "-";
    };
    const Claim& published = label.published;
    return fmt::format("{:<5}  {:>5}  {:>7}  {:<8}  {:>6} {:<4}  {}", name, label.lines,
                       bytes_text(label.size), hex(label.checksum),
                       published.size ? bytes_text(*published.size) : "", hex(published.checksum),
                       verdict_name(label.verdict));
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
    if (fit.lacks_equation_list) parts.emplace_back("an equation list");
    return fmt::format("lacks {}", fmt::join(parts, ", "));
}

std::string fit_text(const Fit& fit, const Listing& listing) {
    if (!fit.has_every_line()) return lacking_text(fit, listing);
    if (fit.lines > fit.model.max_lines && fit.program <= fit.model.memory) {
        return fmt::format("does not fit: it holds {} lines", fit.model.max_lines);
    }
    std::string sum = bytes_text(fit.program);
    if (fit.variables > 0) sum += fmt::format(" + {} variables", bytes_text(fit.variables));
    if (fit.scratch > 0) sum += fmt::format(" + {} scratch", bytes_text(fit.scratch));
    if (fit.needed() > fit.program) sum += " = " + bytes_text(fit.needed());
    return fmt::format("{}: {} of {} bytes", fit.can_run() ? "fits" : "does not fit", sum,
                       fit.model.memory / 2);
}

void write_report(const CheckReport& report, const Listing& listing, Output& output) {
    output.write_row(fmt::format("{}: {} lines, {} bytes\n", report.fit.model.title,
                                 report.fit.lines, bytes_text(report.fit.program)));
    const bool has_table = !report.labels.empty() || !report.equations.empty();
    if (has_table) {
        output.write_row("Label  Lines    Bytes  Checksum    Published  Verdict");
    }
    for (const LabelReport& label : report.labels) {
        output.write_row(label_row(label.label == no_label ? "-" : label_name(label.label), label));
    }
    for (std::size_t at = 0; at < report.equations.size(); ++at) {
        output.write_row(label_row(fmt::format("EQN {}", at + 1), report.equations[at]));
    }
    if (has_table) output.write_row("");
    if (report.checksum_model) {
        output.write_row(fmt::format("The published checksums are those of an {}.",
                                     report.checksum_model->title));
    }
    for (const Fit& fit : report.every_fit) {
        output.write_row(fmt::format("{:<18} {}", fit.model.title, fit_text(fit, listing)));
    }
    if (report.fit.stores_indirectly) {
        output.write_row("Each further variable stored through (i) takes 8 bytes.");
    }
    if (!report.examples.empty()) {
        const auto passed = std::ranges::count(report.examples, "", &Example::failure);
        output.write_row(
            fmt::format("Worked examples: {} of {} come out.", passed, report.examples.size()));
    }
    if (!report.findings.empty()) output.write_row("");
}

}  // namespace

ExitStatus check_command(const CheckRequest& request, const Options& options, Output& output) {
    refuse_state(options, "check");
    LoadOptions load = options.load_options();
    load.must_fit = false;
    const LoadedListing loaded = load_text(read_listing(request.listing), request.listing, load);
    CheckOptions check{
        loaded.model, options.model || loaded.listing.model, {}, options.step_limit()};
    for (const std::string& got : request.got) add_got(check, got, loaded.listing);
    for (const std::string& notice : loaded.notices) tell(notice);

    CheckReport report = check_listing(loaded.listing, check);
    const ExitStatus status = report.has_fault() ? ExitStatus::fault : ExitStatus::done;
    if (options.json) {
        report.findings.insert(report.findings.end(), loaded.diagnostics.begin(),
                               loaded.diagnostics.end());
        output.write_row(json_text(report_json(report)));
        return status;
    }
    write_report(report, loaded.listing, output);
    for (Diagnostic finding : report.findings) {
        finding.message = fmt::format("{}: {}", severity_name(finding.severity), finding.message);
        output.write_row(located(request.listing, finding));
    }
    return status;
}

}  // namespace hp32
