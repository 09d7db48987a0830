#pragma once

#include "emulator/number/search/panel.h"

// Near a point where f is infinite, the numbers run out before the area does. The rest is found by
// taking the area within a distance d of the point to go as a power of d.
namespace hp32::numerical {

struct SingularArea {
    Extended area{};
    Extended error{};
    bool diverges = false;
};

/// The area of a narrow panel, if f grows steadily without bound towards its end on `side`.
std::optional<SingularArea> area_beside_singularity(const Panel& panel, Panel::Side side);

/// The node where |f| is greatest, if it stands above the samples at both ends.
std::optional<std::size_t> summit_of(const Panel& panel);

}  // namespace hp32::numerical
