#include "emulator/machine/status.h"

namespace hp32 {

Status status_of(MathError error) {
    switch (error) {
        case MathError::divide_by_zero: return Status::divide_by_zero;
        case MathError::sqrt_of_negative: return Status::sqrt_of_negative;
        case MathError::log_of_zero: return Status::log_of_zero;
        case MathError::log_of_negative: return Status::log_of_negative;
        case MathError::invalid_power: return Status::invalid_power;
        case MathError::invalid_factorial: return Status::invalid_factorial;
        case MathError::statistics: return Status::statistics_error;
        default: return Status::invalid_data;
    }
}

std::string_view message_of(Status status) {
    switch (status) {
        case Status::overflow: return "OVERFLOW";
        case Status::no_root: return "NO ROOT FND";
        case Status::divide_by_zero: return "DIVIDE BY 0";
        case Status::sqrt_of_negative: return "SQRT(NEG)";
        case Status::log_of_zero: return "LOG(0)";
        case Status::log_of_negative: return "LOG(NEG)";
        case Status::invalid_data: return "INVALID DATA";
        case Status::invalid_power: return "INVALID yˣ";
        case Status::invalid_factorial: return "INVALID x!";
        case Status::invalid_index: return "INVALID (i)";
        case Status::invalid_equation: return "INVALID EQN";
        case Status::invalid_variable: return "INVALID VAR";
        case Status::statistics_error: return "STAT ERROR";
        case Status::no_statistics: return "NO STAT DATA";
        case Status::nonexistent: return "NONEXISTENT";
        case Status::duplicate_label: return "DUPLICAT.LBL";
        case Status::call_overflow: return "XEQ OVERFLOW";
        case Status::memory_full: return "MEMORY FULL";
        case Status::select_function: return "SELECT FN";
        case Status::solve_in_solve: return "SOLVE(SOLVE)";
        case Status::integral_in_solve: return "SOLVE(∫FN)";
        case Status::integral_in_integral: return "∫(∫FN)";
        case Status::solve_in_integral: return "∫(SOLVE)";
        case Status::solve_active: return "SOLVE ACTIVE";
        case Status::integral_active: return "∫FN ACTIVE";
        default: return "";
    }
}

}  // namespace hp32
