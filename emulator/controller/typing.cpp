// The controller's keys, typing and pastes.

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/script/chunks.h"
#include "emulator/calculator/script/equation_words.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/controller/controller.h"
#include "emulator/controller/cures.h"
#include "emulator/controller/opening.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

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

/// The refusal of ambiguous plain text, if this key would put that text in memory.
std::optional<Refusal> ambiguity_ended_by(const Word& word, Snapshot trial) {
    const State before = trial.calculator.state();
    trial.reader.key_in(trial.calculator, word);
    if (trial.calculator.state().draft || trial.calculator.state().program == before.program) {
        return std::nullopt;
    }
    std::optional<Refusal> refusal = end_of_plain_text(before).refusal;
    return refusal && refusal->interpretations.size() > 1 ? refusal : std::nullopt;
}

Question which_is_meant(const Refusal& refusal) {
    Question question{refusal.interpretations.size() > 1 ? "Which is meant?" : "Keep it?",
                      refusal.reason + "."};
    question.text[0] = ascii::upper(question.text[0]);
    for (const Interpretation& choice : refusal.interpretations) {
        question.choices.push_back({fmt::format("{}   ({})", choice.equation, choice.meaning),
                                    StoreEquation{choice.equation},
                                    std::to_string(question.choices.size() + 1)});
    }
    question.choices.push_back({"Drop what was typed", StoreEquation{}, "drop"});
    return question;
}

bool has_text(std::string_view text, std::string_view capitals) {
    const auto is_same = [](char c, char capital) { return ascii::upper(c) == capital; };
    return std::search(text.begin(), text.end(), capitals.begin(), capitals.end(), is_same) !=
           text.end();
}

}  // namespace

