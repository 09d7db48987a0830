#include "emulator/controller/debugging.h"

namespace hp32 {

Debugging::Debugging(Session& session)
    : session_{session},
      calculator_{session.editable().calculator},
      debugger_{calculator_, session.timeline(), session.editable().breakpoints} {
    if (calculator_.running()) {
        calculator_.settle();
        session_.timeline().record(calculator_);
    }
    arrive_as_it_stands();
}

Debugging::~Debugging() {
    if (calculator_.running()) calculator_.settle();
    session_.timeline().record(calculator_);
}

void Debugging::begin_moving() {
    furthest_ = furthest();
    if (std::exchange(has_moved_, true)) return;
    session_.begin_change();
    Calculator at_rest = calculator_;
    if (at_rest.error() == Status::ok) at_rest.come_to_rest();
    session_.replace(std::move(at_rest));
}

void Debugging::arrive(Arrival arrival) {
    arrival_ = arrival;
    is_working_ = false;
    refusal_.clear();
    if (arrival != Arrival::goal && arrival != Arrival::prompt) player_.pause();
}

void Debugging::arrive_as_it_stands() {
    arrive(calculator_.error() != Status::ok ? Arrival::error
           : calculator_.state().prompting() &&
                   steps_of(calculator_) >= session_.timeline().latest()
               ? Arrival::prompt
               : Arrival::goal);
}

void Debugging::act(const Goal& goal) {
    begin_moving();
    player_.pause();
    debugger_.aim(goal);
    is_working_ = true;
}

void Debugging::act(const StartAt& start) {
    begin_moving();
    player_.pause();
    furthest_ = 0;
    calculator_.start_at(start.label);
    if (calculator_.running()) session_.inputs = Inputs{start.label, calculator_.machine()};
    session_.timeline().record(calculator_);
    arrive_as_it_stands();
}

void Debugging::act(const Seek& seek) {
    begin_moving();
    player_.pause();
    const Timeline& timeline = session_.timeline();
    const Steps step = std::min(seek.step, furthest_);
    calculator_ = step == timeline.latest() ? timeline.leaving(step) : timeline.after(step);
    arrive_as_it_stands();
}

void Debugging::act(const GiveValue& value) {
    if (arrival_ != Arrival::prompt) return;
    begin_moving();
    const Word word =
        value.text.empty() ? Word{} : meaning_of_value(value.text, calculator_.state());
    refusal_ = word.refusal ? word.refusal->reason : "";
    if (word.refusal) return;
    const Register target = calculator_.machine().prompt.target;
    WordReader{}.key_in(calculator_, word);
    calculator_.resume();
    session_.note_answer(target);
    session_.timeline().record(calculator_);
    // The step that was under way goes on.
    arrival_ = Arrival::goal;
    is_working_ = true;
}

void Debugging::act(const Play& play) {
    const bool was_moving = is_working_ || player_.is_playing();
    begin_moving();
    arrive(Arrival::goal);
    was_moving ? player_.pause() : player_.play(play.backwards);
}

std::optional<Time> Debugging::tick(Time now, Steps budget) {
    const auto wants_value = [&] { return arrival_ == Arrival::prompt && !is_working_; };
    if (!is_working_ && !wants_value() && player_.take_step(now)) {
        debugger_.aim({Goal::Kind::into, player_.is_backwards()});
        is_working_ = true;
    }
    if (const std::optional<Arrival> arrival =
            is_working_ ? debugger_.work(budget) : std::nullopt) {
        arrive(*arrival);
    }
    return is_working_ ? now : wants_value() ? std::nullopt : player_.due(now);
}

}  // namespace hp32
