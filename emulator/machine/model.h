#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "emulator/text/text.h"

namespace hp32 {

/// An amount of memory. Lines cost 1.5 bytes, so it is counted in halves.
using HalfBytes = std::int32_t;

/// The real calculators. This is a ranking: each has every instruction of those before it.
enum class Family : std::uint8_t { hp32s, hp32sii, hp33s };

/// What things take in memory.
struct Costs {
    /// An instruction, and on the 32S and 32SII an equation's token too.
    HalfBytes line;
    /// The line of a number that is not a short integer.
    HalfBytes long_number;
    /// A variable or a sum that is not zero.
    HalfBytes variable;
    HalfBytes solve_scratch;
    HalfBytes integral_scratch;
};

inline constexpr Costs costs_32s{3, 19, 16, 67, 280};
inline constexpr Costs costs_33s{6, 30, 0, 0, 0};

/// Everything else in which the models differ. What a model leaves out is as on the 32SII.
struct Model {
    /// As options, listings and JSON write it.
    std::string_view name;
    std::string_view title;
    Family family = Family::hp32sii;
    HalfBytes memory = 2 * 384;
    std::size_t max_lines = 256;
    /// The largest integer whose line costs no more than an instruction; -1 if none does.
    int largest_short_integer = 254;
    /// The highest register that (i) reaches.
    int last_indirect = 33;
    int last_flag = 11;
    int return_levels = 7;
    Costs costs = costs_32s;

    [[nodiscard]] constexpr bool has_equations() const { return family >= Family::hp32sii; }
    [[nodiscard]] constexpr bool has_fractions() const { return family >= Family::hp32sii; }

    friend constexpr bool operator==(const Model& left, const Model& right) {
        return left.name == right.name;
    }
};

inline constexpr Model model_32s{.name = "32s",
                                 .title = "HP-32S",
                                 .family = Family::hp32s,
                                 .memory = 2 * 390,
                                 .max_lines = 260,
                                 .largest_short_integer = 99,
                                 .last_indirect = 26,
                                 .last_flag = 6};
inline constexpr Model model_32sii{.name = "32sii", .title = "HP-32SII"};
/// Its memory holds 10,000 long numbers beside every variable and the scratch of ∫.
inline constexpr Model model_expanded{.name = "expanded",
                                      .title = "HP-32SII expanded",
                                      .memory = 2 * 96'000,
                                      .max_lines = 10'000,
                                      .return_levels = 15};
/// It holds as many lines as four digits can number.
inline constexpr Model model_33s{.name = "33s",
                                 .title = "HP 33s",
                                 .family = Family::hp33s,
                                 .memory = 2 * 31'277,
                                 .max_lines = 9'999,
                                 .largest_short_integer = -1,
                                 .costs = costs_33s};

/// The order is only that in which they are shown.
inline constexpr std::array models{model_32s, model_32sii, model_expanded, model_33s};

/// The next model that holds more and gives every program of this one the same meaning, or null.
/// The 33s is not one of these, since it reads some equations otherwise.
constexpr const Model* roomier_model(const Model& model) {
    if (model == model_32s) return &model_32sii;
    return model == model_32sii ? &model_expanded : nullptr;
}

/// `32sii` for `HP-32SII` or `hp 32sii`, as `find_model` takes it.
inline std::string plain_model_name(std::string_view written) {
    if (take_prefix(written, "HP")) {
        take_prefix(written, "-");
        written = trim_start(written);
    }
    std::string name{written};
    for (char& c : name) c = ascii::lower(c);
    return name;
}

/// The model with this exact name, or null.
constexpr const Model* find_model(std::string_view name) {
    for (const Model& model : models) {
        if (model.name == name) return &model;
    }
    return nullptr;
}

}  // namespace hp32
