#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

enum class Verdict : std::uint8_t { match, mismatch, unpublished, unknown };

std::string_view verdict_name(Verdict verdict);

struct LabelReport {
    /// Zero for the lines before the first label.
    Label label = no_label;
    std::size_t lines = 0;
    HalfBytes size = 0;
    /// Missing unless every code is known, or the published checksum bears out the likely ones.
    std::optional<std::uint16_t> checksum{};
    Claim published{};
    Verdict verdict = Verdict::unpublished;
};

/// The real calculator whose codes give the most published checksums. If neither gives more,
/// it is the 32S on a page about that model, and otherwise nothing.
std::optional<Model> model_of_checksums(const Listing& listing);

/// The sizes and checksums on `model`, beside the published ones, which are those of `author`.
/// Adds to `findings` what differs, and the slips that would explain it.
std::vector<LabelReport> judge_labels(const Listing& listing, const Model& model,
                                      const Model& author, std::vector<Diagnostic>& findings);

/// Compares a checksum from someone's own calculator with the listing's, and looks for the slip.
/// The listing must have the label.
Verdict judge_keying(const Listing& listing, const Model& model, Label label,
                     std::uint16_t checksum, std::vector<Diagnostic>& findings);

}  // namespace hp32
