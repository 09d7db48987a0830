#pragma once

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "emulator/machine/machine.h"

namespace hp32 {

/// The past of a run, as copies to replay from. No instruction needs undo code.
///
/// A `Moment` is a value with two functions: `steps_of(moment)`, and `replay(moment, steps)`, which
/// runs on to that count unattended and gives false if it cannot get there.
template <class Moment>
class History {
  public:
    /// Lines between copies, and so the most that a step back replays.
    static constexpr Steps spacing = 4096;
    /// With room to spare for what the map and each copy allocate, this stays under 64 MB.
    static constexpr std::size_t most_copies = (std::size_t{48} << 20) / (sizeof(Moment) + 64);

    /// Keeps a moment that replaying would not give, such as one after a key. Later copies are
    /// dropped.
    void record(const Moment& moment) {
        if (!copies_.empty() && latest() == steps_of(moment)) {
            copies_.rbegin()->second = moment;
        } else {
            copies_.erase(copies_.lower_bound(steps_of(moment)), copies_.end());
            keep(moment);
        }
    }

    /// Keeps a moment that a run has reached by itself, if the last copy is `gap` lines behind.
    void pass(const Moment& moment, Steps gap = spacing) {
        if (copies_.empty() || steps_of(moment) >= latest() + gap) keep(moment);
    }

    void clear() { copies_.clear(); }
    [[nodiscard]] std::size_t size() const { return copies_.size(); }

    /// These require a copy.
    [[nodiscard]] Steps earliest() const { return copies_.begin()->first; }
    [[nodiscard]] Steps latest() const { return copies_.rbegin()->first; }

    /// The first copy from `steps` on, if any.
    [[nodiscard]] const Moment* copy_from(Steps steps) const {
        return copies_.empty() || steps > latest() ? nullptr : &copies_.lower_bound(steps)->second;
    }

    /// The last copy up to `steps`, or else the earliest.
    [[nodiscard]] const Moment& copy_up_to(Steps steps) const {
        return std::prev(copies_.upper_bound(std::max(steps, earliest())))->second;
    }

    /// The copy that was kept at just `steps`, if any.
    [[nodiscard]] const Moment* copy_at(Steps steps) const {
        const auto found = copies_.find(steps);
        return found == copies_.end() ? nullptr : &found->second;
    }

    /// The moment that went on to execute line `steps + 1`, with anything keyed before that.
    /// Requires `steps >= earliest()`.
    Moment leaving(Steps steps) const {
        Moment moment = copy_near(steps);
        replay(moment, steps);
        return moment;
    }

    /// The moment just after line `steps`, or the earliest that is known.
    Moment after(Steps steps) const {
        if (steps <= earliest()) return copies_.begin()->second;
        Moment moment = leaving(steps - 1);
        replay(moment, steps);
        return moment;
    }

    /// Looks back through one stretch of the lines before `end`, which it lowers. `visit` is given
    /// the moment at the start, and then `matches` the moment after each line. Gives the last line
    /// that matches. All is searched once `end <= earliest() + 1`.
    template <class Visit, class Matches>
    std::optional<Steps> search_back(Steps& end, Visit visit, Matches matches) const {
        if (end <= earliest() + 1) return std::nullopt;
        Moment moment = copy_near(end - 2);
        visit(moment);
        const Steps last = std::exchange(end, steps_of(moment) + 1) - 1;
        std::optional<Steps> found;
        for (Steps next = end; next <= last && replay(moment, next); ++next) {
            if (matches(moment)) found = next;
        }
        return found;
    }

  private:
    void keep(const Moment& moment) const {
        copies_.insert_or_assign(steps_of(moment), moment);
        if (copies_.size() > most_copies) copies_.erase(copies_.begin());
    }

    /// A copy at most `spacing` lines before `steps`. A wide gap is halved until there is one.
    Moment copy_near(Steps steps) const {
        Moment moment = copy_up_to(steps);
        while (steps > steps_of(moment) + spacing &&
               replay(moment, steps_of(moment) + (steps - steps_of(moment)) / 2)) {
            keep(moment);
        }
        return moment;
    }

    /// Looking back adds copies that replaying would give anyway.
    mutable std::map<Steps, Moment> copies_;
};

}  // namespace hp32
