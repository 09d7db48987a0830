#include "emulator/views/keypad_view.h"

#include <fmt/format.h>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/spelling.h"

namespace hp32 {
namespace {

using Hints = std::vector<Offer>;

Offer advice(std::string phrase) { return {std::move(phrase), Type{}}; }
Offer typing(const std::string& words, std::string phrase) {
    return {std::move(phrase), Type{words + " "}};
}

KeyView::Role role_of(const Command& command) {
    using enum KeyView::Role;
    if (command == Control::left_shift) return left_shift;
    if (command == Control::right_shift) return right_shift;
    if (command == Control::run_stop) return run_stop;
    if (command == Control::cancel) return cancel;
    return std::holds_alternative<Digit>(command) || command == Control::point ? digit : function;
}

Hints overlay_hints(const State& state) {
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay)) {
        if (!expects_letter(*entry)) return {advice("Type the digits")};
        return {advice(spec(entry->op).operand == OperandKind::variable
                           ? "Type a letter, i or (i)"
                           : "Type the label's letter")};
    }
    if (std::holds_alternative<PrefixEntry>(state.overlay)) {
        return {advice("Type or click the function")};
    }
    if (std::holds_alternative<VariableCatalogue>(state.overlay)) {
        return {{"next", EditKey::down}, {"recall", EditKey::enter}, typing("CLEAR", "zero")};
    }
    if (std::holds_alternative<ProgramCatalogue>(state.overlay)) {
        return {{"next", EditKey::down},
                typing("SHOW", "checksum"),
                typing("XEQ", "run"),
                typing("CLEAR", "delete")};
    }
    return {advice("Type or click an item"), {"the key under it", Press{Key{0}}}};
}

Hints resting_hints(const Calculator& calculator) {
    const Offer go_on{"go on", EditKey::run_stop};
    const Offer debug{"debug", Task::debug};
    const Offer take{"take the value", EditKey::enter};
    if (shows_finding(calculator.state())) return {{"show the graph in full", Task::graph}};
    const View::Kind view = calculator.machine().view.kind;
    const bool is_under_way = calculator.state().line_shown() != program_top;
    if (view == View::Kind::variable) {
        return is_under_way
                   ? Hints{go_on, take, debug}
                   : Hints{take, typing("SHOW", "all its digits"), {"show X", EditKey::cancel}};
    }
    if (view == View::Kind::message) return {go_on, {"scroll", EditKey::right}, debug};
    if (is_under_way) {
        return {{"runs from here", EditKey::run_stop}, {"one step", EditKey::down}, debug};
    }
    if (plays_hanoi(calculator.program())) {
        return {typing("XEQ H", "start Hanoi"), {"watch it", Task::hanoi}};
    }
    const Label first = calculator.program().label_of(1);
    if (first == no_label) return {typing("2 3 +", "add"), {"open a program", Task::open}};
    return {typing(fmt::format("XEQ {}", label_name(first)), "run it"), typing("PRGM", "edit"),
            debug};
}

bool rests_in_debugger(const Controller& controller) {
    return controller.debugging() && controller.calculator().state().activity == Activity::running;
}

Hints situation_hints(const Calculator& calculator) {
    const State& state = calculator.state();
    const Offer leave{"leave", EditKey::cancel};
    if (calculator.running()) return {{"stop the program", EditKey::run_stop}};
    if (state.message) {
        return {{"clear it", EditKey::cancel},
                state.message->from_run ? Offer{"step back to the cause", Task::debug}
                                        : Offer{"undo", Task::undo}};
    }
    if (state.has_overlay()) {
        Hints hints = overlay_hints(state);
        hints.push_back(leave);
        return hints;
    }
    if (state.draft) {
        return {
            advice("Type the equation"), {"end it", EditKey::enter}, {"move in it", EditKey::left}};
    }
    if (state.workspace == Workspace::program) {
        return {advice("Keys are recorded"),
                {"move", EditKey::down},
                {"delete", EditKey::backspace},
                leave};
    }
    if (state.workspace == Workspace::equations) {
        if (state.equation == 0) {
            return {advice("Type an equation"),
                    {"end it", EditKey::enter},
                    {"browse", EditKey::down},
                    leave};
        }
        return {{"evaluate", EditKey::enter},
                typing("SOLVE X", ""),
                typing("INTEG X", ""),
                {"edit", EditKey::backspace},
                leave};
    }
    if (!state.prompting()) return resting_hints(calculator);
    return {advice(fmt::format("Type a value for {}", register_name(state.machine.prompt.target))),
            {"go on", EditKey::run_stop}};
}

}  // namespace

