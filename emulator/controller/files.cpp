// The controller's opening, saving, change of model and quitting.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emulator/checker/post.h"
#include "emulator/controller/controller.h"
#include "emulator/controller/cures.h"
#include "emulator/controller/opening.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/raw.h"
#include "emulator/listing/printer.h"
#include "emulator/listing/saving/rewriting.h"
#include "emulator/memory/dm32_state.h"
#include "emulator/memory/memory_file.h"
#include "emulator/memory/merging.h"
#include "emulator/memory/renaming.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

std::string in_rows(const std::vector<std::string>& rows) {
    return fmt::format("{}", fmt::join(rows, "\n"));
}

std::string file_name_in(const std::string& path) { return path.substr(path.rfind('/') + 1); }

bool holds_nothing(const Calculator& calculator) {
    return calculator.program().lines.empty() && calculator.program().equations.empty() &&
           !calculator.state().draft;
}

Calculator with_program_of(const Calculator& calculator, const Calculator& other) {
    State state = calculator.state();
    state.program = other.state().program;
    return Calculator{std::move(state)};
}

Question which_version(const OpenText& open, const Loaded& loaded) {
    Question question{"Which version?", "The text has several versions of the program."};
    for (const std::string& version : loaded.versions) {
        const int number = static_cast<int>(question.choices.size()) + 1;
        question.choices.push_back(
            {version, OpenText{open.name, open.text, number}, std::to_string(number)});
    }
    return question;
}

Question about_clash(OpenText open, Opening opening, const Program& program,
                     const Listing& listing) {
    std::vector<std::string>& rows = opening.warnings;
    if (!rows.empty()) rows.insert(rows.begin(), "If the rest is kept:");
    const std::vector<Label> hanoi = hanoi_labels_in(program);
    const bool is_hanoi =
        std::ranges::find_first_of(opening.clashes, hanoi) != opening.clashes.end();
    rows.insert(rows.begin(),
                fmt::format("Memory already has {}.{}", label_list(opening.clashes),
                            is_hanoi ? " It holds Hanoi, which can always be opened again." : ""));
    Question question{"Labels clash", in_rows(rows)};
    open.on_clash = OnClash::rename;
    if (const Renaming renaming = rename_beside(program, listing); renaming.listing) {
        question.choices.push_back(
            {"Give the new routines other labels, and keep both", open, "new"});
    } else {
        question.text += "\nThe new routines cannot be renamed: " + renaming.refusal;
    }
    open.on_clash = OnClash::replace;
    question.choices.push_back({"Replace those routines and keep the rest", open, "replace"});
    open.on_clash = OnClash::replace_all;
    question.choices.push_back({"Replace all programs", open, "all"});
    return question;
}

/// With no programs and no equations.
Calculator emptied(Calculator calculator) {
    calculator.come_to_rest();
    State state = calculator.state();
    leave_program(state.machine, *state.program);
    state.program = std::make_shared<const Program>(link({}, {}, state.model()));
    state.equation = 0;
    return Calculator{std::move(state)};
}

bool has_ending(std::string_view name, std::string_view capitals) {
    return is_spelt(name.substr(name.size() - std::min(name.size(), capitals.size())), capitals);
}

/// The text for a file whose name asks for another format than a listing's.
std::optional<D32File> in_other_format(const SaveAs& save, const Calculator& calculator) {
    const Listing listing = listing_of(calculator.program());
    if (has_ending(save.name, ".D32")) {
        return write_dm32_state(
            calculator, save.old_text && is_dm32_state(*save.old_text) ? *save.old_text : "");
    }
    if (has_ending(save.name, ".RAW")) {
        RawFile file = print_raw(listing, calculator.model());
        return D32File{std::move(file.bytes), std::move(file.diagnostics)};
    }
    if (!has_ending(save.name, ".BBCODE")) return std::nullopt;
    const std::optional<std::string> post = print_post(listing);
    return post ? D32File{*post, {}}
                : D32File{"", {{.message = "no post of this program would load back unchanged"}}};
}

/// Brings a listing into view, if it has gone in behind other programs.
void point_at(Calculator& calculator, const Listing& listing) {
    const Label label = listing.lines.empty() ? no_label : label_defined(listing.lines[0]);
    if (label == no_label || calculator.program().labels[label] == 1) return;
    calculator.come_to_rest();
    calculator.perform(op("GTO"));
    calculator.perform(Letter{label});
}

}  // namespace

