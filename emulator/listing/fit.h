#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

/// The memory that a program needs on one model.
struct Fit {
    Model model = model_32sii;
    /// The lines and the equation list.
    HalfBytes program = 0;
    /// The variables that it stores by name, and the sums if it uses Σ+.
    HalfBytes variables = 0;
    /// What SOLVE or ∫ takes while it runs.
    HalfBytes scratch = 0;
    std::size_t lines = 0;
    /// The indexes of the lines that the model does not have, or would give another value.
    std::vector<std::size_t> lacking{};
    bool lacks_equation_list = false;
    /// It stores through (i), so it may use more variables than are counted.
    bool stores_indirectly = false;

    [[nodiscard]] bool has_every_line() const { return lacking.empty() && !lacks_equation_list; }
    [[nodiscard]] bool can_be_keyed() const {
        return has_every_line() && program <= model.memory && lines <= model.max_lines;
    }
    [[nodiscard]] HalfBytes needed() const { return program + variables + scratch; }
    [[nodiscard]] bool can_run() const { return can_be_keyed() && needed() <= model.memory; }
};

bool has_33s_function(std::string_view equation);

/// True if the listing names the 33s, or names no model and has one of the 33s's own functions.
bool is_for_33s(const Listing& listing);

Fit measure_fit(const Listing& listing, const Model& model);

/// Errors that say why the program cannot be keyed into the model; none if it can. Their remedy
/// is the first model that can take it.
std::vector<Diagnostic> keying_faults(const Listing& listing, const Fit& fit);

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
