#pragma once

#include <string>
#include <vector>

#include "emulator/machine/machine.h"

namespace hp32 {

/// Niessen's routine M in another language.
struct Language {
    struct Row {
        std::string code;
        /// The parts of the listing that this row does.
        std::vector<std::string> parts;
    };

    std::string name;
    std::vector<Row> rows;
};

/// programs/hanoi-languages.json.
struct Languages {
    struct Part {
        std::string name;
        std::string first_line;
        std::string last_line;
    };

    std::vector<Part> parts;
    std::vector<Language> languages;

    /// The part that the pointer is in, or that called the helper routine it is in; else empty.
    [[nodiscard]] std::string part_at(const Machine& machine, const Program& program) const;
};

/// The text must be that file.
Languages read_languages(std::string_view json);

}  // namespace hp32
