#include "keypad/terminal/type_ahead.h"

namespace hp32 {

namespace {

constexpr std::size_t most_held = std::size_t{1} << 16;

/// Esc and the Ctrl keys are the ways out of a run, however soon they come.
bool can_wait(const Event& event) {
    using enum Event::Kind;
    return event.kind != escape && event.kind != control && event.kind != resize;
}

}  // namespace

bool TypeAhead::hold(const Event& event, bool is_running) {
    if (!event.is_typed_ahead) burst_began_at_rest_ = false;
    if (!is_running) burst_began_at_rest_ = true;
    if (!is_running || !burst_began_at_rest_ || !can_wait(event) || held_.size() == most_held) {
        return false;
    }
    // The space that ends the word which started the run is no key.
    if (held_.empty() && event.is(' ')) return false;
    held_.push_back(event);
    return true;
}

Event TypeAhead::release() {
    Event event = std::move(held_.front());
    held_.pop_front();
    return event;
}

}  // namespace hp32
