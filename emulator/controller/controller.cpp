#include "emulator/controller/controller.h"

#include "emulator/controller/cures.h"
#include "emulator/controller/opening.h"
#include "emulator/memory/memory_file.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

template <class Kind, class... Kinds>
constexpr bool is_one_of = (std::is_same_v<Kind, Kinds> || ...);

bool is_keying(const Action& action) {
    return std::visit(
        []<class Kind>(const Kind&) { return is_one_of<Kind, Press, Type, Paste, EditKey>; },
        action);
}

bool is_edit_key(const Action& action, EditKey key) {
    return std::holds_alternative<EditKey>(action) && std::get<EditKey>(action) == key;
}

}  // namespace

Controller::Controller(Calculator calculator, ControllerOptions options)
    : options_{std::move(options)},
      session_{calculator, options_.run_limit},
      saved_{std::move(calculator)} {
    if (options_.is_copy) copied_ = write_state(saved_);
    session_.notice = {options_.notice};
    plan_to_keep(Time{});
}

void Controller::plan_to_keep(Time delay) {
    if (options_.is_continuous && !keep_due_) keep_due_ = now_ + delay;
}

/// C is the way out of a run or a paste, however soon it comes.
bool Controller::must_wait(const Action& action) const {
    if (!is_keying(action) || is_edit_key(action, EditKey::cancel) || debugging_) return false;
    return calculator().running() ? !is_run_seen_ : paste_ || !waiting_.empty();
}

void Controller::act(const Action& action, Time now) {
    now_ = now;
    session_.set_time(now);
    if (const auto* type = std::get_if<Type>(&action); type != nullptr && !type->text.empty()) {
        for (std::string_view rest = type->text; !rest.empty();) {
            const Action character = Type{std::string{take_character_text(rest)}};
            must_wait(character) ? waiting_.push_back(character) : perform(character);
        }
    } else {
        must_wait(action) ? waiting_.push_back(action) : perform(action);
    }
    // A short step is over at once, so that the next, however soon it comes, starts from its end.
    constexpr int most_slices = 16;
    const auto is_stepping = [&] {
        return (debugging_ && debugging_->is_working()) ||
               (visualiser_ && visualiser_->is_working());
    };
    for (int slice = 0; slice < most_slices && is_stepping(); ++slice) tick(now);
}

void Controller::perform(const Action& action) {
    plan_to_keep();
    if (is_keying(action)) {
        debugging_.reset();
        question_.reset();
    }
    const bool was_running = calculator().running();
    std::visit(
        [&]<class Kind>(const Kind& given) {
            Breakpoints& breakpoints = session_.editable().breakpoints;
            if constexpr (std::is_same_v<Kind, Task>) {
                perform_task(given);
            } else if constexpr (std::is_same_v<Kind, Report>) {
                question_ = Question{given.title, given.text};
                if (given.proposal) {
                    question_->choices.push_back({"Take this program; undo brings the old one back",
                                                  *given.proposal, "take"});
                }
            } else if constexpr (std::is_same_v<Kind, ToggleBreakpoint>) {
                if (calculator().program().is_line(given.line)) breakpoints.toggle(given.line);
            } else if constexpr (std::is_same_v<Kind, ToggleWatch>) {
                if (given.variable <= last_register) breakpoints.variables.flip(given.variable);
            } else if constexpr (std::is_same_v<Kind, ClearBreakpoints>) {
                breakpoints = {};
            } else if constexpr (is_one_of<Kind, Play, ChangePace>) {
                if (visualiser_) return visualiser_->act(given);
                if (open_debugger()) debugging_->act(given);
            } else if constexpr (is_one_of<Kind, Goal, Seek, StartAt, GiveValue>) {
                if (open_debugger()) debugging_->act(given);
            } else if constexpr (is_one_of<Kind, StepHanoi, SetPuzzle, SetLanguage, SwapMethod>) {
                if (visualiser_) visualiser_->act(given);
            } else {
                perform(given);
            }
        },
        action);
    if (held_ && session_.notice.text.empty()) session_.notice = held_->refusal;
    if (!was_running) is_run_seen_ = false;
    if (!calculator().running() || debugging_) replay_.reset();
    if ((was_running && !calculator().running()) || question_ || debugging_) drop_waiting_actions();
}

void Controller::perform(const Answer& answer) {
    const std::optional<Question> question = std::exchange(question_, std::nullopt);
    if (question && answer.choice && *answer.choice < question->choices.size()) {
        perform(question->choices[*answer.choice].action);
    }
}

void Controller::perform(const WatchHanoi& watch) {
    visualiser_.emplace(Calculator{listing_of(calculator().program()), calculator().model()},
                        watch.puzzle, options_.unattended_limit);
    request(Screen::hanoi);
}

bool Controller::open_debugger() {
    if (!debugging_ && end_typed_equation()) {
        stop_pasting();
        debugging_.emplace(session_);
    }
    return debugging_.has_value();
}

