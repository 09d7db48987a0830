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
        {"Paste", "A listing goes into memory, and a key script is played."},
        {"Ctrl-Z  Ctrl-Y", "Undo and redo any key. Or type undo, redo."},
        {"Ctrl-O  Ctrl-S", "Open a listing or a shipped program; save one. Or open, save."},
        {"Ctrl-F", "Takes the cure that is offered for a refusal. Or cure."},
        {";  ;;",
         "Type the comment of the line at the pointer, or a comment row above it; then Enter."},
        {"Ctrl-R", "Run the last label again, with the same stack and answers. Or replay."},
        {"Ctrl-P", "Profile that run: its counts as heat beside the listing. Or heat."},
        {"Ctrl-K  Ctrl-B", "Check the programs in memory; find bytes to save. Or check, shrink."},
        {"Ctrl-D", "The debugger, which steps backwards too. Or debug."},
        {"Ctrl-T", "The Towers of Hanoi visualiser. Or hanoi."},
        {"Ctrl-G", "The graph of the last SOLVE or ∫. Or graph."},
        {"Ctrl-N", "Change the model, keeping memory. Or model."},
        {"Ctrl-Q  Ctrl-C", "Quit. Or quit, OFF."}};
    std::vector<HelpTopic> debugger{
        {"→ s   ← S", "Debugger: one line forwards or backwards."},
        {"n o g c",
         "Debugger: over a call, out of the routine, to the cursor, on to a halt. Capitals go "
         "backwards."},
        {"b w B",
         "Debugger: a breakpoint at the cursor; one on a variable's change; clear them all."},
        {"x", "Debugger: start at a label."},
        {"Space P + -", "Debugger: play forwards or backwards; faster, slower."}};
    std::vector<HelpTopic> hanoi{
        {"Space + -", "Visualiser: play or pause; faster, slower."},
        {"m c l  → ←",
         "Visualiser: step by a move, a call or a line, and again. Capitals go backwards."},
        {"r e", "Visualiser: restart; go to the end."},
        {"↑ ↓ 1-9  f t", "Visualiser: how many discs; the pegs to go from and to."},
        {"g i Tab",
         "Visualiser: another language; the iterative program; the call tree and the moves."}};
    std::vector<HelpTopic> topics = std::move(screen == Screen::debugger ? debugger
                                              : screen == Screen::hanoi  ? hanoi
                                                                         : keypad);
    for (const std::vector<HelpTopic>* others : {&keypad, &debugger, &hanoi}) {
        topics.insert(topics.end(), others->begin(), others->end());
    }
    return topics;
}

}  // namespace hp32
