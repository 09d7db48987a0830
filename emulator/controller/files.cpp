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
#include "emulator/text/wording.h"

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
    if (holds_listing(program, listing)) {
        open.on_clash = OnClash::replace;
        return {"Already in memory",
                "Memory already has this program, line for line.",
                {{"Replace it, to take the comments and checksums of this copy", open, "replace"}}};
    }
    std::vector<std::string>& rows = opening.warnings;
    if (!rows.empty()) rows.insert(rows.begin(), "If you replace only those routines:");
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

/// Puts someone who was in program entry or the equation list back where they were.
Calculator at_same_place(const Calculator& reloaded, const State& before) {
    State state = reloaded.state();
    const Program& program = *state.program;
    if (before.workspace == Workspace::program) {
        state.workspace = Workspace::program;
        const std::set<Address> line = moved_lines({before.line_shown()}, *before.program, program);
        state.machine.pc = line.empty() ? program_top : *line.begin();
    } else if (before.workspace == Workspace::equations && state.model().has_equations()) {
        state.workspace = Workspace::equations;
        state.equation = std::min(before.equation, program.equations.size());
    }
    return Calculator{std::move(state)};
}

/// `a.hp32: 7 lines. This is now an HP-32SII.`
std::string summary_of(const OpenText& open, const Listing& listing, const Calculator& before,
                       const Calculator& after) {
    return fmt::format("{}: {}.{}", file_name_in(open.name), counted(listing.lines.size(), "line"),
                       after.model() == before.model()
                           ? ""
                           : fmt::format(" This is now an {}.", after.model().title));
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
                : D32File{
                      "",
                      {{.message = "a forum post of this program would not load back unchanged"}}};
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
    const Loaded loaded = load_programs(open.text, {.version = open.version});
    open.is_edit ? reload(open, loaded) : offer_listing(open, loaded);
}

void Controller::offer_listing(const OpenText& open, const Loaded& loaded) {
    if (!end_typed_equation()) return;
    if (!loaded.listing) {
        const bool has_choice = !open.version && loaded.versions.size() > 1;
        question_ = has_choice ? which_version(open, loaded)
                               : Question{"Not opened", text_of(loaded.diagnostics)};
        return;
    }
    const Listing& listing = *loaded.listing;
    Opening opening = open_listing(calculator(), loaded, open.on_clash);
    if (!opening.calculator) {
        question_ = opening.misfit
                        ? Question{"Not opened", as_sentence(opening.misfit->reason)}
                        : about_clash(open, std::move(opening), calculator().program(), listing);
        return;
    }
    Calculator& opened = *opening.calculator;
    std::vector<std::string> notes = sentences_of(diagnostics_on(opened.model(), loaded));
    point_at(opened, listing);
    const bool is_file = open.name != paste_name && holds_only(opened, listing);
    options_.file = is_file ? open.name : "";
    options_.file_text = is_file ? open.text : "";
    // What came from a file or a paste is still there, so it does not count as unsaved.
    if (is_file || !has_unsaved_programs()) saved_ = with_program_of(saved_, opened);
    replace_calculator(opened, "Opened " + summary_of(open, listing, calculator(), opened));
    // Where labels clashed, the question has already given the warnings.
    if (opening.clashes.empty()) std::ranges::move(opening.warnings, std::back_inserter(notes));
    if (!notes.empty()) question_ = Question{"Opened, with notes", in_rows(notes)};
}

/// Takes a new version of all the programs and equations, with no question.
void Controller::reload(const OpenText& open, const Loaded& loaded) {
    end_typing();
    Opening opening =
        loaded.listing ? open_listing(emptied(calculator()), loaded, open.on_clash) : Opening{};
    if (!opening.calculator) {
        const auto error =
            std::ranges::find(loaded.diagnostics, Severity::error, &Diagnostic::severity);
        return session_.complain(
            fmt::format("{} does not load, so the old program stays. {}", file_name_in(open.name),
                        opening.misfit ? as_sentence(opening.misfit->reason) : text_of({*error})));
    }
    const Calculator opened = at_same_place(*opening.calculator, calculator().state());
    if (open.name == options_.file) saved_ = with_program_of(saved_, opened);
    const std::vector<std::string> notes = sentences_of(diagnostics_on(opened.model(), loaded));
    replace_calculator(opened, "Loaded " + summary_of(open, *loaded.listing, calculator(), opened) +
                                   (notes.empty() ? "" : " " + notes[0]));
    if (session_.inputs) session_.notice.cure = Offer{"replay the last inputs", Task::replay};
}

void Controller::ask_to_save(Task task) {
    if (!end_typed_equation()) return;
    saving_for_ = task;
    if (task == Task::save_memory_and_quit) {
        request(ChooseFile{true, "Save all of memory in this file, which hp32 --state can open:"});
    } else if (holds_nothing(calculator())) {
        question_ = Question{"Nothing to save", "Memory holds no program."};
    } else {
        const bool is_own_file =
            options_.file.ends_with(".hp32") || options_.file.ends_with(".txt");
        request(ChooseFile{true,
                           "Save the programs and equations, with their comments, in this file:",
                           is_own_file ? options_.file : ""});
    }
}

void Controller::perform(const SaveAs& save) {
    const bool is_memory = saving_for_ == Task::save_memory_and_quit;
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
        question_ = Question{"Save",
                             save.name + " exists already.",
                             {{patched ? "Replace its program, and keep the text around it"
                                       : "Replace all of it, and lose the text that it has now",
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
    session_.notice = {fmt::format(
        "Saved {} in {}.", counted(calculator().program().lines.size(), "line"), written.name)};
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
    question_ = Question{
        "Model",
        fmt::format("This is an {}. Your programs and data move to the model that you choose.",
                    calculator().model().title)};
    for (const Model& model : models) {
        question_->choices.push_back({fmt::format("{}: {} bytes, {} returns", model.title,
                                                  model.memory / 2, model.return_levels),
                                      SetModel{&model},
                                      std::to_string(question_->choices.size() + 1)});
    }
}

void Controller::perform(const SetModel& choice) {
    if (!end_typed_equation()) return;
    Calculator moved = calculator();
    if (const std::optional<Misfit> misfit = switch_model(moved, *choice.model)) {
        question_ =
            Question{"Not changed", as_sentence("something would be lost: " + misfit->reason)};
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
    if (!options_.can_quit) {
        session_.notice = {"To leave, close the tab."};
        return;
    }
    question_.reset();
    if (!end_typed_equation()) return;
    if (!has_unsaved_work()) return request(Quit{});
    question_ = Question{"Quit", "This is a scratch calculator, and it has unsaved changes."};
    if (has_unsaved_programs() && !holds_nothing(calculator())) {
        question_->choices.push_back(
            {"Save the programs as a listing, then quit", Task::save_and_quit, "save"});
    }
    question_->choices.push_back(
        {"Save all of memory, variables too, then quit", Task::save_memory_and_quit, "memory"});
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
                  {"Save all of memory elsewhere, then quit", Task::save_memory_and_quit, "memory"},
                  {"Quit, leaving a copy in the temporary folder", Task::quit_anyway, "quit"}}};
}

}  // namespace hp32
