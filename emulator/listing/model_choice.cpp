#include "emulator/listing/model_choice.h"

#include <fmt/format.h>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/syntax/claims.h"

namespace hp32 {

namespace {

bool gives_checksum(const Routine& routine, const Model& model, std::uint16_t checksum) {
    const Checksum own = checksum_of(routine.lines, model);
    return own.standing != Standing::absent && own.value == checksum;
}

}  // namespace

std::optional<Model> model_of_claims(const Listing& listing) {
    Claims claims = published_claims(listing);
    for (const Claim& printed : listing.printed_claims) {
        Claim& claim = claims.at(printed.label);
        if (!claim.checksum) claim.checksum = printed.checksum;
    }
    int lead_of_32s = 0;
    bool has_checksum = false;
    for (const Routine& routine : routines_of(listing.lines)) {
        const std::optional<std::uint16_t> checksum = claims.at(routine.label).checksum;
        if (!checksum) continue;
        has_checksum = true;
        if (gives_checksum(routine, model_32s, *checksum)) ++lead_of_32s;
        if (gives_checksum(routine, model_32sii, *checksum)) --lead_of_32s;
    }
    if (lead_of_32s != 0) return lead_of_32s > 0 ? model_32s : model_32sii;
    const bool is_for_32s =
        has_checksum && listing.speaks_of_32s && measure_fit(listing, model_32s).can_be_keyed();
    return is_for_32s ? std::optional{model_32s} : std::nullopt;
}

ModelChoice choose_model(const Listing& listing, const std::optional<Model>& asked) {
    if (asked) return {*asked};
    if (listing.model) return {*listing.model};
    if (is_for_33s(listing)) return {model_33s, "the program has functions that an HP-32SII lacks"};
    if (listing.saved) return {model_expanded, "a DM32 has more room than an HP-32SII"};
    const std::optional<Model> author = model_of_claims(listing);
    if (author && measure_fit(listing, *author).can_run()) return {*author};
    Fit fit = measure_fit(listing, model_32sii);
    fit.scratch = 0;
    if (fit.can_run()) return {model_32sii};
    return {model_expanded,
            fmt::format("the program and its variables take {} bytes, and an HP-32SII has {}",
                        bytes_text(fit.needed()), model_32sii.memory / 2)};
}

}  // namespace hp32
