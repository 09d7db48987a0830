#include "emulator/hanoi/hanoi_stepper.h"

namespace hp32 {

void HanoiStepper::aim(Stride stride, bool backwards) {
    stride_ = stride;
    backwards_ = backwards;
    searched_ = stride == Stride::whole ? 0 : steps_of(run_);
}

bool HanoiStepper::is_stop(const HanoiRun& run) const {
    if (stride_ == Stride::line || run.ended()) return true;
    if (stride_ == Stride::whole) return false;
    return stride_ == Stride::move ? run.event() == HanoiRun::Event::move
                                   : run.event() != HanoiRun::Event::none;
}

bool HanoiStepper::work() {
    if (backwards_) {
        const auto found = history_.search_back(
            searched_, [](const HanoiRun& /*first*/) {},
            [&](const HanoiRun& after) { return is_stop(after); });
        if (!found && searched_ > history_.earliest() + 1) return false;
        run_ = history_.after(found.value_or(0));
        return true;
    }
    for (const Steps start = steps_of(run_); steps_of(run_) - start < History<HanoiRun>::spacing;) {
        run_.advance(stride_ == Stride::line ? 1 : History<HanoiRun>::spacing);
        if (!run_.ended()) history_.pass(run_);
        if (is_stop(run_)) return true;
    }
    return false;
}

HanoiLog HanoiStepper::log() const {
    constexpr Steps window = 20'000;
    const Steps end = steps_of(run_);
    HanoiRun run = history_.leaving(std::max(history_.earliest(), end - std::min(end, window)));
    HanoiLog log;
    while (steps_of(run) < end && !run.ended()) {
        run.advance(end - steps_of(run));
        if (run.event() == HanoiRun::Event::move) log.moves.push_back(run.last_move());
        if (run.event() == HanoiRun::Event::call) log.calls.push_back(run.frames().back());
    }
    return log;
}

}  // namespace hp32
