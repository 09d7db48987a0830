#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/machine/model.h"

namespace hp32 {

enum class Severity : std::uint8_t { note, warning, error };

/// What a diagnostic is about, for front ends that treat some of them apart.
enum class DiagnosticKind : std::uint8_t {
    other,
    /// The text holds nothing that was meant as a program.
    no_program,
    /// The text holds several versions of a program.
    versions,
    /// The model lacks a line, or the room.
    misfit,
    /// The line numbers do not count up.
    numbering,
    /// Why the loader took this model, which is beside the point if the listing goes into another.
    model_choice,
};

/// What would cure an error. The message does not say it: each front end has its own words.
enum class Remedy : std::uint8_t { none, choose_version, use_model, renumber };

/// Something to tell the reader of a listing.
struct Diagnostic {
    Severity severity = Severity::error;
    /// The row of the text, from 1; zero if it concerns the whole.
    std::size_t row = 0;
    /// The program line (`D09`), if there is one.
    std::string line{};
    /// Holds no control characters.
    std::string message{};
    DiagnosticKind kind = DiagnosticKind::other;
    Remedy remedy = Remedy::none;
    /// One of `models` for `Remedy::use_model`, and otherwise null.
    const Model* model = nullptr;
};

/// `note`, `warning` or `error`.
std::string_view severity_name(Severity severity);

bool has_error(const std::vector<Diagnostic>& diagnostics);

/// Sorts by row, and past a hundred of one severity says only how many more there are.
void tidy(std::vector<Diagnostic>& diagnostics);

}  // namespace hp32
