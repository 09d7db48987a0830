#pragma once

#include <array>
#include <span>

#include "emulator/number/format.h"
#include "emulator/number/search/panel.h"

namespace hp32::numerical {

/// What the samples of a panel say. Areas are over the whole panel.
struct Assessment {
    Extended area{};
    /// How far the area may be out, leaving aside the uncertainty of each sample.
    Extended error{};
    /// The area under |f|.
    Extended size{};
    /// The area under the samples' uncertainty, which the display format sets.
    Extended band{};
    /// The error that is good enough: the band, or less where f is itself hardly above the band.
    Extended tolerance{};
    /// The same without the two greatest samples. The whole range is sure to allow about as much.
    Extended sure_tolerance{};
    /// What moving every sample by a unit in the last digit of x could do to the area.
    Extended rounding{};
    /// The longest stretch between nodes over which every sample is non-zero.
    Extended visible{};
    /// Most nodes have one value, and none is far from it.
    bool is_level = false;
    /// Some samples are zero or all but lost beside the greatest, so that a peak could hide there.
    bool has_faint_part = false;
    /// f has reached the end of the calculator's range.
    bool is_clamped = false;
    /// The samples are not those of a smooth curve, however slightly.
    bool is_rough = false;
    /// One or two samples stand far above the rest, as on the foot of an unseen peak.
    bool has_spike = false;
    /// The roughness is the rounding errors of x or f, which a closer look would only magnify.
    bool is_noise = false;
};

/// `witnesses` are earlier samples, with which the panel must agree where it covers them.
Assessment assess(const Panel& panel, std::span<const Sample> witnesses, DisplayFormat accuracy);

/// For each half of a panel, the node that is most out of line with its neighbours. There is none
/// if the half is straight, or if one of the witnesses there is further out.
std::array<std::optional<Sample>, 2> oddest_samples(const Panel& panel,
                                                    std::span<const Sample> witnesses);

}  // namespace hp32::numerical
