#include "emulator/calculator/calculator.h"

#include "emulator/calculator/dispatch.h"
#include "emulator/calculator/entry/equation_editor.h"
#include "emulator/calculator/entry/running.h"
#include "emulator/calculator/script/equation_words.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"
#include "emulator/text/text.h"

namespace hp32 {

Calculator::Calculator(const Model& model) : Calculator{Listing{}, model} {}

Calculator::Calculator(const Listing& listing, const Model& model) {
    state_.program = std::make_shared<const Program>(
        link(listing.lines, listing.equations, model, listing.footer));
    if (!listing.saved) return;
    Machine& machine = state_.machine;
    machine.stack = listing.saved->stack;
    machine.variables = listing.saved->variables;
    machine.modes = listing.saved->modes;
    machine.seed = listing.saved->seed;
    machine.function = listing.saved->function;
}

void Calculator::press(Key key) { dispatch(state_, meaning_of(key, state_)); }

void Calculator::perform(const Command& command) {
    const std::optional<Key> key =
        state_.shift == Shift::none ? std::nullopt : plain_key(command, model().family);
    key ? press(*key) : dispatch(state_, command);
}

void Calculator::type_equation(std::string_view text) {
    if (running()) return;
    open_equation();
    type_into_equation(state_, text, Spelling::plain);
}

void Calculator::type_exact_equation(std::string_view text) {
    if (running()) return;
    open_equation();
    type_into_equation(state_, printable(text), Spelling::exact);
}

void Calculator::open_equation() {
    state_.overlay = {};
    state_.message.reset();
    if (!state_.edits_equations()) perform(Control::equations);
}

void Calculator::scroll(int direction) { scroll_text(state_, direction); }

void Calculator::advance(Steps budget) { advance_run(state_, budget); }

void Calculator::resume() {
    if (running()) return;
    come_to_rest();
    state_.off = false;
    state_.scroll = 0;
    start_run(state_);
}

void Calculator::start_at(Label label) {
    come_to_rest();
    perform(op("XEQ"));
    perform(Letter{label});
}

void Calculator::come_to_rest() {
    settle();
    state_.workspace = Workspace::stack;
}

void Calculator::settle() {
    if (running()) interrupt_run(state_);
    state_.overlay = {};
    state_.shift = Shift::none;
    state_.number.reset();
    if (state_.draft && (state_.draft->text.empty() || ambiguity_in_draft(state_))) {
        state_.draft.reset();
    }
    if (state_.draft && !finish_equation(state_)) state_.draft.reset();
    state_.message.reset();
}

}  // namespace hp32
