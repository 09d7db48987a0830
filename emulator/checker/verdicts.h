#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

enum class Verdict : std::uint8_t { match, mismatch, unpublished, unknown };

std::string_view verdict_name(Verdict verdict);

/// A checksum from someone's own calculator, and how it compares with the listing's lines.
struct KeyedChecksum {
    std::uint16_t value = 0;
    Verdict verdict = Verdict::unknown;
};

struct LabelReport {
    /// Zero for the lines before the first label.
    Label label = no_label;
    std::size_t lines = 0;
    HalfBytes size = 0;
    /// Missing unless every code is known, or the published checksum bears out the likely ones.
    std::optional<std::uint16_t> checksum{};
    Claim published{};
    /// How the lines compare with the published checksum.
    Verdict verdict = Verdict::unpublished;
    /// For a match, the calculator on which they give it, which need not be the one being checked.
    const Model* published_model = nullptr;
    std::optional<KeyedChecksum> keyed{};

    [[nodiscard]] bool is_miskeyed() const { return keyed && keyed->verdict == Verdict::mismatch; }
};

/// The sizes and checksums on `model`, beside the published ones. Those are taken for the figures
/// of `usual_author` where the checksums themselves do not tell. Adds to `findings` what differs,
/// and the slips that would explain it.
std::vector<LabelReport> judge_labels(const Listing& listing, const Model& model,
                                      const Model& usual_author, std::vector<Diagnostic>& findings);

/// Compares a checksum from someone's own calculator with the listing's, and looks for the slip.
/// The listing must have the label.
KeyedChecksum judge_keying(const Listing& listing, const Model& model, Label label,
                           std::uint16_t checksum, std::vector<Diagnostic>& findings);

/// The same for the equation list, in which each entry counts as a label of one line.
std::vector<LabelReport> judge_equations(const Listing& listing, const Model& model,
                                         std::vector<Diagnostic>& findings);
/// `index` counts from 0.
KeyedChecksum judge_keyed_equation(const Listing& listing, const Model& model, std::size_t index,
                                   std::uint16_t checksum, std::vector<Diagnostic>& findings);

}  // namespace hp32