void Controller::replace_calculator(Calculator calculator, std::string notice) {
    debugging_.reset();
    stop_pasting();
    session_.begin_change();
    session_.replace(std::move(calculator));
    session_.notice = {std::move(notice)};
}

void Controller::perform(const OpenText& open) {
    end_typing();
    if (!open.is_edit && asks_what_text_means()) return;
    offer_listing(open, load_programs(open.text, {.version = open.version}));
}

void Controller::offer_listing(const OpenText& open, const Loaded& loaded) {
    std::vector<std::string> notes = sentences_of(loaded.diagnostics);
    if (!loaded.listing && open.is_edit) {
        return session_.complain(fmt::format(
            "{} does not load, so the old program stays. {}", file_name_in(open.name),
            notes[std::ranges::find(loaded.diagnostics, Severity::error, &Diagnostic::severity) -
                  loaded.diagnostics.begin()]));
    }
    if (!loaded.listing) {
        const bool has_choice = !open.version && loaded.versions.size() > 1;
        question_ =
            has_choice ? which_version(open, loaded) : Question{"Not opened", in_rows(notes)};
        return;
    }
    Opening opening =
        open_listing(open.is_edit ? emptied(calculator()) : calculator(), loaded, open.on_clash);
    if (!opening.calculator) {
        question_ = opening.misfit ? Question{"Not opened", opening.misfit->reason}
                                   : about_clash(open, std::move(opening), calculator().program(),
                                                 *loaded.listing);
        return;
    }
    Calculator& opened = *opening.calculator;
    notes = sentences_of(diagnostics_on(opened.model(), loaded));
    point_at(opened, *loaded.listing);
    const bool is_file = open.name != paste_name && holds_only(opened, *loaded.listing);
    if (!open.is_edit) {
        options_.file = is_file ? open.name : "";
        options_.file_text = is_file ? open.text : "";
    }
    // What came from a file or a paste is still there, so it is no work of this calculator's.
    if (open.is_edit ? open.name == options_.file : is_file || !has_unsaved_programs()) {
        saved_ = with_program_of(saved_, opened);
    }
    const std::string new_model = opened.model() == calculator().model()
                                      ? ""
                                      : fmt::format(" This is now an {}.", opened.model().title);
    replace_calculator(std::move(opened),
                       fmt::format("Opened {}: {} lines.{}", file_name_in(open.name),
                                   loaded.listing->lines.size(), new_model));
    if (open.is_edit) {
        session_.notice.text = fmt::format("Loaded {}: {} lines.{}{}", file_name_in(open.name),
                                           loaded.listing->lines.size(), new_model,
                                           notes.empty() ? "" : " " + notes[0]);
        if (session_.inputs) session_.notice.cure = Offer{"replay the last inputs", Task::replay};
        return;
    }
    // Where labels clashed, the question has already given the warnings.
    if (opening.clashes.empty()) std::ranges::move(opening.warnings, std::back_inserter(notes));
    if (!notes.empty()) question_ = Question{"Opened, with notes", in_rows(notes)};
}

void Controller::ask_to_save(Task task) {
    if (asks_what_text_means()) return;
    saving_for_ = task;
    if (task == Task::keep_and_quit) {
        request(ChooseFile{true, "All of memory goes to this file, which --state opens:"});
    } else if (holds_nothing(calculator())) {
        question_ = Question{"Nothing to save", "Memory holds no program."};
    } else {
        const bool is_own_file =
            options_.file.ends_with(".hp32") || options_.file.ends_with(".txt");
        request(ChooseFile{true,
                           "The programs and equations, with their comments, go to this file:",
                           is_own_file ? options_.file : ""});
    }
}

