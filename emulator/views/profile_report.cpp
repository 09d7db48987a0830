#include "emulator/views/profile_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "emulator/checker/timing.h"
#include "emulator/instructions/encoding.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Each level of heat stands for four times the count of the one below.
void weigh_rows(std::vector<ProfileRow>& rows, Steps total) {
    if (total == 0) return;
    const Steps busiest = std::ranges::max_element(rows, {}, &ProfileRow::count)->count;
    for (ProfileRow& row : rows) {
        if (row.count == 0) continue;
        row.share = static_cast<double>(row.count) / static_cast<double>(total);
        row.heat = hottest;
        for (Steps part = busiest / row.count; part >= 4 && row.heat > 1; part /= 4) --row.heat;
    }
}

/// To two digits at most, as the estimate is rough.
std::string duration_text(double seconds) {
    struct Unit {
        std::string_view name;
        double seconds;
    };
    constexpr std::array<Unit, 4> units{
        {{"days", 86'400}, {"hours", 3'600}, {"minutes", 60}, {"seconds", 1}}};
    if (seconds < 0.1) return "under 0.1 seconds";
    const Unit& unit = *std::find_if(units.begin(), units.end() - 1,
                                     [&](const Unit& each) { return seconds >= 2 * each.seconds; });
    const double amount = seconds / unit.seconds;
    if (amount < 10) return fmt::format("about {:.1f} {}", amount, unit.name);
    const double step = std::pow(10, std::floor(std::log10(amount)) - 1);
    return fmt::format("about {:.0f} {}", std::round(amount / step) * step, unit.name);
}

std::vector<std::string_view> holder_names(const Peak& peak) {
    std::vector<std::string_view> names;
    names.reserve(peak.holders.size());
    for (const Register holder : peak.holders) names.push_back(register_name(holder));
    return names;
}

std::string peak_text(const Peak& peak, const Model& model) {
    std::string text =
        fmt::format("Peak memory: {} of {} bytes: {} for the program", bytes_text(peak.total()),
                    model.memory / 2, bytes_text(peak.program));
    if (peak.scratch > 0) {
        text += fmt::format(", {} for {}", bytes_text(peak.scratch),
                            scratch_holder(peak.scratch, model));
    }
    if (peak.variables > 0) {
        text += fmt::format(
            ", {} for {}", bytes_text(peak.variables),
            peak.holders.empty() ? "the sums" : fmt::to_string(fmt::join(holder_names(peak), " ")));
    }
    return text + '.';
}

std::string count_table(const std::vector<ProfileRow>& rows, std::string_view heading,
                        std::size_t width) {
    std::string text = fmt::format("{:>{}}   Share        {}\n", "Count", width, heading);
    for (const ProfileRow& row : rows) {
        const std::string share = row.count > 0 ? fmt::format("{:.1f}%", 100 * row.share) : "";
        text += trim_end(fmt::format("{:>{}}  {:>6}  {:<{}}  {} {}", row.count, width, share,
                                     std::string(row.heat, '#'), hottest, row.name, row.text));
        text += '\n';
    }
    return text;
}

}  // namespace

ProfileReport profile_report(const Calculator& calculator) {
    const Program& program = calculator.program();
    const Profile profile = profile_of(calculator);
    ProfileReport report{
        {}, {}, program.model, profile.peak, profile.deepest, real_seconds(profile, program)};
    for (Address at = 1; at <= program.last_line(); ++at) {
        const Line& line = program.line(at);
        if (at == 1 || is_label(line)) {
            report.labels.push_back(
                {std::string{is_label(line) ? label_name(label_defined(line)) : "-"}});
        }
        report.labels.back().count += profile.counts[at];
        report.lines.push_back(
            {program.line_name(at), printable(instruction_text(line)), profile.counts[at]});
    }
    weigh_rows(report.lines, profile.lines);
    weigh_rows(report.labels, profile.lines);
    return report;
}

std::vector<std::string> profile_remarks(const ProfileReport& report) {
    return {peak_text(report.peak, report.model),
            fmt::format("Deepest return: {} of {}.", report.deepest, report.model.return_levels),
            fmt::format("A real {} would take {}.", real_model(report.model).title,
                        duration_text(report.seconds))};
}

std::string profile_text(const ProfileReport& report) {
    std::size_t width = std::string_view{"Count"}.size();
    for (const ProfileRow& label : report.labels) {
        width = std::max(width, fmt::formatted_size("{}", label.count));
    }
    return fmt::format("{}\n{}\n{}\n", count_table(report.lines, "Line", width),
                       count_table(report.labels, "Label", width),
                       fmt::join(profile_remarks(report), "\n"));
}

Json profile_json(const ProfileReport& report) {
    const auto rows_json = [](const std::vector<ProfileRow>& rows, const char* name) {
        Json array = Json::array();
        for (const ProfileRow& row : rows) {
            array.push_back({{name, row.name == "-" ? Json{} : Json(row.name)},
                             {"count", row.count},
                             {"heat", row.heat}});
        }
        return array;
    };
    return {{"peak_bytes", report.peak.total() / 2.0},
            {"peak_holders", holder_names(report.peak)},
            {"deepest", report.deepest},
            {"seconds", std::round(report.seconds * 1000) / 1000},
            {"lines", rows_json(report.lines, "line")},
            {"labels", rows_json(report.labels, "label")}};
}

}  // namespace hp32
