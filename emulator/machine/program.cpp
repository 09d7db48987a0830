#include "emulator/machine/program.h"

#include <fmt/format.h>

namespace hp32 {

Label Program::label_of(Address address) const {
    Label nearest = no_label;
    for (Label label{1}; label <= letter_count; ++label) {
        if (labels[label] <= address && labels[label] > labels[nearest]) nearest = label;
    }
    return nearest;
}

Address Program::end_of(Label label) const {
    Address end = last_line() + 1;
    for (const Address start : labels) {
        if (start > labels[label] && start < end) end = start;
    }
    return end;
}

std::string Program::line_name(Address address) const {
    if (is_listed_equation(address)) return "EQN";
    if (!is_line(address)) return "PRGM TOP";
    const Label label = label_of(address);
    const Address count = label == no_label ? address : address - labels[label] + 1;
    return hp32::line_name(label, count, model.family);
}

std::string line_name(Label label, std::size_t count, Family family) {
    std::string name{label == no_label ? "" : label_name(label)};
    const bool has_mark = family != Family::hp33s && !name.empty() && count >= 100 && count < 300;
    if (has_mark) name += count < 200 ? '.' : ',';
    const fmt::format_int digits{has_mark ? count % 100 : count};
    for (auto size = digits.size(); size < (family == Family::hp33s ? 4 : 2); ++size) name += '0';
    name.append(digits.data(), digits.size());
    return name;
}

}  // namespace hp32
