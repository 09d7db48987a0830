#pragma once

#include <array>
#include <cstdint>

#include "emulator/number/format.h"
#include "emulator/number/search/assessment.h"

namespace hp32::numerical {

/// Integrates. It never calls the function: it names an x and is then told f(x).
///
/// It crosses the range from left to right in panels. The first is the whole range. A panel that
/// is not good enough is tried again narrower, and after good ones they widen.
class Integrator {
  public:
    /// No integral takes more values than this.
    static constexpr std::uint32_t max_samples = 135'000;

    /// Why the result is not to be taken as it stands. A later one outranks an earlier one, and the
    /// numbers are saved in memory files.
    enum class Flaw : std::uint8_t {
        none = 0,
        /// The samples were all zero, or all nearly the same, so they say nothing about peaks.
        level = 1,
        /// The samples ran out.
        unsettled = 2,
        /// f went beyond the calculator's range.
        clamped = 3,
        diverges = 4,
    };

    Integrator() = default;
    /// `accuracy` says how uncertain each sample is. Equal limits are finished at once.
    Integrator(Number lower, Number upper, DisplayFormat accuracy);

    [[nodiscard]] Number next_x() const;
    /// True for a sample that only checks the others, and adds nothing to the area.
    [[nodiscard]] bool is_probing() const { return !Panel::is_node(slot_) || is_locating_; }
    /// True if an error in f is no reason to stop: at a probe, or at a few lone points after the
    /// first.
    [[nodiscard]] bool can_do_without() const;
    void accept(Reading reading);
    [[nodiscard]] bool finished() const { return is_finished_; }

    [[nodiscard]] Outcome integral() const;
    [[nodiscard]] Number uncertainty() const;
    [[nodiscard]] Flaw flaw() const { return flaw_; }
    [[nodiscard]] Number lower() const { return lower_; }
    [[nodiscard]] Number upper() const { return upper_; }

    /// Calls `visit(name, member)` for the whole state.
    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("lower", lower_);
        visit("upper", upper_);
        visit("notation", accuracy_.notation);
        visit("places", accuracy_.places);
        visit("finished", is_finished_);
        visit("locating", is_locating_);
        visit("errors", errors_);
        visit("flaw", flaw_);
        visit("slot", slot_);
        visit("streak", streak_);
        visit("witnesses", witness_count_);
        visit("samples", samples_);
        visit("panel", panel_);
        visit("witness", witnesses_);
        visit("reached", reached_);
        visit("reached-open", is_open_behind_);
        visit("stop", stop_);
        visit("visible", visible_);
        visit("area", area_);
        visit("error", error_);
        visit("size", size_);
        visit("band", band_);
        visit("tolerance", tolerance_);
    }

  private:
    [[nodiscard]] Number low() const { return std::min(lower_, upper_); }
    [[nodiscard]] Number high() const { return std::max(lower_, upper_); }
    [[nodiscard]] Extended range() const { return distance_from(low(), high()); }
    [[nodiscard]] std::span<const Sample> witnesses() const;
    [[nodiscard]] Extended resolution() const;
    [[nodiscard]] Extended scanning_width() const;
    [[nodiscard]] Extended level_width() const;
    [[nodiscard]] bool is_on_level(const Assessment& assessment) const;

    void start_panel(Reading at_start, Extended width);
    void lay_panel(Number from, Number to);
    void stop_at(Number x);
    [[nodiscard]] bool move_to_next_slot();
    void finish_panel();
    [[nodiscard]] bool is_good(const Assessment& assessment) const;
    [[nodiscard]] bool settle_at_open_end(Assessment& assessment);
    void keep_panel(const Assessment& assessment);
    void retry_panel(const Assessment& assessment);
    void close_in_on(std::size_t summit);
    void keep_odd_samples();
    void add_witness(Sample sample);
    void note(Flaw flaw) { flaw_ = std::max(flaw_, flaw); }

    Number lower_{};
    Number upper_{};
    DisplayFormat accuracy_{};
    bool is_finished_ = true;
    /// The panels are closing in on a summit of |f|, and are not kept.
    bool is_locating_ = false;
    /// The errors at nodes since a stop was last passed.
    std::uint8_t errors_ = 0;
    Flaw flaw_ = Flaw::none;
    /// The slot being sampled. One past the last stands for x = 0, which the first panel checks.
    std::uint8_t slot_ = 0;
    /// How many panels in a row were kept or, if negative, were not.
    std::int8_t streak_ = 0;
    std::uint8_t witness_count_ = 0;
    std::uint32_t samples_ = 0;
    Panel panel_{};
    /// Odd samples from panels that were not kept, so that narrower ones cannot lose what they saw.
    std::array<Sample, 6> witnesses_{};
    /// How far the kept panels go, and whether that is a stop.
    Number reached_{};
    bool is_open_behind_ = true;
    /// The next point that is treated like a limit, as f may be singular there: zero, a summit, a
    /// point where f is undefined, or else the upper end.
    Number stop_{};
    /// The longest stretch over which f has been seen to be non-zero.
    Extended visible_{};
    /// The sums over the panels that were kept.
    Extended area_{};
    Extended error_{};
    Extended size_{};
    Extended band_{};
    /// The error that the whole range is known to allow.
    Extended tolerance_{};
};

}  // namespace hp32::numerical
