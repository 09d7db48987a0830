#include "emulator/checker/authors.h"

#include <algorithm>
#include <numeric>

#include "emulator/checker/entries.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"

namespace hp32 {

namespace {

/// By label, a number that the labels of one program share.
using ProgramNumbers = std::array<int, letter_count + 1>;

ProgramNumbers program_numbers(std::span<const Routine> routines) {
    ProgramNumbers numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    const auto join = [&](Label left, Label right) {
        std::ranges::replace(numbers, int{numbers.at(left)}, int{numbers.at(right)});
    };
    for (std::size_t at = 0; at < routines.size(); ++at) {
        const Routine& routine = routines[at];
        for (const Line& line : routine.lines) {
            if (const Label named = target_label(line); named != no_label) {
                join(routine.label, named);
            }
        }
        if (at > 0 && runs_on(routines[at - 1])) join(routines[at - 1].label, routine.label);
    }
    return numbers;
}

}  // namespace

const Model& other_model(const Model& model) {
    return model.family == Family::hp32s ? model_32sii : model_32s;
}

const Model* model_that_gives(std::span<const Line> lines, std::uint16_t checksum,
                              const Model& first) {
    const Model& second = other_model(first);
    for (const Model* model : {&other_model(second), &second}) {
        if (checksum_of(lines, *model).confirms(checksum)) return model;
    }
    return nullptr;
}

Authors authors_of(std::span<const Routine> routines, const Claims& claims, const Model& first) {
    const ProgramNumbers numbers = program_numbers(routines);
    Authors own{};
    Authors of_programs{};
    for (const Routine& routine : routines) {
        const auto& checksum = claims.at(routine.label).checksum;
        const Model* model = checksum ? model_that_gives(routine.lines, *checksum, first) : nullptr;
        own.at(routine.label) = model;
        if (model != nullptr) of_programs.at(numbers.at(routine.label)) = model;
    }
    for (std::size_t label = 0; label < own.size(); ++label) {
        if (own.at(label) == nullptr) own.at(label) = of_programs.at(numbers.at(label));
    }
    return own;
}

}  // namespace hp32
