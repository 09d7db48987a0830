#include "emulator/checker/entries.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emulator/checker/examples.h"
#include "emulator/checker/phrases.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/memory/program_memory.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The labels that follow XEQ in the examples' keys.
std::vector<Label> labels_started(const Listing& listing) {
    std::vector<Label> labels;
    for (const Example& example : find_examples(listing)) {
        const std::vector<std::string_view> words = words_of(example.keys);
        for (std::size_t at = 1; at < words.size(); ++at) {
            const bool is_letter = words[at].size() == 1 && ascii::is_letter(words[at][0]);
            if (is_letter && is_spelt(words[at - 1], "XEQ")) {
                labels.push_back(label_named(ascii::upper(words[at][0])));
            }
        }
    }
    return labels;
}

/// The labels that another routine names or runs into, and `indirect_operand` if any names (i).
Operands labels_led_to(const std::vector<Routine>& routines) {
    Operands led_to;
    bool is_run_into = false;
    for (const Routine& routine : routines) {
        if (is_run_into) led_to.set(routine.label);
        for (const Line& line : routine.lines) {
            const bool names_label = spec(line.op).operand == OperandKind::label;
            if (names_label && as_label(line.operand) != routine.label) led_to.set(line.operand);
        }
        is_run_into = runs_on(routine);
    }
    return led_to;
}

std::string flags_text(const Operands& flags) {
    return fmt::format("flag{} {}", flags.count() > 1 ? "s" : "",
                       fmt::join(flag_numbers(flags), ", "));
}

}  // namespace

std::vector<EntryPoint> entries_of(const Program& program, const Modes& modes, Label function) {
    const Listing listing = listing_of(program);
    const std::vector<Routine> routines = routines_of(listing.lines);
    std::vector<EntryPoint> entries;
    const auto add = [&](Label label) {
        const bool exists = label == no_label || program.labels.at(label) != program_top;
        if (exists && std::ranges::count(entries, label, &EntryPoint::label) == 0) {
            entries.push_back({label, reach_from(program, label, modes, function)});
        }
    };
    std::ranges::for_each(labels_started(listing), add);

    // Beside a jump through (i), a label that nothing names may be one of its targets.
    const Operands led_to = labels_led_to(routines);
    for (const Routine& routine : routines) {
        if (led_to.test(routine.label)) continue;
        if (!led_to.test(indirect_operand) || routine.first == 0 ||
            reach_from(program, routine.label, modes, function).can_prompt()) {
            add(routine.label);
        }
    }
    for (const Routine& routine : routines) {
        const auto reaches = [&](const EntryPoint& entry) {
            return entry.reach.lines[routine.first + 1];
        };
        if (std::ranges::none_of(entries, reaches)) add(routine.label);
    }
    return entries;
}

bool runs_on(const Routine& routine) {
    return routine.label != no_label && can_run_past(routine.lines) &&
           routine.lines.back().op != op("STOP");
}

std::string start_text(Label label) {
    return label == no_label ? "R/S at PRGM TOP" : fmt::format("XEQ {}", label_name(label));
}

std::vector<std::string> variable_names(const std::vector<Operand>& variables) {
    std::vector<std::string> names;
    names.reserve(variables.size());
    for (const Operand variable : variables) names.push_back(operand_text(op("RCL"), variable));
    return names;
}

std::vector<std::string> variable_names(const Operands& variables) {
    std::vector<Operand> members;
    for (Operand variable{1}; variable <= indirect_operand; ++variable) {
        if (variables.test(variable)) members.push_back(variable);
    }
    return variable_names(members);
}

std::vector<int> flag_numbers(const Operands& flags) {
    std::vector<int> numbers;
    for (Operand flag{}; flag < flags.size(); ++flag) {
        if (flags.test(flag)) numbers.push_back(flag);
    }
    return numbers;
}

std::string entry_text(const EntryPoint& entry) {
    const Reach& reach = entry.reach;
    std::string text = start_text(entry.label) +
                       (reach.can_prompt() ? " asks for " : " has no prompts") +
                       listed_in_words(variable_names(reach.asks));
    if (reach.reads.any()) {
        text += fmt::format("; reads {}", fmt::join(variable_names(reach.reads), " "));
    }
    if (reach.writes.any()) {
        text += fmt::format("; writes {}", fmt::join(variable_names(reach.writes), " "));
    }
    if (reach.clears_variables) text += "; clears all variables";
    if (reach.tested_flags.any()) text += "; tests " + flags_text(reach.tested_flags);
    if (reach.changed_flags.any()) text += "; changes " + flags_text(reach.changed_flags);
    return text;
}

}  // namespace hp32
