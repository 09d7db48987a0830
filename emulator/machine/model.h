#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hp32 {

/// An amount of memory. Lines cost 1.5 bytes, so it is counted in halves.
using HalfBytes = std::int32_t;

/// The two real calculators. Each has its own keyboard, instruction set and codes.
enum class Family : std::uint8_t { hp32s, hp32sii };

/// Everything else in which the models differ.
struct Model {
    /// As options, listings and JSON write it.
    std::string_view name;
    std::string_view title;
    Family family;
    HalfBytes memory;
    std::size_t max_lines;
    /// The largest integer whose line costs 1.5 bytes.
    int largest_short_integer;
    /// The highest register that (i) reaches.
    int last_indirect;
    int last_flag;
    int return_levels;

    friend constexpr bool operator==(const Model& left, const Model& right) {
        return left.name == right.name;
    }
};

inline constexpr Model model_32s{"32s", "HP-32S", Family::hp32s, 2 * 390, 260, 99, 26, 6, 7};
inline constexpr Model model_32sii{"32sii", "HP-32SII", Family::hp32sii, 2 * 384, 256, 254, 33,
                                   11,      7};
/// Its memory holds 10,000 long numbers beside every variable and the scratch of ∫.
inline constexpr Model model_expanded{
    "expanded", "HP-32SII expanded", Family::hp32sii, 2 * 96'000, 10'000, 254, 33, 11, 15};

inline constexpr std::array models{model_32s, model_32sii, model_expanded};

/// The model with this exact name, or null.
constexpr const Model* find_model(std::string_view name) {
    for (const Model& model : models) {
        if (model.name == name) return &model;
    }
    return nullptr;
}

}  // namespace hp32