/// Gives false if the word was not keyed.
bool Controller::key_word(const Word& word, std::string_view text) {
    const State& state = calculator().state();
    const bool is_key = word.kind == Word::Kind::keys || word.kind == Word::Kind::physical;
    std::optional<Refusal> refusal = word.refusal;
    if (!refusal && is_key && is_typing_text(state)) {
        refusal = ambiguity_ended_by(word, session_.kept());
    }
    if (word.kind == Word::Kind::space) {
        session_.key_in(word);
    } else if (calculator().running() && !stops_run(word, state.model().family)) {
        session_.complain("The program is running; R/S or C stops it.");
    } else if (refusal && !refusal->interpretations.empty()) {
        question_ = which_is_meant(*refusal);
    } else if (refusal) {
        session_.key_in(word);
        session_.notice = {refusal_text(text, *refusal), true, offer_of_model(refusal->model)};
        session_.lend().tape.add({.text = session_.notice.text});
        refusal_shown_ = session_.notice.text;
        refused_ = Type{std::string{text} + " "};
    } else {
        const Variables before = state.machine.variables;
        stop_pasting();
        session_.begin_change();
        session_.light(word);
        session_.key_in(word);
        refused_.reset();
        has_stored_by_key_ =
            has_stored_by_key_ || (state.machine.variables != before && !calculator().running());
        if (state.off) ask_to_quit();
        return true;
    }
    return word.kind == Word::Kind::space;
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
    while (!typed_.empty() && !question_) {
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
    typed_.clear();
    return is_all_keyed;
}

/// Numbers, signs and plain text show their effect as they are typed. A name waits for its end.
void Controller::preview_typed() {
    if (typed_.empty() || typed_[0] == ';' || calculator().running()) return;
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

/// A comment, or what has shown its effect, takes it before something other than a key does.
void Controller::end_typing() {
    if (session_.has_preview() || typed_.starts_with(';')) read_typed(TextEnd::closed);
}

/// Saving ends the text that is being typed, so text with two meanings must be settled first.
bool Controller::asks_what_text_means() {
    const State& state = calculator().state();
    if (!is_typing_text(state)) return false;
    const std::optional<Refusal> refusal = end_of_plain_text(state).refusal;
    if (!refusal || refusal->interpretations.size() < 2) return false;
    question_ = which_is_meant(*refusal);
    return true;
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
    if (typed_.starts_with(';') || (typed_.empty() && character == ";" &&
                                    !calculator().state().draft && !calculator().running())) {
        return type_comment(character);
    }
    const bool is_in_text =
        is_typing_text(calculator().state()) || is_spelt(typed_.substr(0, 3), "EQ[");
    if (character == "\\" && !is_in_text) return press_edit_key(EditKey::run_stop);
    if (character == "?" && !is_in_text && (typed_.empty() || session_.has_preview())) {
        return perform_task(Task::help);
    }
    // What a word had to say outlasts the space after it, and a cure the typing of its name. A
    // refusal stays until a key that is no character, as the typist may not have looked up.
    const bool asks_for_cure =
        session_.notice.cure && std::string_view{"cure"}.starts_with(typed_ + character);
    if (!trimmed(character).empty() && !asks_for_cure && session_.notice.text != refusal_shown_) {
        session_.notice = {};
    }
    constexpr std::size_t longest_word = 8192;
    if (typed_.size() >= longest_word) {
        return session_.complain("That is too long for one word; Esc drops it.");
    }
    typed_ += character;
    read_typed(TextEnd::open);
    preview_typed();
}

void Controller::perform(const Press& press) {
    session_.notice = {};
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

/// It takes back what has not shown its effect, or a digit of a longer number. Otherwise it is ←.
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

void Controller::press_edit_key(EditKey key) {
    session_.notice = {};
    if (key == EditKey::complete) return complete();
    if (key == EditKey::enter) press_enter();
    if (key == EditKey::backspace) press_backspace();
    const bool drops_name = key == EditKey::cancel && !typed_.empty() && !session_.has_preview();
    if (drops_name) typed_.clear();
    if (key == EditKey::cancel && !calculator().running() && (drops_name || paste_)) {
        stop_pasting();
        return drop_waiting_actions();
    }
    if (key == EditKey::enter || key == EditKey::backspace || !read_typed(TextEnd::closed)) {
        // The key has done its work, or the word before it was refused.
    } else if (key == EditKey::left || key == EditKey::right) {
        session_.scroll(key == EditKey::left ? -1 : 1);
    } else {
        key_word(key_for(key == EditKey::cancel     ? Control::cancel
                         : key == EditKey::run_stop ? Control::run_stop
                         : key == EditKey::up       ? Control::up
                                                    : Control::down));
    }
    is_in_name_ = false;
    if (typed_.empty()) session_.key_in({Word::Kind::space});
}

std::vector<std::string> Controller::completions() const {
    const State& state = calculator().state();
    if (typed_.empty() || session_.has_preview() ||
        std::holds_alternative<OperandEntry>(state.overlay)) {
        return {};
    }
    std::vector<std::string> names = key_names(state.model().family);
    for (const auto& word : task_words) names.emplace_back(word.first);
    const std::string start = fold_spelling(typed_);
    std::erase_if(names,
                  [&](const std::string& name) { return !fold_spelling(name).starts_with(start); });
    std::ranges::stable_sort(names, {}, [](const std::string& name) { return name.size(); });
    return names;
}

/// Extends the name as far as all its completions agree.
void Controller::complete() {
    const std::vector<std::string> names = completions();
    if (names.empty()) return;
    std::string common = names[0];
    for (const std::string& name : names) {
        common.erase(std::ranges::mismatch(common, name).in1, common.end());
    }
    if (common.size() >= typed_.size()) typed_ = common;
}

void Controller::perform(const Paste& paste) {
    session_.notice = {};
    if (typed_.starts_with(';')) return type_comment(printable(trimmed(plain_text(paste.text))));
    if (!read_typed(TextEnd::closed)) return;
    session_.key_in({Word::Kind::space});
    is_in_name_ = false;
    const OpenText as_listing{std::string{paste_name}, paste.text};
    if (paste.text.size() > max_script_bytes) return perform(as_listing);
    // Only after PRGM does a key script have any use for LBL.
    if (has_text(paste.text, "LBL") && !has_text(paste.text, "PRGM") &&
        !is_typing_text(calculator().state())) {
        const Loaded loaded = load_programs(paste.text);
        if (loaded.listing || calculator().state().workspace != Workspace::program) {
            return offer_listing(as_listing, loaded);
        }
    }
    if (calculator().running()) {
        return session_.complain("The program is running; R/S or C stops it.");
    }
    session_.begin_change();
    paste_.emplace(paste.text);
    pasted_text_ = paste.text;
    key_pasted_words(1024);
}

void Controller::key_pasted_words(Steps budget) {
    plan_to_keep(Time{500});
    const Variables before = calculator().machine().variables;
    for (Steps count = 0; paste_ && count < budget / 4 + 1 && !calculator().running(); ++count) {
        const std::optional<Word> word = session_.next_word(*paste_);
        if (!word) {
            paste_.reset();
        } else if (word->refusal) {
            refuse_paste(*word->refusal);
        } else {
            session_.key_in(*word);
        }
    }
    has_stored_by_key_ = has_stored_by_key_ || calculator().machine().variables != before;
    if (!paste_) pasted_text_.clear();
}

/// All of it is taken back, unless it only ends in a question. It may be a listing instead.
void Controller::refuse_paste(const Refusal& refusal) {
    const Script script = *std::exchange(paste_, std::nullopt);
    if (refusal.interpretations.size() > 1 && trimmed(script.rest()).empty()) {
        question_ = which_is_meant(refusal);
        return;
    }
    session_.abandon_change();
    const Loaded loaded = load_programs(pasted_text_);
    const bool has_rows = trimmed(pasted_text_).find_first_of("\r\n") != std::string_view::npos;
    const bool has_label = has_text(pasted_text_, "LBL");
    // With no label, a script with a slip in it could pass for lines with comments.
    const bool is_program = loaded.listing ? has_label || !loaded.listing->equations.empty() ||
                                                 has_text(pasted_text_, ";")
                                           : has_label && has_rows && script.row() == 1;
    if (is_program && refusal.model == nullptr) {
        return offer_listing({std::string{paste_name}, pasted_text_}, loaded);
    }
    const ScriptFault fault = script.fault(refusal);
    session_.notice = {
        fmt::format("Paste refused{}: {}", has_rows ? fmt::format(" at row {}", fault.row) : "",
                    fault.message),
        true, offer_of_model(fault.model)};
    refused_ = Paste{pasted_text_};
}

void Controller::stop_pasting() {
    if (!paste_) return;
    const std::size_t left = words_of(paste_->rest()).size();
    if (left > 0) {
        session_.complain(fmt::format("The last {} words of the paste were not keyed.", left));
    }
    paste_.reset();
}

}  // namespace hp32
