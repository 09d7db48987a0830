#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/calculator/calculator.h"
#include "emulator/listing/diagnostic.h"

namespace hp32 {

inline constexpr int memory_file_version = 2;

/// All that continuous memory keeps, as readable text. A run is kept as if it had been interrupted.
std::string write_state(Calculator calculator);

struct ReadState {
    std::optional<Calculator> calculator;
    /// Why there is none: the text is damaged, cut short or from a later version.
    Diagnostic fault;
};

/// True if `text` starts as a memory file does.
bool is_state_text(std::string_view text);

ReadState read_state(std::string_view text);

}  // namespace hp32
