#pragma once

#include <string>
#include <vector>

#include "emulator/checker/profile.h"
#include "emulator/views/json.h"

namespace hp32 {

inline constexpr int hottest = 4;

/// How much of a run one line or one label took.
struct ProfileRow {
    /// `M04`, or for a label `M`; `-` stands for the lines before the first label.
    std::string name;
    /// The instruction; empty for a label.
    std::string text{};
    Steps count = 0;
    /// Of all the lines that ran, from 0 to 1.
    double share = 0;
    /// Zero if it never ran, and otherwise from 1 up to `hottest`, which the busiest has.
    int heat = 0;
};

struct ProfileReport {
    /// One for each line, so that the row for an address is `lines[address - 1]`.
    std::vector<ProfileRow> lines;
    std::vector<ProfileRow> labels;
    Model model = model_32sii;
    Peak peak;
    int deepest = 0;
    double seconds = 0;
};

/// What a calculator from `profiling` has counted so far.
ProfileReport profile_report(const Calculator& calculator);

/// A sentence each on the peak memory, the deepest return and the real calculator's time.
std::vector<std::string> profile_remarks(const ProfileReport& report);

/// The listing with its counts, then the labels, then the remarks.
std::string profile_text(const ProfileReport& report);

Json profile_json(const ProfileReport& report);

}  // namespace hp32