void Controller::perform(const SaveAs& save) {
    const bool is_memory = saving_for_ == Task::keep_and_quit;
    if (save.old_text && is_state_text(*save.old_text) && !is_memory) {
        question_ =
            Question{"Not saved", save.name + " is a memory file, and a listing would destroy it."};
        return;
    }
    if (save.name == options_.file && save.old_text && *save.old_text != options_.file_text) {
        return perform(FileChanged{*save.old_text});
    }
    Calculator settled = calculator();
    settled.settle();
    const Listing listing = listing_of(settled.program());
    std::optional<D32File> file =
        is_memory ? D32File{write_state(settled), {}} : in_other_format(save, settled);
    if (file && has_error(file->diagnostics)) {
        question_ = Question{"Not saved", text_of(file->diagnostics)};
        return;
    }
    const std::optional<std::string> patched =
        save.old_text && !file ? rewritten(*save.old_text, listing) : std::nullopt;
    if (save.old_text && !save.may_replace) {
        question_ = Question{
            "Save",
            save.name + " exists.",
            {{patched ? "Replace its program, and keep the text round it" : "Replace all of it",
              SaveAs{save.name, save.old_text, true}, "replace"}}};
        return;
    }
    const bool loses_some = file && !file->diagnostics.empty();
    if (loses_some && saving_for_ != Task::save && !save.may_lose) {
        question_ = Question{
            "What the file cannot hold",
            text_of(file->diagnostics),
            {{"Save the rest, and quit", SaveAs{save.name, save.old_text, true, true}, "quit"}}};
        return;
    }
    text_being_saved_ = file ? "" : patched ? *patched : print_listing(listing);
    request(WriteFile{save.name, file ? file->text : text_being_saved_, save.old_text});
    if (loses_some) {
        question_ = Question{"What the file cannot hold", text_of(file->diagnostics)};
    }
}

void Controller::perform(const FileWritten& written) {
    if (saving_for_ != Task::save) return request(Quit{true});
    session_.notice = {
        fmt::format("Saved {} lines in {}.", calculator().program().lines.size(), written.name)};
    // Only a listing holds all of a program, with its comments.
    if (text_being_saved_.empty()) return;
    options_.file = written.name;
    options_.file_text = text_being_saved_;
    saved_ = with_program_of(saved_, calculator());
}

bool Controller::has_unsaved_programs() const {
    const Program& program = calculator().program();
    return program.lines != saved_.program().lines ||
           program.equations != saved_.program().equations || calculator().state().draft;
}

void Controller::ask_for_model() {
    question_ = Question{"Model",
                         fmt::format("This is an {}. Memory is kept.", calculator().model().title)};
    for (const Model& model : models) {
        question_->choices.push_back({fmt::format("{}: {} bytes, {} returns", model.title,
                                                  model.memory / 2, model.return_levels),
                                      SetModel{&model},
                                      std::to_string(question_->choices.size() + 1)});
    }
}

void Controller::perform(const SetModel& choice) {
    end_typing();
    if (asks_what_text_means()) return;
    Calculator moved = calculator();
    if (const std::optional<Misfit> misfit = switch_model(moved, *choice.model)) {
        question_ = Question{"Not changed", "Something would be lost: " + misfit->reason + "."};
    } else {
        replace_calculator(std::move(moved),
                           fmt::format("This is now an {}.", choice.model->title));
    }
}

bool Controller::has_unsaved_work() const {
    if (options_.is_continuous) return false;
    if (options_.is_copy) return write_state(calculator()) != copied_;
    return has_unsaved_programs() ||
           (has_stored_by_key_ && calculator().machine().variables != saved_.machine().variables);
}

void Controller::ask_to_quit() {
    question_.reset();
    if (asks_what_text_means()) return;
    if (!has_unsaved_work()) return request(Quit{});
    question_ = Question{"Quit", "This is a scratch calculator, and it has unsaved changes."};
    if (has_unsaved_programs() && !holds_nothing(calculator())) {
        question_->choices.push_back(
            {"Save the programs as a listing, then quit", Task::save_and_quit, "save"});
    }
    question_->choices.push_back(
        {"Save all of memory, variables too, then quit", Task::keep_and_quit, "memory"});
    question_->choices.push_back({"Quit and lose the changes", Task::quit_anyway, "quit"});
}

void Controller::perform(const MemoryNotKept& failure) {
    constexpr Time retry_delay{2000};
    keep_due_ = now_ + retry_delay;
    session_.complain("Memory is not saved: " + failure.cause);
    if (!failure.was_quitting) return;
    question_ =
        Question{"Memory is not saved",
                 failure.cause,
                 {{"Save the programs elsewhere, then quit", Task::save_and_quit, "save"},
                  {"Save all of memory elsewhere, then quit", Task::keep_and_quit, "memory"},
                  {"Quit, leaving a copy in the temporary folder", Task::quit_anyway, "quit"}}};
}

}  // namespace hp32