std::vector<KeyView> faceplate_view(Family family) {
    std::vector<KeyView> keys;
    for (const KeyCap& cap : keyboard(family)) {
        const auto key = static_cast<Key>(keys.size());
        const KeyPlace place = place_of(key);
        keys.push_back({key, place.row, place.column, place.row == 2 && place.column == 0 ? 2 : 1,
                        role_of(cap.plain.command), cap.plain.text, cap.left.text,
                        cap.right.text == cap.left.text ? "" : cap.right.text, cap.letter_text()});
    }
    return keys;
}

DisplayView display_view(const Calculator& calculator) {
    const Display display = calculator.display();
    DisplayView view{display.menu ? display.menu_title : display.text, display.right_aligned};
    for (std::size_t index = 0; index < annunciator_count; ++index) {
        const auto which = static_cast<Annunciator>(index);
        if (display.is_lit(which)) view.annunciators.push_back(annunciator_name(which));
    }
    for (std::size_t index = 0; display.menu && index < soft_key_count; ++index) {
        view.menu.push_back(display.menu->items[index].text);
    }
    return view;
}

KeypadView keypad_view(const Controller& controller) {
    using enum Occupation;
    const Session& session = controller.session();
    const Calculator& calculator = controller.calculator();
    const State& state = calculator.state();
    KeypadView view{.model = calculator.model().title,
                    .family = calculator.model().family,
                    .is_scratch = !controller.options().is_continuous,
                    .display = display_view(calculator),
                    .lit_key = session.lit_key(),
                    .occupation = state.workspace == Workspace::program     ? programming
                                  : shows_finding(state)                    ? reading_plot
                                  : state.workspace == Workspace::equations ? equations
                                                                            : calculating,
                    .completions = controller.completions(),
                    .notice = session.notice,
                    .tower = session.shown().watch.tower()};
    const bool shows_draft = state.draft && (session.has_preview() || controller.typed().empty());
    view.typed = shows_draft ? state.draft->left() : controller.typed();
    if (shows_draft) view.after_cursor = state.draft->right();
    for (std::size_t at = 0; (at = view.typed.find('\n', at)) != std::string::npos;) {
        view.typed.replace(at, 1, "↵");
    }
    if (rests_in_debugger(controller)) view.display.text = halt_text(state);
    if (session.shows_overflow() && !calculator.running()) {
        view.display.text = message_of(Status::overflow);
        view.display.is_right_aligned = false;
        view.display.annunciators.push_back(annunciator_name(Annunciator::warning));
    }
    std::optional<Op> function = session.has_preview() ? std::nullopt : find_op(controller.typed());
    if (!function && view.completions.size() == 1) function = find_op(view.completions[0]);
    if (function) view.meaning = fmt::format("{}: {}", spec(*function).name, spec(*function).help);
    if (function && view.completions.size() == 1) view.completions.clear();
    return view;
}

std::vector<Offer> hints_view(const Controller& controller) {
    if (rests_in_debugger(controller)) return {};
    if (controller.is_pasting()) return {{"stop the paste", EditKey::cancel}};
    if (controller.typed().starts_with(';')) {
        return {advice("Type the comment"),
                {"keep it", EditKey::enter},
                {"drop the change", EditKey::cancel}};
    }
    Hints hints = controller.is_typing_held() ? Hints{{"drop the row", EditKey::cancel},
                                                      {"correct it", EditKey::backspace},
                                                      advice("None of it has been keyed")}
                                              : situation_hints(controller.calculator());
    if (const std::optional<Offer>& cure = controller.session().notice.cure) {
        const bool is_replay = std::holds_alternative<Task>(cure->action) &&
                               std::get<Task>(cure->action) == Task::replay;
        hints.insert(hints.begin(), {cure->phrase, is_replay ? Task::replay : Task::cure});
    }
    return hints;
}

}  // namespace hp32
