#include "emulator/number/search/integrator.h"

#include <algorithm>

#include "emulator/number/search/singularity.h"

namespace hp32::numerical {
namespace {

constexpr std::size_t zero_slot = Panel::slots;
/// After this many samples, the rest of the range is crossed in even panels that are all kept.
constexpr std::uint32_t max_careful_samples = 100'000;
/// So many even panels put samples near enough to see a bell of a millionth of the range.
constexpr double even_panels = 1280;
/// No panel spans fewer numbers than about this.
constexpr double least_numbers = 256;
/// Each panel may use this share of the error that the whole range allows, besides its own.
constexpr double shared_tolerance = 1.0 / 32;

bool has_zero_between(Number low, Number high) { return low.is_negative() && high > Number{}; }

}  // namespace

Integrator::Integrator(Number lower, Number upper, DisplayFormat accuracy)
    : lower_{lower}, upper_{upper}, accuracy_{accuracy}, is_finished_{lower == upper} {
    if (is_finished_) return;
    flaw_ = Flaw::level;
    reached_ = low();
    stop_ = high();
    lay_panel(low(), high());
}

std::span<const Sample> Integrator::witnesses() const {
    return {witnesses_.data(), std::min<std::size_t>(witness_count_, witnesses_.size())};
}

/// The width below which a panel is not narrowed. Numbers never run out towards zero, so there it
/// is set far below any scale of interest.
Extended Integrator::resolution() const {
    const Extended digits =
        least_numbers * last_digit_of(std::max(size_of(panel_.from), size_of(panel_.to)));
    if (!panel_.from.is_zero() && !panel_.to.is_zero()) return digits;
    return std::max(1e-60 * std::min<Extended>(range(), 1), 1e15 * Extended{number_at(1)});
}

/// Where f is zero, as it is when it underflows, it gives no hint of a peak. Panels of this width
/// would see one of a millionth of the range, or one far narrower than those already seen.
Extended Integrator::scanning_width() const {
    return std::max(range() / even_panels, 0.4 * visible_);
}

/// A level other than zero hides a peak's sides in its last digits, and no even scan could afford
/// to find that. So it is scanned where people put peaks, near a limit or zero: panels of this
/// width have samples no further apart than a fortieth of the distance from there.
Extended Integrator::level_width() const {
    const Extended distance = std::min(
        {distance_from(low(), reached_), distance_from(reached_, high()), abs(Extended{reached_})});
    const Extended last_digit = last_digit_of(std::max(size_of(lower_), size_of(upper_)));
    return std::max({0.25 * distance, 1e-6 * range(), 4 * least_numbers * last_digit});
}

/// True while f has been level throughout, at a value other than zero.
bool Integrator::is_on_level(const Assessment& assessment) const {
    return flaw_ == Flaw::level && assessment.size != 0;
}

void Integrator::lay_panel(Number from, Number to) {
    panel_ = {.from = from,
              .to = to,
              .is_open_left = from == reached_ && is_open_behind_,
              .is_open_right = to == stop_,
              .width = distance_from(from, to)};
    slot_ = Panel::centre;
}

/// Lays the next panel that may be kept. `at_start` is f where it starts, if that is known.
void Integrator::start_panel(Reading at_start, Extended width) {
    if (samples_ >= max_careful_samples) width = range() / even_panels;
    if (has_zero_between(reached_, stop_)) stop_ = {};
    const Number to = std::max((Extended{reached_} + width).number(), stepped(reached_, 32));
    lay_panel(reached_, distance_from(to, stop_) <= 0.25 * width ? stop_ : to);
    if (at_start && !panel_.is_open_left) panel_.fill(0, *at_start);
}

void Integrator::stop_at(Number x) {
    is_locating_ = false;
    if (reached_ < x) stop_ = x;
    start_panel(std::nullopt, distance_from(reached_, stop_));
}

Number Integrator::next_x() const { return slot_ < zero_slot ? panel_.x_of(slot_) : Number{}; }

bool Integrator::can_do_without() const {
    constexpr int max_errors = 4;
    return is_probing() || (samples_ > 0 && errors_ < max_errors);
}

void Integrator::accept(Reading reading) {
    if (is_finished_) return;
    if (++samples_ >= max_samples) {
        is_finished_ = true;
        error_ = Extended{largest_number};
        return note(Flaw::unsettled);
    }
    const bool is_at_closed_end = slot_ == Panel::slots - 1 && !panel_.is_open_right;
    if (!reading && (Panel::is_node(slot_) || is_at_closed_end)) {
        if (!is_probing()) ++errors_;
        return stop_at(next_x());
    }
    if (reading && slot_ < zero_slot) panel_.fill(slot_, *reading);
    if (reading && slot_ >= zero_slot) add_witness({{}, *reading});
    if (!move_to_next_slot()) finish_panel();
}

/// The centre comes first, as on the calculator, and then the rest from the left.
bool Integrator::move_to_next_slot() {
    if (slot_ >= zero_slot) return false;
    slot_ = slot_ == Panel::centre ? 0 : static_cast<std::uint8_t>(slot_ + 1);
    while (slot_ < zero_slot && !panel_.wants(slot_)) ++slot_;
    return slot_ < zero_slot || has_zero_between(panel_.from, panel_.to);
}

void Integrator::finish_panel() {
    if (is_locating_) {
        const std::optional<std::size_t> summit = summit_of(panel_);
        const bool has_room = numbers_apart(panel_.from, panel_.to) > 12;
        return summit && has_room ? close_in_on(*summit)
                                  : stop_at(panel_.x_of(summit.value_or(Panel::centre)));
    }
    Assessment assessment = assess(panel_, witnesses(), accuracy_);
    visible_ = std::max(visible_, assessment.visible);
    if (flaw_ == Flaw::level && !assessment.is_level) flaw_ = Flaw::none;
    if (is_on_level(assessment) && panel_.width > 1.3 * level_width()) {
        keep_odd_samples();
        return start_panel(panel_.reading(0), level_width());
    }
    if (is_good(assessment) || settle_at_open_end(assessment)) return keep_panel(assessment);
    const bool has_samples_left =
        samples_ < max_careful_samples || panel_.width > 2 * range() / even_panels;
    if (has_samples_left && panel_.width > resolution()) return retry_panel(assessment);
    if (!has_samples_left || assessment.has_spike) note(Flaw::unsettled);
    assessment.error += assessment.size;
    keep_panel(assessment);
}

bool Integrator::is_good(const Assessment& assessment) const {
    if (assessment.has_faint_part && panel_.width > 1.3 * scanning_width()) return false;
    if (assessment.is_noise) return true;
    if (assessment.has_spike) return false;
    // A slight roughness may be the skirt of a narrow peak, whose area is greater in proportion to
    // the panel's width. This covers peaks down to a millionth of the range.
    const Extended caution =
        assessment.is_rough ? std::max<Extended>(1, 3e4 * panel_.width / range()) : 1;
    return caution * assessment.error <= assessment.tolerance + shared_tolerance * tolerance_;
}

/// Finishes a panel that has come as near to an open end as is of use, because the digits of x or
/// those of f are running out.
bool Integrator::settle_at_open_end(Assessment& assessment) {
    for (const Panel::Side side : both_sides) {
        if (!panel_.is_open(side)) continue;
        const auto fails_at = [&](std::size_t probe, double share) {
            return !panel_.has(Panel::slot_from(side, probe)) && panel_.width <= share * range();
        };
        // 1/(1-COS(X)) divides by zero well before 0. If its divergence is not clear by then, the
        // panel must first be so narrow that little depends on it.
        const bool fails_near = fails_at(Panel::probes - 1, 0.03);
        const bool fails_nearer = fails_at(Panel::probes - 2, 1e-4);
        const bool is_narrow =
            panel_.width <= (panel_.end(side).is_zero() ? 1 : 1e4) * resolution();
        if (!fails_near && !fails_nearer && !is_narrow) continue;
        const std::optional<SingularArea> singular = area_beside_singularity(panel_, side);
        if (singular && (fails_nearer || is_narrow || singular->diverges)) {
            if (singular->diverges) note(Flaw::diverges);
            assessment.area = singular->area;
            assessment.error = singular->error;
            return true;
        }
        if (fails_nearer) {
            assessment.error += assessment.size;
            return true;
        }
    }
    return false;
}

void Integrator::keep_panel(const Assessment& assessment) {
    area_ += assessment.area;
    error_ += (assessment.is_noise ? 2 : 1) * assessment.error + 0.5 * assessment.rounding;
    size_ += assessment.size;
    band_ += assessment.band;
    tolerance_ += assessment.tolerance;
    if (assessment.is_clamped) note(Flaw::clamped);
    reached_ = panel_.to;
    is_finished_ = reached_ >= high();
    if (is_finished_) return;
    is_open_behind_ = panel_.is_open_right;
    if (is_open_behind_) {
        stop_ = high();
        errors_ = 0;
    }
    const auto ahead =
        std::remove_if(witnesses_.begin(), witnesses_.begin() + std::ssize(witnesses()),
                       [&](Sample witness) { return witness.x <= panel_.to; });
    witness_count_ = static_cast<std::uint8_t>(ahead - witnesses_.begin());

    streak_ = static_cast<std::int8_t>(std::clamp(streak_ + 1, 1, 100));
    const bool was_easy =
        assessment.is_noise || assessment.error <= 1e-3 * (assessment.tolerance + tolerance_);
    const double growth = streak_ == 1 ? 1 : was_easy ? 3 : 1.4;

    Extended width = assessment.size == 0 ? scanning_width() : growth * panel_.width;
    if (assessment.has_faint_part) width = std::min(width, scanning_width());
    if (is_on_level(assessment)) width = level_width();
    // Past a stop the panels narrow afresh, so that a singularity is seen from the right distance.
    if (is_open_behind_) width = range();
    start_panel(panel_.reading(Panel::slots - 1), width);
}

void Integrator::retry_panel(const Assessment& assessment) {
    tolerance_ = std::max(tolerance_, assessment.sure_tolerance);
    keep_odd_samples();
    const bool is_narrow = panel_.width <= 1e6 * resolution() && !panel_.from.is_zero() &&
                           !panel_.to.is_zero() && samples_ < max_careful_samples;
    const std::optional<std::size_t> summit = is_narrow ? summit_of(panel_) : std::nullopt;
    if (summit) return close_in_on(*summit);
    if (has_zero_between(panel_.from, panel_.to)) return stop_at({});
    if (assessment.error == 0) return start_panel(panel_.reading(0), scanning_width());
    streak_ = static_cast<std::int8_t>(std::clamp(streak_ - 1, -100, -1));
    const double shrinkage = streak_ >= -2 ? 2 : streak_ >= -6 ? 4 : 16;
    start_panel(panel_.reading(0), std::max(panel_.width / shrinkage, 0.5 * resolution()));
}

/// Lays a panel between the samples either side of a summit, which may be a singularity.
void Integrator::close_in_on(std::size_t summit) {
    const Number top = panel_.x_of(summit);
    const Number from = summit == Panel::probes ? panel_.from : panel_.x_of(summit - 1);
    const Number to = Panel::is_node(summit + 1) ? panel_.x_of(summit + 1) : panel_.to;
    is_locating_ = true;
    lay_panel(std::min(from, stepped(top, -1)), std::max(to, stepped(top, 1)));
}

void Integrator::keep_odd_samples() {
    for (const std::optional<Sample> odd : oddest_samples(panel_, witnesses())) {
        if (odd) add_witness(*odd);
    }
}

/// With no room, the nearest gives way, as the coming panels will see most of its neighbourhood.
void Integrator::add_witness(Sample sample) {
    if (witness_count_ < witnesses_.size()) {
        witnesses_[witness_count_++] = sample;
    } else {
        *std::ranges::min_element(witnesses_, {}, &Sample::x) = sample;
    }
}

Outcome Integrator::integral() const {
    // What is left when the parts cancel to their last digit is only rounding.
    if (abs(area_) <= 1e-12 * size_) return {};
    return (upper_ < lower_ ? -area_ : area_).outcome();
}

Number Integrator::uncertainty() const {
    if (flaw_ >= Flaw::clamped) return largest_number;
    const Extended doubt = error_ <= band_ ? band_ : band_ + error_;
    // The answer's own rounding to 12 digits can exceed the band when every digit is asked for.
    return std::max(abs(doubt), last_digit_of(integral().value)).number();
}

}  // namespace hp32::numerical
