#pragma once

#include <cstdint>
#include <string_view>

#include "emulator/number/number.h"

namespace hp32 {

/// How an instruction ended, and so why a run stopped. This is a ranking by how far the line got:
/// on to the next, done but halted, waiting for a value, or refused.
enum class Status : std::uint8_t {
    ok,
    /// A test was false. A run skips a line and goes on.
    skip,

    // The line was done, and the machine halts.
    finished,
    stopped,
    paused,
    viewing,
    overflow,
    /// A key started a run.
    started,
    /// SOLVE, ∫ or an assignment that was started from the keyboard has its answer.
    answered,
    no_root,

    // The line was not done, and the pointer stays on it.
    prompting,
    divide_by_zero,
    sqrt_of_negative,
    log_of_zero,
    log_of_negative,
    invalid_data,
    invalid_power,
    invalid_factorial,
    invalid_index,
    invalid_equation,
    invalid_variable,
    statistics_error,
    no_statistics,
    nonexistent,
    duplicate_label,
    call_overflow,
    memory_full,
    select_function,
    solve_in_solve,
    integral_in_solve,
    integral_in_integral,
    solve_in_integral,
    solve_active,
    integral_active,
};

constexpr bool is_error(Status status) { return status > Status::prompting; }
constexpr bool line_was_done(Status status) { return status < Status::prompting; }

/// Requires `is_failure(error)`.
Status status_of(MathError error);

/// The calculator's own text for an error, an overflow or a failed SOLVE; otherwise empty.
std::string_view message_of(Status status);

}  // namespace hp32
