// The controller's edit loop: following a file, comments, and running the last inputs again.

#include <fmt/format.h>

#include "emulator/checker/profile.h"
#include "emulator/controller/controller.h"
#include "emulator/instructions/link.h"
#include "emulator/text/text.h"

namespace hp32 {

/// Clears the way for a run that no key starts. Gives false if there is a question to answer first.
bool Controller::begin_run() {
    if (!end_typed_equation()) return false;
    debugging_.reset();
    stop_pasting();
    drop_typed();
    session_.notice = {};
    session_.begin_change();
    return true;
}

void Controller::perform(const RunLabel& run) {
    if (!begin_run()) return;
    Calculator started = calculator();
    started.come_to_rest();
    session_.inputs = Inputs{run.label, started.machine()};
    started.start_at(run.label);
    session_.take_run(std::move(started), true);
}

void Controller::perform(const ReplaceMemory& memory) {
    end_typing();
    replace_calculator(memory.calculator,
                       "Memory has been replaced. Undo brings the old one back.");
}

void Controller::perform(const SetComment& comment) {
    end_typing();
    State state = calculator().state();
    if (!state.program->is_line(comment.line)) {
        return session_.complain("A comment belongs to a program line. Move to a line first.");
    }
    Line line = state.program->line(comment.line);
    const std::string text{trimmed(printable(comment.text))};
    if (!comment.is_heading) {
        line.comment = text;
    } else if (!text.empty()) {
        line.heading.push_back(text);
    } else if (!line.heading.empty()) {
        line.heading.pop_back();
    }
    state.program = std::make_shared<const Program>(
        with_lines(*state.program, comment.line, comment.line + 1, {&line, 1}));
    replace_calculator(Calculator{std::move(state)}, "");
    if (!options_.keeps_comments) {
        session_.complain("A .d32 file holds no comments. Save a listing to keep them.");
    }
}

void Controller::perform(const FileChanged& change) {
    if (options_.file.empty() || change.text == options_.file_text) return;
    end_typing();
    options_.file_text = change.text;
    const OpenText reload{.name = options_.file,
                          .text = change.text,
                          .on_clash = OnClash::replace_all,
                          .is_edit = true};
    if (!has_unsaved_programs()) return perform(reload);
    question_ = Question{
        "The file has changed",
        options_.file + " has been edited elsewhere, and there are unsaved edits here too.",
        {{"Take the file's program; undo brings these edits back", reload, "file"},
         {"Keep the program that is here", Answer{}, "keep"}}};
}

void Controller::replay() {
    if (!session_.inputs) return session_.complain("No label has been run yet.");
    if (!begin_run()) return;
    replay_ = session_.inputs;
    Calculator started = calculator();
    replay_->start(started, false);
    session_.take_run(std::move(started), true);
}

/// It stops at the first halt after the last answer.
void Controller::go_on_replaying() {
    Calculator resumed = calculator();
    if (resumed.running()) return;
    if (!replay_->answers.empty() && resumed.state().halt != Status::ok &&
        replay_->go_on(resumed)) {
        session_.take_run(std::move(resumed), false);
    } else {
        replay_.reset();
    }
}

/// The run is counted on a copy, so that stepping and undo add nothing to it.
void Controller::toggle_heat() {
    if (heat() != nullptr) return heat_.reset();
    if (!session_.inputs) {
        return session_.complain("Run a label first. This then shows how often each line ran.");
    }
    Calculator copy = calculator();
    session_.inputs->start(copy, true);
    heat_ = Heat{profiling(copy), *session_.inputs, calculator().state().program,
                 steps_of(copy) + std::min(options_.unattended_limit, no_step_limit / 2)};
}

bool Controller::count_heat(Steps budget) {
    if (heat() == nullptr || heat_->is_done) return false;
    Calculator& counted = heat_->calculator;
    heat_->is_done = counted.running() ? !advance_within(counted, budget, heat_->limit)
                                       : !heat_->inputs.go_on(counted);
    counted.drain_shown([](const Shown& /*shown*/) {});
    return true;
}

const Calculator* Controller::heat() const {
    return heat_ && heat_->program == calculator().state().program ? &heat_->calculator : nullptr;
}

}  // namespace hp32
