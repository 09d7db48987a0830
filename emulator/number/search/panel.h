#pragma once

#include <array>
#include <cstdint>

#include "emulator/number/search/sample.h"

namespace hp32::numerical {

/// A piece of an integral's range, with its samples.
///
/// The slots run from left to right: probes, the nodes of Gauss's rule, and probes again. The area
/// comes from the nodes, and the probes show whether anything hides between them and the ends. An
/// open end, such as a limit, is not sampled, but has probes ever nearer to it. Any other end has
/// one probe, at the end itself.
struct Panel {
    static constexpr std::size_t nodes = 21;
    static constexpr std::size_t probes = 4;
    static constexpr std::size_t slots = nodes + 2 * probes;
    static constexpr std::size_t centre = slots / 2;

    enum class Side : std::uint8_t { left, right };

    Number from{};
    Number to{};
    bool is_open_left = false;
    bool is_open_right = false;
    /// A bit for each slot that has a value.
    std::uint32_t filled = 0;
    std::array<Number, slots> values{};
    Extended width{};

    /// The slot that is `index` places in from an end.
    static constexpr std::size_t slot_from(Side side, std::size_t index) {
        return side == Side::left ? index : slots - 1 - index;
    }
    static constexpr bool is_node(std::size_t slot) {
        return slot >= probes && slot < slots - probes;
    }
    [[nodiscard]] Number end(Side side) const { return side == Side::left ? from : to; }
    [[nodiscard]] bool is_open(Side side) const {
        return side == Side::left ? is_open_left : is_open_right;
    }
    [[nodiscard]] bool has(std::size_t slot) const { return (filled >> slot & 1) != 0; }
    /// True if the slot is used and has no value yet.
    [[nodiscard]] bool wants(std::size_t slot) const;
    void fill(std::size_t slot, Number value);
    [[nodiscard]] Reading reading(std::size_t slot) const {
        return has(slot) ? Reading{values[slot]} : std::nullopt;
    }
    /// The slot nearest an end that has a value.
    [[nodiscard]] std::size_t outermost(Side side) const;

    /// How far the slot that is `index` places in from an end lies from it, as a share of the
    /// width.
    [[nodiscard]] double inset(Side side, std::size_t index) const;
    [[nodiscard]] Number x_of(std::size_t slot) const;

    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("from", from);
        visit("to", to);
        visit("open-left", is_open_left);
        visit("open-right", is_open_right);
        visit("filled", filled);
        visit("value", values);
        visit("width", width);
    }
};

inline constexpr std::array both_sides{Panel::Side::left, Panel::Side::right};

}  // namespace hp32::numerical
