#pragma once

#include <chrono>

namespace hp32 {

template <class Work>
double microseconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}
        .count();
}

/// Prints the tables for the controller.
void time_controller();
/// Prints the table for the page reader.
void time_reader();

}  // namespace hp32
