// The controller's keys and typing.

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/script/chunks.h"
#include "emulator/calculator/script/equation_words.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/controller/controller.h"
#include "emulator/controller/cures.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"
#include "emulator/text/wording.h"

namespace hp32 {
namespace {

constexpr std::size_t longest_typed = 8192;

/// Names that are typed like keys.
constexpr auto task_words =
    std::to_array<std::pair<std::string_view, Task>>({{"quit", Task::quit},
                                                      {"undo", Task::undo},
                                                      {"redo", Task::redo},
                                                      {"open", Task::open},
                                                      {"save", Task::save},
                                                      {"model", Task::choose_model},
                                                      {"debug", Task::debug},
                                                      {"hanoi", Task::hanoi},
                                                      {"graph", Task::graph},
                                                      {"help", Task::help},
                                                      {"cure", Task::cure},
                                                      {"replay", Task::replay},
                                                      {"heat", Task::heat},
                                                      {"check", Task::check},
                                                      {"shrink", Task::shrink}});

std::optional<Task> task_named(std::string_view word) {
    for (const auto& [name, task] : task_words) {
        if (std::ranges::equal(word, name, {}, ascii::lower)) return task;
    }
    return std::nullopt;
}

Word key_for(Control control) { return {.commands = {control}}; }

bool stops_run(const Word& word, Family family) {
    const auto stops = [](const Command& command) {
        return is_any_of(command, {Control::run_stop, Control::cancel, op("STOP")});
    };
    return word.kind == Word::Kind::physical ? stops(key_cap(word.key, family).plain.command)
                                             : word.commands.size() == 1 && stops(word.commands[0]);
}

/// True if this key would put the equation that is being typed into memory.
bool stores_draft(const Word& word, Snapshot trial) {
    const std::shared_ptr<const Program> before = trial.calculator.state().program;
    trial.reader.key_in(trial.calculator, word);
    return !trial.calculator.state().draft && trial.calculator.state().program != before;
}

}  // namespace

void Controller::complain_of_run() {
    session_.complain("The program is running. R/S or C stops it.");
}

void Controller::ask_which_is_meant(const Refusal& refusal) {
    question_ = Question{refusal.interpretations.size() > 1 ? "Which is meant?" : "Keep it?",
                         as_sentence(refusal.reason)};
    for (const Interpretation& choice : refusal.interpretations) {
        question_->choices.push_back({fmt::format("{}   ({})", choice.equation, choice.meaning),
                                      StoreEquation{choice.equation},
                                      std::to_string(question_->choices.size() + 1)});
    }
    question_->choices.push_back({"Drop what was typed", StoreEquation{}, "drop"});
}

/// Gives false if the word was not keyed. `text` is how it was typed.
bool Controller::key_word(const Word& word, std::string_view text) {
    const State& state = calculator().state();
    const bool is_key = word.kind == Word::Kind::keys || word.kind == Word::Kind::physical;
    std::optional<Refusal> refusal = word.refusal;
    if (!refusal && is_key && state.draft && state.draft->typed &&
        stores_draft(word, session_.kept())) {
        refusal = ambiguity_in_draft(state);
    }
    if (word.kind == Word::Kind::space) {
        session_.key_in(word);
    } else if (calculator().running() && !stops_run(word, state.model().family)) {
        complain_of_run();
    } else if (refusal && !refusal->interpretations.empty()) {
        ask_which_is_meant(*refusal);
    } else if (refusal) {
        session_.notice = {};
        typed_.insert(0, text);
        held_ = {text.size(),
                 {as_sentence(refusal_text(text, *refusal)), true, offer_of_model(refusal->model)}};
    } else {
        const Variables before = state.machine.variables;
        stop_pasting();
        session_.begin_change();
        session_.light(word);
        session_.key_in(word);
        refused_paste_.reset();
        has_stored_by_key_ =
            has_stored_by_key_ || (state.machine.variables != before && !calculator().running());
        if (state.off) ask_to_quit();
        return true;
    }
    return word.kind == Word::Kind::space;
}

/// Keys after a refused word would work on the wrong values, so they only join it in `typed_`.
void Controller::add_to_held(const std::string& character) {
    session_.notice = held_->refusal;
    const std::vector<std::string_view> words = words_of(typed_);
    const std::optional<Task> task =
        words.size() > 1 && trimmed(character).empty() ? task_named(words.back()) : std::nullopt;
    if (task) {
        typed_.erase(words.back().data() - typed_.data());
        perform_task(*task);
    } else if (typed_.size() < longest_typed) {
        typed_ += character;
    }
}

void Controller::edit_held(EditKey key) {
    if (key == EditKey::enter) add_to_held("\n");
    if (key == EditKey::run_stop) add_to_held("\\");
    if (key == EditKey::cancel) drop_typed();
    if (key != EditKey::backspace) return;
    erase_last_character(typed_);
    if (typed_.size() > held_->length) return;
    held_.reset();
    preview_typed();
}

/// Types the refused word again, and all that it has held back.
void Controller::retype_held() {
    const std::string text = typed_;
    drop_typed();
    for (std::string_view rest = text; !rest.empty();) {
        const std::string character{take_character_text(rest)};
        waiting_.push_back(character == "\n" ? Action{EditKey::enter} : Type{character});
    }
    release_waiting_actions();
}

void Controller::drop_typed() {
    typed_.clear();
    held_.reset();
    session_.end_preview();
}

/// Keys the words of `typed_` that are whole. Gives false if one of them was not keyed.
bool Controller::read_typed(TextEnd end) {
    session_.end_preview();
    if (typed_.starts_with(';')) {
        const bool is_heading = typed_.starts_with(";;");
        perform(SetComment{calculator().state().line_shown(),
                           std::exchange(typed_, "").substr(is_heading ? 2 : 1), is_heading});
        is_in_name_ = true;
        return true;
    }
    const bool was_running = calculator().running();
    bool is_all_keyed = true;
    while (!typed_.empty() && !question_ && !held_) {
        const State& state = calculator().state();
        if (calculator().running() && !was_running) {
            waiting_.emplace_front(Type{typed_});
            break;
        }
        const Chunk chunk = chunk_at(typed_, 0, end);
        if (const auto task = task_named(chunk.text);
            task && !chunk.is_open && !is_typing_text(state)) {
            typed_.clear();
            perform_task(*task);
            return false;
        }
        const std::optional<Word> word = session_.kept().reader.read(typed_, end, state);
        if (!word) return is_all_keyed;
        const std::string text = typed_.substr(0, word->length);
        typed_.erase(0, word->length);
        const bool is_letter =
            std::holds_alternative<OperandEntry>(state.overlay) && text.size() == 1;
        is_in_name_ = word->kind != Word::Kind::number && !is_letter &&
                      (std::ranges::any_of(text, ascii::is_letter) || !is_ascii(text));
        is_all_keyed = key_word(*word, text) && is_all_keyed;
    }
    if (!held_) typed_.clear();
    return is_all_keyed;
}

/// Numbers, signs and plain text show their effect as they are typed. A name waits for its end.
void Controller::preview_typed() {
    if (typed_.empty() || typed_[0] == ';' || held_ || calculator().running()) return;
    const State& state = session_.kept().calculator.state();
    const Word word = *session_.kept().reader.read(typed_, TextEnd::closed, state);
    const bool is_name = (ascii::is_letter(typed_[0]) || !is_ascii(typed_.substr(0, 1))) &&
                         word.kind == Word::Kind::keys && !typed_.ends_with(' ');
    const bool may_be_name = word.kind == Word::Kind::text && !completions().empty();
    if (is_name || (may_be_name && !is_typing_text(state))) return;
    // `12,` and `1,234,5` are no numbers yet, and the digits before the comma stay in view.
    if (!session_.preview(typed_) && typed_.find(',', 1) != std::string::npos) {
        session_.preview(std::string_view{typed_}.substr(0, typed_.rfind(',')));
    }
}

/// Before an action that is no key: stores a comment, or keys text that is only previewed so far.
void Controller::end_typing() {
    if (session_.has_preview() || typed_.starts_with(';')) read_typed(TextEnd::closed);
}

/// Comes before anything that would put the equation being typed into memory. Gives false, having
/// asked which is meant, if its text has two meanings.
bool Controller::end_typed_equation() {
    end_typing();
    const std::optional<Refusal> ambiguity = ambiguity_in_draft(calculator().state());
    if (ambiguity) ask_which_is_meant(*ambiguity);
    return !ambiguity;
}

/// `;` opens the comment of the line at the pointer, and `;;` a new row above it.
void Controller::type_comment(const std::string& character) {
    const Address line = calculator().state().line_shown();
    const std::string opening =
        ";" + (line == program_top ? "" : calculator().program().line(line).comment);
    session_.notice = {};
    typed_ = typed_.empty()                          ? opening
             : typed_ == opening && character == ";" ? ";;"
                                                     : typed_ + character;
}

void Controller::perform(const Type& type) {
    const std::string character = plain_text(type.text);
    if (held_) return add_to_held(character);
    if (typed_.starts_with(';') || (typed_.empty() && character == ";" &&
                                    !calculator().state().draft && !calculator().running())) {
        return type_comment(character);
    }
    const bool is_in_text =
        is_typing_text(calculator().state()) || is_spelt(typed_.substr(0, 3), "EQ[");
    if (character == "\\" && !is_in_text) return perform(EditKey::run_stop);
    if (character == "?" && !is_in_text && (typed_.empty() || session_.has_preview())) {
        return perform_task(Task::help);
    }
    // A notice stays through a space, and an offer stays while the word `cure` is being typed.
    const bool asks_for_cure =
        session_.notice.cure && std::string_view{"cure"}.starts_with(typed_ + character);
    if (!trimmed(character).empty() && !asks_for_cure) session_.notice = {};
    if (typed_.size() >= longest_typed) {
        return session_.complain("That is too long for one word. Esc drops it.");
    }
    typed_ += character;
    read_typed(TextEnd::open);
    preview_typed();
}

void Controller::perform(const Press& press) {
    session_.notice = {};
    if (held_) {
        const Command command = key_cap(press.key, calculator().model().family).plain.command;
        if (command == Control::cancel) edit_held(EditKey::cancel);
        if (command == Control::backspace) edit_held(EditKey::backspace);
        return;
    }
    if (read_typed(TextEnd::closed)) key_word({.kind = Word::Kind::physical, .key = press.key});
    is_in_name_ = false;
}

void Controller::perform(const StoreEquation& equation) {
    key_word({.kind = Word::Kind::text_end, .equation = equation.text});
}

/// Enter ends a name or plain text, and after anything else it is ENTER.
void Controller::press_enter() {
    const State& state = session_.kept().calculator.state();
    const bool starts_equation = state.edits_equations() && !state.has_overlay() &&
                                 (!state.draft || state.draft->text.empty());
    const std::vector<std::string> names = completions();
    if (starts_equation && typed_.size() > 2 && is_formula(typed_, state.model())) {
        session_.end_preview();
        key_word({.kind = Word::Kind::text, .equation = std::exchange(typed_, "")});
    } else if (names.size() == 1 && !state.edits_equations() &&
               meaning_of_word(typed_, state).is_unknown()) {
        typed_ = names[0];
    }
    if (!read_typed(TextEnd::closed)) return;
    const bool ends_name = is_in_name_;
    if (is_typing_text(state)) {
        key_word(end_of_plain_text(state));
    } else if (!ends_name) {
        key_word({.commands = {op("ENTER")}});
    }
}

/// Erases a character of a name, or a digit of a longer number. Otherwise it is the ← key.
void Controller::press_backspace() {
    const bool is_last_of_number = typed_.find_first_not_of("-.") >= typed_.size() - 1;
    const bool has_acted =
        session_.has_preview() && (is_last_of_number || typed_.ends_with(' ') || typed_ == "+/-");
    if (!typed_.empty() && (!has_acted || is_typing_text(calculator().state()))) {
        erase_last_character(typed_);
        session_.end_preview();
        preview_typed();
    } else if (read_typed(TextEnd::closed)) {
        key_word(key_for(Control::backspace));
    }
}

/// It drops a name, a paste or text with two meanings. Otherwise it is C.
void Controller::press_cancel() {
    const bool drops_name = !typed_.empty() && !session_.has_preview();
    if (drops_name) typed_.clear();
    if (!calculator().running() && (drops_name || paste_)) {
        stop_pasting();
        return drop_waiting_actions();
    }
    if (!read_typed(TextEnd::closed)) return;
    if (calculator().state().has_overlay() || !ambiguity_in_draft(calculator().state())) {
        key_word(key_for(Control::cancel));
        return;
    }
    perform(StoreEquation{});
    session_.complain("That equation had two meanings, so it was not stored. Undo brings it back.");
}

void Controller::perform(EditKey key) {
    using enum EditKey;
    session_.notice = {};
    if (held_) return edit_held(key);
    if (key == complete) return complete_name();
    if (key == enter) {
        press_enter();
    } else if (key == backspace) {
        press_backspace();
    } else if (key == cancel) {
        press_cancel();
    } else if (!read_typed(TextEnd::closed)) {
        // The word before the key was not keyed.
    } else if (key == left || key == right) {
        session_.scroll(key == left ? -1 : 1);
    } else {
        key_word(key_for(key == run_stop ? Control::run_stop
                         : key == up     ? Control::up
                                         : Control::down));
    }
    is_in_name_ = false;
    if (held_) return edit_held(key);
    if (typed_.empty()) session_.key_in({Word::Kind::space});
}

std::vector<std::string> Controller::completions() const {
    const State& state = calculator().state();
    if (typed_.empty() || held_ || session_.has_preview() ||
        std::holds_alternative<OperandEntry>(state.overlay)) {
        return {};
    }
    std::vector<std::string> names = key_names(state.model().family);
    for (const auto& [name, task] : task_words) {
        if (task != Task::quit || options_.can_quit) names.emplace_back(name);
    }
    const std::string start = fold_spelling(typed_);
    std::erase_if(names,
                  [&](const std::string& name) { return !fold_spelling(name).starts_with(start); });
    std::ranges::stable_sort(names, {}, [](const std::string& name) { return name.size(); });
    return names;
}

/// Extends the name as far as all its completions agree.
void Controller::complete_name() {
    const std::vector<std::string> names = completions();
    if (names.empty()) return;
    std::string common = names[0];
    for (const std::string& name : names) {
        common.erase(std::ranges::mismatch(common, name).in1, common.end());
    }
    if (common.size() >= typed_.size()) typed_ = common;
}

}  // namespace hp32
