#pragma once

#include <array>
#include <cstdint>

#include "emulator/number/search/inspection.h"

namespace hp32::numerical {

/// The stretch between SOLVE's two guesses.
struct Guesses {
    Number low{};
    Number high{};

    /// How far x lies outside the stretch.
    [[nodiscard]] Extended distance_to(Number x) const;
    /// The size of the greater guess, or one if both are zero.
    [[nodiscard]] Number size() const;
    /// The length of the stretch, or of the nudge that parts equal guesses.
    [[nodiscard]] Extended span() const;
    /// The size of x that counts as ordinary near zero.
    [[nodiscard]] Number unit() const { return std::min(size(), one); }

    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("low", low);
        visit("high", high);
    }
};

/// Walks away from both guesses in growing steps: first between them, and then outside. Whatever
/// may hide a root is handed to an inspection, so roots come to light nearest first.
class Survey {
  public:
    Survey() = default;
    /// It goes no further than `limit` outside the guesses.
    Survey(Guesses guesses, Extended limit);

    /// Chooses the next x. Gives none when the survey is over.
    std::optional<Number> advance();
    /// Takes f at x, and starts `inspection` if there is something to look at. True if it did.
    bool accept(Number x, Reading reading, Inspection& inspection);
    /// Brings the limit in to a root that has been found.
    void limit_to(Number root) { limit_ = guesses_.distance_to(root); }
    /// Valleys that stay above this are of no interest.
    void set_floor(Number floor) { floor_ = floor; }

    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("guesses", guesses_);
        visit("front", fronts_);
        visit("outside", is_outside_);
        visit("at-low", is_at_low_);
        visit("floor", floor_);
        visit("stride", first_stride_);
        visit("limit", limit_);
    }

  private:
    /// The walk from one guess. It starts a step behind, so that it sees a valley at the guess.
    struct Front {
        Sample last{};
        Sample before{};
        std::uint16_t steps = 0;
        /// How many of the last two samples, in a row, have non-zero values of one sign.
        std::uint8_t known = 0;
        bool is_undefined = false;
        /// Slight turns of f far from the guesses, which show that rounding errors are taking over.
        std::uint8_t wobbles = 0;

        template <class Visit>
        void for_each_member(Visit&& visit) {
            visit("last", last);
            visit("before", before);
            visit("steps", steps);
            visit("known", known);
            visit("undefined", is_undefined);
            visit("wobbles", wobbles);
        }
    };

    [[nodiscard]] Number origin(bool low) const { return low ? guesses_.low : guesses_.high; }
    [[nodiscard]] double heading(bool low) const { return low == is_outside_ ? -1 : 1; }
    [[nodiscard]] Extended walked(bool low) const;
    [[nodiscard]] Extended reach() const;
    [[nodiscard]] bool is_open(bool low) const;
    [[nodiscard]] Number next_place(bool low) const;
    bool inspect(const Front& front, Number x, Reading reading, Inspection& inspection) const;
    [[nodiscard]] bool is_wobble(const Front& front, Sample sample) const;

    Guesses guesses_{};
    /// From the high guess, and from the low one.
    std::array<Front, 2> fronts_{};
    bool is_outside_ = false;
    bool is_at_low_ = false;
    Number floor_ = largest_number;
    Extended first_stride_{};
    Extended limit_{};
};

}  // namespace hp32::numerical
