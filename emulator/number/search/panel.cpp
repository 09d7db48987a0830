#include "emulator/number/search/panel.h"

#include <algorithm>

#include "emulator/number/search/gauss_rule.h"

namespace hp32::numerical {
namespace {

Panel::Side side_of(std::size_t slot) {
    return slot <= Panel::centre ? Panel::Side::left : Panel::Side::right;
}

}  // namespace

bool Panel::wants(std::size_t slot) const {
    const Side side = side_of(slot);
    return !has(slot) && (is_node(slot) || is_open(side) || slot == slot_from(side, 0));
}

void Panel::fill(std::size_t slot, Number value) {
    values[slot] = value;
    filled |= std::uint32_t{1} << slot;
}

std::size_t Panel::outermost(Side side) const {
    std::size_t index = 0;
    while (index < probes && !has(slot_from(side, index))) ++index;
    return slot_from(side, index);
}

double Panel::inset(Side side, std::size_t index) const {
    // Each probe is 64 times nearer the end than the last.
    constexpr std::array<double, probes> nearness{0x1p-24, 0x1p-18, 0x1p-12, 0x1p-6};
    if (index >= probes) return gauss_rule.places[index - probes];
    return is_open(side) ? gauss_rule.places[0] * nearness[index] : 0;
}

Number Panel::x_of(std::size_t slot) const {
    const Side side = side_of(slot);
    const std::size_t index = slot_from(side, slot);
    if (index == 0 && !is_open(side)) return end(side);
    // Measuring from the nearer end keeps the digits of samples that are close to it.
    Extended distance = width * inset(side, index);
    // However vast the range, the last probe is where a function of everyday scale has its detail.
    if (index == 0) distance = std::min<Extended>(distance, 1e-3);
    const Extended x = Extended{end(side)} + (side == Side::left ? distance : -distance);
    return kept_between(x.number(), from, to);
}

}  // namespace hp32::numerical
