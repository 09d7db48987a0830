#pragma once

#include <optional>
#include <string>

#include "emulator/listing/listing.h"

namespace hp32 {

struct ModelChoice {
    Model model = model_32sii;
    /// Why, if nobody named the model and a reader would not expect it; otherwise empty.
    std::string reason{};
};

/// The model that a listing is for: the one `asked` for, or the one that it declares, or the 33s if
/// it has that one's functions, or the one that its published checksums fit, or else a 32SII if
/// that has the room.
ModelChoice choose_model(const Listing& listing, const std::optional<Model>& asked);

/// The calculator that the published or printed checksums are for, if they tell.
std::optional<Model> model_of_claims(const Listing& listing);

}  // namespace hp32