void Controller::show(Screen screen) {
    if (screen == Screen::graph && plot() == nullptr) {
        return session_.complain("There is no graph yet. Use SOLVE or ∫ first.");
    }
    if (screen == Screen::debugger && !open_debugger()) return;
    if (screen == Screen::hanoi && plays_hanoi(calculator().program())) {
        return perform(WatchHanoi{puzzle_in(calculator().machine().variables).value_or(Puzzle{})});
    }
    if (screen == Screen::hanoi) {
        visualiser_.emplace(first_memory(), Puzzle{}, options_.unattended_limit);
    }
    request(screen);
}

void Controller::take_cure(const Notice& notice) {
    if (!notice.cure) return session_.complain("There is no offer to accept just now.");
    perform(notice.cure->action);
    if (question_) return;
    if (held_) return retype_held();
    if (refused_paste_) act(*std::exchange(refused_paste_, std::nullopt), now_);
}

void Controller::perform_task(Task task) {
    end_typing();
    if (typed_.empty() && !debugging_) session_.key_in({Word::Kind::space});
    const Notice notice = std::exchange(session_.notice, {});
    if (task == Task::undo && !typed_.empty()) return drop_typed();
    if (task == Task::undo || task == Task::redo || task == Task::leave) debugging_.reset();
    switch (task) {
        case Task::undo:
            stop_pasting();
            drop_waiting_actions();
            return session_.undo();
        case Task::redo: return session_.redo();
        case Task::cure: return take_cure(notice);
        case Task::choose_model: return ask_for_model();
        case Task::open:
            return request(
                ChooseFile{false, "Choose a listing, a saved web page or a shipped program:"});
        case Task::save:
        case Task::save_and_quit:
        case Task::save_memory_and_quit: return ask_to_save(task);
        case Task::quit: return ask_to_quit();
        case Task::quit_anyway: return request(Quit{true});
        case Task::help: return show(Screen::help);
        case Task::debug: return show(Screen::debugger);
        case Task::hanoi: return show(Screen::hanoi);
        case Task::graph: return show(Screen::graph);
        case Task::replay: return replay();
        case Task::heat: return toggle_heat();
        case Task::check: return show(Screen::check);
        case Task::shrink: return show(Screen::shrink);
        case Task::leave: visualiser_.reset(); return show(Screen::keypad);
        case Task::remove_hanoi:
            if (!end_typed_equation()) return;
            return replace_calculator(
                without_routines(calculator(), hanoi_labels_in(calculator().program())),
                "Hanoi has been removed. You can open it again from the shipped programs.");
    }
}

void Controller::drop_waiting_actions() {
    const auto is_space = [](const Action& action) {
        return std::holds_alternative<Type>(action) && trimmed(std::get<Type>(action).text).empty();
    };
    if (!std::ranges::all_of(waiting_, is_space)) {
        session_.complain("The keys that you typed ahead were not keyed.");
    }
    waiting_.clear();
}

void Controller::release_waiting_actions() {
    while (!waiting_.empty() && !calculator().running() && !paste_) {
        const Action action = std::move(waiting_.front());
        waiting_.pop_front();
        perform(action);
    }
}

std::optional<Time> Controller::tick(Time now, Steps budget) {
    now_ = now;
    session_.set_time(now);
    const Steps steps = steps_of(calculator());
    std::optional<Time> due = visualiser_ ? visualiser_->tick(now) : std::nullopt;
    if (debugging_) {
        due = sooner(due, debugging_->tick(now, budget));
    } else {
        const bool was_running = calculator().running();
        if (!session_.run(budget)) {
            paste_.reset();
            waiting_.clear();
        }
        // A run that starts below has had no slice yet, so keys still wait for it.
        is_run_seen_ = calculator().running();
        if (was_running && !calculator().running()) preview_typed();
        if (replay_) go_on_replaying();
        if (paste_) key_pasted_words(budget);
        release_waiting_actions();
        due = sooner(due, paste_ && !calculator().running() ? now : session_.due());
    }
    if (count_heat(budget)) due = now;
    if (steps != steps_of(calculator())) plan_to_keep();
    if (keep_due_ && *keep_due_ <= now) {
        keep_due_.reset();
        request(KeepMemory{});
    }
    return sooner(due, keep_due_);
}

const Plot* Controller::plot() const {
    const Machine& machine = calculator().machine();
    if (machine.finding.kind == Finding::Kind::none) return nullptr;
    const Finding& found = machine.finding;
    const bool is_known = plot_ && plot_->program == calculator().state().program &&
                          plot_->steps == machine.steps && plot_->finding.from == found.from &&
                          plot_->finding.to == found.to;
    if (!is_known) plot_ = plot_finding(calculator());
    return &*plot_;
}

}  // namespace hp32
