#include "keypad/terminal/app.h"

#include "emulator/views/memory_reports.h"
#include "keypad/host/failure.h"
#include "keypad/host/listing_files.h"
#include "keypad/terminal/panes/plot_pane.h"

namespace hp32 {

App::App(Calculator calculator, ControllerOptions options, std::unique_ptr<ContinuousMemory> memory)
    : controller_{std::move(calculator), std::move(options)}, memory_{std::move(memory)} {}

void App::watch(Puzzle puzzle) {
    is_visualiser_alone_ = true;
    act(WatchHanoi{puzzle});
}

void App::act(const Action& action) {
    controller_.act(action, now_);
    serve_requests();
}

void App::serve_requests() {
    for (const Request& request : controller_.take_requests()) {
        std::visit([this](const auto& given) { this->serve(given); }, request);
    }
}

std::optional<std::string> App::keep_memory() {
    try {
        if (memory_) memory_->save(controller_.calculator());
        return std::nullopt;
    } catch (const Failure& failure) {
        return failure.what();
    }
}

void App::serve(const KeepMemory& /*request*/) {
    if (const std::optional<std::string> cause = keep_memory()) act(MemoryNotKept{*cause});
}

void App::serve(const Quit& request) {
    const std::optional<std::string> cause = request.is_forced ? std::nullopt : keep_memory();
    if (cause) act(MemoryNotKept{*cause, true});
    is_done_ = !cause;
}

void App::serve(const WriteFile& request) {
    // The file may have been edited while a question about it was open.
    const Action again = action_for_file(request.name, true);
    const auto* save = std::get_if<SaveAs>(&again);
    if (save == nullptr || save->old_text != request.old_text) return act(again);
    try {
        write_file(request.name, request.text);
        act(FileWritten{request.name});
    } catch (const Failure& failure) {
        act(Report{"Not saved", failure.what()});
    }
}

void App::serve(Screen screen) {
    if (screen == Screen::help) {
        help_.emplace(screen_);
    } else if (screen == Screen::check || screen == Screen::shrink) {
        act(screen == Screen::check ? check_report_view(controller_)
                                    : shrink_report_view(controller_));
    } else {
        screen_ = screen;
        debugger_ = {};
    }
}

Action App::action_for_file(const std::string& path, bool is_for_saving) const {
    std::error_code error;
    try {
        if (path == "-" || std::filesystem::is_other(path, error)) {
            throw Failure{path + ": that is not an ordinary file"};
        }
        if (!is_for_saving) return OpenText{path, read_listing(path)};
        if (memory_ && is_same_place(path, memory_->path())) {
            throw Failure{path + " is this calculator's continuous memory."};
        }
        return SaveAs{path, std::filesystem::exists(path, error)
                                ? std::optional{read_file(path, max_listing_bytes)}
                                : std::nullopt};
    } catch (const Failure& failure) {
        return Report{is_for_saving ? "Not saved" : "Not opened", failure.what()};
    }
}

/// The debugger and the visualiser share their keys for playing, help and leaving.
std::optional<Action> App::action_on_screen(const InputEvent& event) {
    if (screen_ == Screen::keypad) return keypad_.handle(event, controller_);
    if (screen_ == Screen::graph) return Task::leave;
    const bool is_debugger = screen_ == Screen::debugger;
    if (is_debugger && debugger_.takes_as_answer(event, controller_)) {
        return debugger_.handle(event, controller_);
    }
    const char letter = event.letter();
    if (event.kind == InputEvent::Kind::escape || letter == 'q' ||
        event.is_control(is_debugger ? 'D' : 'T')) {
        return is_visualiser_alone_ ? Task::quit_anyway : Task::leave;
    }
    if (letter == '?') return Task::help;
    if (letter == ' ' || letter == 'p' || letter == 'P') return Play{letter == 'P'};
    if (letter == '+' || letter == '=' || letter == '-') return ChangePace{letter == '-' ? -1 : 1};
    return is_debugger ? debugger_.handle(event, controller_) : hanoi_.handle(event, controller_);
}

std::optional<Action> App::action_for(const InputEvent& event) {
    const std::optional<Question>& question = controller_.question();
    if (event.is_control('Q') || (event.is_control('C') && !question && !file_dialog_)) {
        file_dialog_.reset();
        help_.reset();
        return Task::quit;
    }
    if (event.kind == InputEvent::Kind::broken_paste) {
        return Report{"Nothing was pasted", "The end of the paste never arrived."};
    }
    // A box that only has to be read makes way for the next paste.
    const bool is_next_paste = event.kind == InputEvent::Kind::paste && question &&
                               question->choices.empty() && screen_ == Screen::keypad;
    if (is_next_paste) dialog_ = {};
    if (question && !is_next_paste) {
        const std::optional<Answer> answer = dialog_.handle(event, *question);
        if (answer) dialog_ = {};
        return answer;
    }
    if (file_dialog_) {
        const bool is_for_saving = file_dialog_->is_for_saving();
        const std::optional<std::string> path = file_dialog_->handle(event);
        if (path) file_dialog_.reset();
        return path && !path->empty() ? std::optional{action_for_file(*path, is_for_saving)}
                                      : std::nullopt;
    }
    if (!help_) return action_on_screen(event);
    if (!help_->handle(event)) help_.reset();
    return std::nullopt;
}

void App::handle(const InputEvent& event, Time now) {
    now_ = now;
    if (const std::optional<Action> action = action_for(event)) act(*action);
}

/// POSIX has no way to be told of a change, so the file is looked at twice a second.
std::optional<Time> App::follow_file() {
    const std::string& path = controller_.options().file;
    if (path.empty() || (!file_stamp_ && !stamp_of(path))) return std::nullopt;
    if (now_ < next_look_) return next_look_;
    const std::optional<FileStamp> stamp = stamp_of(path);
    if (stamp && stamp != file_stamp_ && !controller_.question() && !file_dialog_ &&
        screen_ != Screen::hanoi) {
        file_stamp_ = stamp;
        const Action opening = action_for_file(path, false);
        const auto* text = std::get_if<OpenText>(&opening);
        if (text != nullptr && text->text != controller_.options().file_text &&
            screen_ != Screen::keypad) {
            act(Task::leave);
        }
        act(text != nullptr ? Action{FileChanged{text->text}} : opening);
    }
    return next_look_ = now_ + Time{500};
}

std::optional<Time> App::tick(Time now) {
    now_ = now;
    const std::optional<Time> look = follow_file();
    const std::optional<Time> due = controller_.tick(now);
    serve_requests();
    return sooner(due, look);
}

void App::draw(Canvas& canvas) {
    const std::optional<PlotView> plot =
        screen_ == Screen::graph ? plot_view(controller_) : std::nullopt;
    if (help_) {
        help_->draw(canvas, controller_.calculator().model());
    } else if (plot) {
        Rect area = canvas.area();
        draw_hints(canvas, area.take_bottom(1), "Any key goes back to the keypad");
        draw_plot(canvas, area.inset(1), *plot);
    } else if (screen_ == Screen::debugger) {
        debugger_.draw(canvas, controller_);
    } else if (screen_ == Screen::hanoi) {
        hanoi_.draw(canvas, controller_);
    } else {
        keypad_.draw(canvas, controller_);
    }
    if (file_dialog_) file_dialog_->draw(canvas);
    if (controller_.question()) dialog_.draw(canvas, *controller_.question());
}

std::string App::close() {
    const std::optional<std::string> complaint = keep_memory();
    if (!complaint && (is_done_ || !controller_.has_unsaved_work())) return "";
    return (complaint ? *complaint + "\n" : "hp32: ended with unsaved changes. ") +
           ContinuousMemory::rescue(controller_.calculator());
}

}  // namespace hp32
