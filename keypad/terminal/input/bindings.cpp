#include "keypad/terminal/input/bindings.h"

#include <fmt/format.h>

#include "emulator/text/text.h"

namespace hp32 {
namespace {

struct EditBinding {
    InputEvent::Kind kind;
    EditKey key;
    std::string_view name;
};

constexpr auto edit_bindings =
    std::to_array<EditBinding>({{InputEvent::Kind::enter, EditKey::enter, "Enter"},
                                {InputEvent::Kind::backspace, EditKey::backspace, "Bksp"},
                                {InputEvent::Kind::escape, EditKey::cancel, "Esc"},
                                {InputEvent::Kind::tab, EditKey::complete, "Tab"},
                                {InputEvent::Kind::up, EditKey::up, "↑"},
                                {InputEvent::Kind::down, EditKey::down, "↓"},
                                {InputEvent::Kind::left, EditKey::left, "← →"},
                                {InputEvent::Kind::right, EditKey::right, "← →"}});

constexpr auto control_bindings = std::to_array<std::pair<char, Task>>({{'Q', Task::quit},
                                                                        {'C', Task::quit},
                                                                        {'Z', Task::undo},
                                                                        {'Y', Task::redo},
                                                                        {'O', Task::open},
                                                                        {'S', Task::save},
                                                                        {'N', Task::choose_model},
                                                                        {'D', Task::debug},
                                                                        {'T', Task::hanoi},
                                                                        {'G', Task::graph},
                                                                        {'F', Task::cure},
                                                                        {'R', Task::replay},
                                                                        {'P', Task::heat},
                                                                        {'K', Task::check},
                                                                        {'B', Task::shrink}});

std::string key_name(const Action& action) {
    if (const auto* type = std::get_if<Type>(&action)) return std::string{trimmed(type->text)};
    if (const auto* task = std::get_if<Task>(&action)) {
        return fmt::format(
            "Ctrl-{}",
            std::ranges::find(control_bindings, *task, &std::pair<char, Task>::second)->first);
    }
    const auto* key = std::get_if<EditKey>(&action);
    if (key == nullptr) return "F1-F6";
    return *key == EditKey::run_stop
               ? "R/S or \\"
               : std::string{std::ranges::find(edit_bindings, *key, &EditBinding::key)->name};
}

}  // namespace

std::optional<Action> bound_action(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::character) return Type{event.text};
    if (event.kind == InputEvent::Kind::paste) return Paste{event.text};
    if (event.kind == InputEvent::Kind::function) return Press{static_cast<Key>(event.x - 1)};
    for (const EditBinding& binding : edit_bindings) {
        if (binding.kind == event.kind) return binding.key;
    }
    for (const auto& [letter, task] : control_bindings) {
        if (event.is_control(letter)) return task;
    }
    return std::nullopt;
}

std::string hints_text(const std::vector<Offer>& hints) {
    std::string text;
    for (const Offer& hint : hints) {
        const std::string key = key_name(hint.action);
        const bool opens_with_words = text.empty() && std::holds_alternative<Type>(hint.action);
        text += key.empty() ? hint.phrase
                : opens_with_words
                    ? fmt::format("Type {{{}}} to {}", key, hint.phrase)
                    : std::string{trimmed(fmt::format("{{{}}} {}", key, hint.phrase))};
        text += "  ";
    }
    return text;
}

std::vector<HelpTopic> key_topics(Screen screen) {
    std::vector<HelpTopic> keypad{
        {"XEQ H, SIN, x<>y",
         "Type a name in either case and end it with a space. Tab completes it."},
        {"0-9 . + - * /", "These act at once, and so does the letter after STO, RCL or XEQ."},
        {"Enter  Backspace", "ENTER and ←."},
        {"\\   Esc   ↓ ↑", "R/S, C, and ▼ ▲. R/S or C also stops a running program."},
        {"Mouse, F1-F6", "Click any key. F1 to F6 are the top row, under a menu's items."},
        {"← →  PgUp PgDn", "Scroll a long display, or move in an equation; scroll the listing."},
        {"Paste", "A pasted listing goes into memory, and pasted keys are played."},
        {"Ctrl-Z  Ctrl-Y", "Undo and redo any key. Or type undo, redo."},
        {"Ctrl-O  Ctrl-S", "Open a program, or save your own. Or type open, save."},
        {"Ctrl-F", "Accept what the bottom row offers after an error. Or type cure."},
        {";  ;;", "Type a comment beside the current line, or above it. Enter ends it."},
        {"Ctrl-R", "Run the last label again, with the same stack and answers. Or type replay."},
        {"Ctrl-P", "Show how often each line ran in the last run. Or type heat."},
        {"Ctrl-K", "Check the programs in memory. Or type check."},
        {"Ctrl-B", "Find bytes to save in them. Or type shrink."},
        {"Ctrl-D", "Open the debugger, which steps backwards too. Or type debug."},
        {"Ctrl-T", "Watch the Towers of Hanoi. Or type hanoi."},
        {"Ctrl-G", "Show the graph of the last SOLVE or ∫. Or type graph."},
        {"Ctrl-N", "Change the model, and keep memory. Or type model."},
        {"Ctrl-Q  Ctrl-C", "Quit. Or type quit or OFF."}};
    std::vector<HelpTopic> debugger{
        {"→ s   ← S", "Debugger: one line forwards or backwards."},
        {"n o g c",
         "Debugger: over a call, out of the routine, to the cursor, on to a halt. Capitals go "
         "backwards."},
        {"b w B",
         "Debugger: b sets a breakpoint at the cursor, w stops when a variable changes, and B "
         "clears both kinds."},
        {"x", "Debugger: start at a label."},
        {"Space P + -", "Debugger: play forwards or backwards; faster, slower."}};
    std::vector<HelpTopic> hanoi{
        {"Space + -", "Visualiser: play or pause; faster, slower."},
        {"m c l  → ←",
         "Visualiser: step by a move, a call or a line. Capitals go backwards, and the arrows "
         "repeat the step."},
        {"r e", "Visualiser: restart; go to the end."},
        {"↑ ↓ 1-9  f t", "Visualiser: how many discs; the pegs to go from and to."},
        {"g i Tab",
         "Visualiser: g shows another language, i swaps to the iterative program, and Tab shows "
         "the call tree and the moves."}};
    std::vector<HelpTopic> topics = std::move(screen == Screen::debugger ? debugger
                                              : screen == Screen::hanoi  ? hanoi
                                                                         : keypad);
    for (const std::vector<HelpTopic>* others : {&keypad, &debugger, &hanoi}) {
        topics.insert(topics.end(), others->begin(), others->end());
    }
    return topics;
}

}  // namespace hp32
