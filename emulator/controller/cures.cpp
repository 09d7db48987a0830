#include "emulator/controller/cures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emulator/controller/shipped_programs.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/memory/merging.h"

namespace hp32 {
namespace {

Offer offer_to_remove_hanoi() { return {"remove Hanoi", Task::remove_hanoi}; }

/// `Memory is full. The HP-32S has 390 bytes: Hanoi 202.5, other programs 180.5, free 7.0.`
Notice explain_full_memory(const Calculator& calculator) {
    const Program& program = calculator.program();
    const Model& model = program.model;
    HalfBytes hanoi = 0;
    for (const Label label : hanoi_labels_in(program)) hanoi += label_size(program, label);
    HalfBytes equations = 0;
    for (const std::string& equation : program.equations) {
        equations += equation_size(equation, model);
    }
    const HalfBytes variables = variables_size(calculator.machine().variables, model);
    const HalfBytes free = free_memory(calculator.machine(), program);
    std::vector<std::string> holders;
    const auto add = [&](std::string_view holder, HalfBytes size) {
        if (size > 0) holders.push_back(fmt::format("{} {}", holder, bytes_text(size)));
    };
    add("Hanoi", hanoi);
    add(hanoi > 0 ? "other programs" : "programs", program.size - hanoi - equations);
    add("equations", equations);
    add("variables", variables);
    add("SOLVE or ∫", model.memory - free - program.size - variables);
    holders.push_back("free " + bytes_text(free));
    return {fmt::format("Memory is full. The {} has {} bytes: {}.", model.title, model.memory / 2,
                        fmt::join(holders, ", ")),
            true, hanoi > 0 ? offer_to_remove_hanoi() : offer_of_model(roomier_model(model))};
}

Notice explain_duplicate_label(const Program& program) {
    std::string letters;
    for (const Label label : hanoi_labels_in(program)) {
        letters += fmt::format(" {}", label_name(label));
    }
    if (letters.empty()) {
        return {
            "Memory has that label already. MEM PGM lists the labels, and CLEAR there deletes one.",
            true};
    }
    return {fmt::format("Memory has that label already. Hanoi uses{}.", letters), true,
            offer_to_remove_hanoi()};
}

}  // namespace

std::optional<Notice> explain_error(const Calculator& calculator) {
    if (calculator.error() == Status::memory_full) return explain_full_memory(calculator);
    if (calculator.error() == Status::duplicate_label) {
        return explain_duplicate_label(calculator.program());
    }
    const std::string& detail = calculator.state().message->detail;
    return detail.empty() ? std::nullopt : std::optional{Notice{detail, true}};
}

std::optional<Offer> offer_of_model(const Model* model) {
    if (model == nullptr) return std::nullopt;
    return Offer{fmt::format("change to the {}", model->title), SetModel{model}};
}

std::vector<Label> hanoi_labels_in(const Program& program) {
    static const Listing hanoi = *load_shipped("hanoi").listing;
    return holds_listing(program, hanoi) ? clashing_labels(program, hanoi) : std::vector<Label>{};
}

}  // namespace hp32
