#include "keypad/terminal/librarian.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "emulator/calculator/key_script.h"
#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/printer.h"
#include "emulator/memory/program_memory.h"
#include "keypad/host/failure.h"
#include "keypad/host/files.h"
#include "keypad/host/shipped_programs.h"

namespace hp32 {

namespace {

/// No shell has seen the path, so `~/` is still there.
std::string expanded_path(const std::string& path) {
    const char* home = std::getenv("HOME");
    return path.starts_with("~/") && home != nullptr ? home + path.substr(1) : path;
}

/// The first comment row of a shipped program.
std::string title_of(std::string_view text) {
    const std::string_view row = text.substr(0, text.find('\n'));
    return std::string{row.substr(std::min(row.find_first_not_of("; "), row.size()))};
}

bool is_empty(const Program& program) { return program.lines.empty() && program.equations.empty(); }

/// Brings a listing into view, if it has gone in behind other programs.
void point_at(Calculator& calculator, const Listing& listing) {
    if (listing.lines.empty() || !is_label(listing.lines[0])) return;
    const Label label = label_defined(listing.lines[0]);
    if (calculator.program().labels[label] == 1) return;
    calculator.come_to_rest();
    calculator.perform(op("GTO"));
    calculator.perform(Letter{label});
}

bool has_label(const Listing& listing) {
    return std::ranges::count(listing.lines, op("LBL"), &Line::op) > 0;
}

}  // namespace

void Librarian::report(const std::string& title, const std::string& text) {
    dialog_ = Dialog::question(title, text, {}, {});
}

bool Librarian::has_unsaved_edits() const {
    const Program& program = desk_.calculator().program();
    return program.lines != saved_->lines || program.equations != saved_->equations ||
           desk_.calculator().state().draft;
}

void Librarian::ask_to_open() {
    std::vector<Dialog::Choice> programs;
    for (const ShippedFile& program : shipped_programs()) {
        programs.push_back({std::string{program.name}, title_of(program.text)});
    }
    dialog_ =
        Dialog::entry("Open", "Type the path of a listing, or pick a program with the arrows.", "",
                      programs, [this](const std::string& name) {
                          try {
                              const std::string path = expanded_path(name);
                              std::error_code error;
                              if (path == "-" || std::filesystem::is_other(path, error)) {
                                  throw Failure{name + ": that is not an ordinary file"};
                              }
                              open_text(read_listing(path), path);
                          } catch (const Failure& failure) {
                              report("Not opened", failure.what());
                          }
                      });
}

void Librarian::open_text(const std::string& text, const std::string& source,
                          std::optional<int> version) {
    try {
        offer(load_text(text, source, {.version = version}), source);
    } catch (const Failure& failure) {
        if (version || !load_listing(text, {.version = 2}).listing) {
            return report("Not opened", failure.what());
        }
        dialog_ = Dialog::entry(
            "Which version?", fmt::format("{}\nType its number.", failure.what()), "1", {},
            [this, text, source](const std::string& number) {
                open_text(text, source, std::max(std::atoi(number.substr(0, 4).c_str()), 1));
            });
    }
}

void Librarian::offer(const LoadedListing& loaded, const std::string& source) {
    const Program& program = desk_.calculator().program();
    const std::vector<Label> clashes = clashing_labels(program, loaded.listing);
    if (clashes.empty()) return add(loaded, source, Replacing::clashes);
    std::vector<std::string> rows = merge_warnings(program, loaded.listing);
    if (!rows.empty()) rows.insert(rows.begin(), "If the rest is kept:");
    rows.insert(rows.begin(), fmt::format("Memory already has {}.", label_list(clashes)));
    dialog_ = Dialog::question(
        "Labels clash", fmt::to_string(fmt::join(rows, "\n")),
        {{"r", "Replace those routines and keep the rest"}, {"a", "Replace all programs"}},
        [this, loaded, source](const std::string& choice) {
            add(loaded, source, choice == "a" ? Replacing::everything : Replacing::clashes);
        });
}

void Librarian::add(const LoadedListing& loaded, const std::string& source, Replacing replacing) {
    const Listing& listing = loaded.listing;
    Calculator calculator = desk_.calculator();
    if (replacing == Replacing::everything) clear_programs(calculator);
    std::vector<std::string> notes = loaded.notices;
    // Where labels clash, the question has already warned of these.
    if (clashing_labels(calculator.program(), listing).empty()) {
        std::ranges::copy(merge_warnings(calculator.program(), listing), std::back_inserter(notes));
    }
    if (is_empty(calculator.program()) && listing.model) {
        std::ignore = switch_model(calculator, loaded.model);
    }
    if (const auto reason = add_listing_to_any_model(calculator, listing)) {
        return report("Not opened", *reason);
    }

    point_at(calculator, listing);
    const std::string change_of_model =
        calculator.model() == desk_.calculator().model()
            ? ""
            : fmt::format(" This is now an {}.", calculator.model().title);
    if (!has_unsaved_edits()) saved_ = calculator.state().program;
    desk_.change([&](Calculator& own) { own = calculator; });
    desk_.notice = {fmt::format("Opened {}: {} lines.{}",
                                std::filesystem::path{source}.filename().string(),
                                listing.lines.size(), change_of_model)};
    if (!notes.empty()) report("Opened, with notes", fmt::to_string(fmt::join(notes, "\n")));
}

void Librarian::save_to(const std::string& path, const std::function<void()>& then) {
    Calculator calculator = desk_.calculator();
    calculator.settle();
    try {
        write_file(path, print_listing(listing_of(calculator.program())));
    } catch (const Failure& failure) {
        return report("Not saved", failure.what());
    }
    source_ = path;
    saved_ = calculator.state().program;
    desk_.notice = {fmt::format("Saved {} lines in {}.", saved_->lines.size(), path)};
    if (then) then();
}

void Librarian::ask_to_save(const std::function<void()>& then) {
    if (is_empty(desk_.calculator().program()) && !has_unsaved_edits()) {
        return report("Nothing to save", "Memory holds no program.");
    }
    // A page or a .d32 file holds more than the program, so it is not offered for overwriting.
    const std::string draft = source_.ends_with(".hp32") ? source_ : "";
    dialog_ = Dialog::entry(
        "Save", "The programs and equations, with their comments, go to this file:", draft, {},
        [this, then](const std::string& name) {
            const std::string path = expanded_path(name);
            std::error_code error;
            if (!std::filesystem::exists(path, error)) return save_to(path, then);
            dialog_ = Dialog::question(
                "Save", path + " exists.", {{"r", "Replace it"}},
                [this, path, then](const std::string& /*choice*/) { save_to(path, then); });
        });
}

void Librarian::ask_for_model() {
    std::vector<Dialog::Choice> choices;
    choices.reserve(models.size());
    for (const Model& model : models) {
        choices.push_back({std::to_string(choices.size() + 1),
                           fmt::format("{}: {} bytes, {} returns", model.title, model.memory / 2,
                                       model.return_levels)});
    }
    dialog_ = Dialog::question(
        "Model", fmt::format("This is an {}. Memory is kept.", desk_.calculator().model().title),
        choices, [this](const std::string& number) {
            Calculator calculator = desk_.calculator();
            if (const auto reason = switch_model(calculator, models.at(number[0] - '1'))) {
                return report("Not changed", "Something would be lost: " + *reason + ".");
            }
            desk_.change([&](Calculator& own) { own = calculator; });
        });
}

void Librarian::take_paste(const std::string& text) {
    const Loaded loaded = load_listing(text);
    const bool could_be_script = text.size() <= max_script_bytes;
    const std::vector<ScriptWord> words =
        could_be_script ? split_script(text) : std::vector<ScriptWord>{};
    const std::optional<ScriptFault> fault = check_script(words);
    const bool is_script = could_be_script && !fault;
    const bool keys_a_program = std::ranges::any_of(
        words, [](const ScriptWord& word) { return word.text == "PRGM" || word.text == "prgm"; });
    const State& state = desk_.calculator().state();
    const bool is_one_row = words.empty() || words.back().row == words.front().row;
    const std::string row = is_one_row ? text.substr(0, text.find_first_of("\r\n")) : "";
    const bool wants_equation = state.draft || (state.edits_equations() && !is_script);

    if (wants_equation && !parse_equation(normalize_equation(row)).fault) {
        desk_.change([&](Calculator& calculator) { calculator.type_equation(row); });
    } else if (is_script && (keys_a_program || !loaded.listing || !has_label(*loaded.listing))) {
        std::vector<std::string> texts;
        texts.reserve(words.size());
        for (const ScriptWord& word : words) texts.push_back(word.text);
        if (!texts.empty()) desk_.queue_script(std::move(texts));
    } else if (loaded.listing || !is_one_row || !fault) {
        open_text(text, "the paste");
    } else {
        desk_.complain("Paste refused: " + fault->message);
    }
}

}  // namespace hp32
