// Reads the command line.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <functional>
#include <set>

#include "emulator/controller/shipped_programs.h"
#include "emulator/text/text.h"
#include "keypad/commands/listings.h"
#include "keypad/commands/run.h"
#include "keypad/host/failure.h"
#include "keypad/terminal/launch.h"

namespace hp32 {
namespace {

/// CLI11 takes `-.5` and `->HMS` for options, `++` for a separator and `[STO]` for a list. Such
/// words pass through it behind this mark.
constexpr char shield = '\x01';

std::vector<std::string> shielded_arguments(int count, char** values) {
    std::vector<std::string> reversed;
    for (int at = count - 1; at > 0; --at) {
        const std::string_view word = values[at];
        const bool is_key = word.starts_with("-.") || word.starts_with("->") ||
                            word.starts_with("- ") || word.starts_with('[') || word == "++";
        reversed.push_back(is_key ? shield + std::string{word} : std::string{word});
    }
    return reversed;
}

std::string unshielded(std::string word) {
    return word.starts_with(shield) ? word.erase(0, 1) : word;
}

class CommandLine {
  public:
    CommandLine() {
        app_.set_version_flag("--version", "hp32 " HP32_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer(
            "With no command, hp32 opens the keypad, whose memory is kept when you quit.\n"
            "With just a LISTING, it opens that on a calculator that is not kept.\n"
            "Try: hp32 run hanoi H 3 1 3\n\nShipped programs:" +
            shipped_program_names());
        add_text(app_, "LISTING", keypad_listing_, listing_help);
        add_shared_options(app_);
        add_run_arguments(add_command("run", "Run a label, answering its prompts",
                                      [this] { return run_command(run_, options_, output_); }));
        add_keys();
        add_run_arguments(add_command("trace", "As run, with a row for each executed line",
                                      [this] { return trace_command(run_, options_, output_); }));
        add_run_arguments(add_command("profile",
                                      "As run, then show where the time and the memory went",
                                      [this] { return profile_command(run_, options_, output_); }));
        add_hanoi();
        add_check();
        add_list();
        add_merge();
        add_shrink();
        add_text(add_command("help", "Explain a function, a key or a subject",
                             [this] { return help(); }),
                 "WORD", help_words_, "Such as SIN, FDISP or checksum");
    }

    ExitStatus execute(int count, char** values) {
        try {
            app_.parse(shielded_arguments(count, values));
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() != 0) throw Failure{usage_complaint(error)};
            std::ostringstream help;
            app_.exit(error, help);
            chosen_ = [this, text = help.str()] {
                output_.write(text);
                return ExitStatus::done;
            };
            keypad_listing_.reset();
        }
        if (chosen_ && keypad_listing_) throw Failure{misplaced_command()};
        const ExitStatus status = chosen_ ? chosen_() : keypad_command(keypad_listing_, options_);
        output_.flush();
        return status;
    }

  private:
    static constexpr const char* model_names = "32s, 32sii, expanded or 33s";
    static constexpr const char* listing_help =
        "A file, - for standard input, or a shipped program such as hanoi";

    [[nodiscard]] std::string misplaced_command() const {
        return fmt::format("hp32: the command comes first, before '{}'",
                           printable(keypad_listing_.value_or("")));
    }

    /// A word that is no command has been taken for the keypad's LISTING.
    [[nodiscard]] std::string usage_complaint(const CLI::ParseError& error) const {
        const std::vector<CLI::App*> commands = app_.get_subcommands();
        if (keypad_listing_ && !commands.empty()) return misplaced_command();
        const std::vector<std::string> extra = app_.remaining(true);
        std::string reason = error.what();
        if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !extra.empty()) {
            const std::string word = unshielded(extra.front());
            reason = word.starts_with('-') ? fmt::format("there is no option {} here", word)
                     : keypad_listing_     ? fmt::format("'{}' is not a command", *keypad_listing_)
                                           : fmt::format("'{}' is one word too many", word);
        }
        return fmt::format("hp32: {}; see hp32 {}--help", printable(reason),
                           commands.empty() ? "" : commands.front()->get_name() + " ");
    }

    /// `hp32 help shrink` gives that command's usage, before anything in the keypad's help.
    ExitStatus help() {
        const auto is_named = [&](CLI::App* command) {
            return help_words_ == std::vector{command->get_name()};
        };
        const std::vector<CLI::App*> named = app_.get_subcommands(is_named);
        if (named.empty() || options_.json) return help_command(help_words_, options_, output_);
        output_.write(named.front()->help("hp32"));
        try {
            return help_command(help_words_, options_, output_);
        } catch (const Failure&) {
            return ExitStatus::done;
        }
    }

    /// Accepts a whole number from `least` to `most`.
    static CLI::Validator whole_number(std::int64_t least,
                                       std::optional<std::int64_t> most = std::nullopt) {
        const CLI::Range range{least, most.value_or(std::numeric_limits<std::int64_t>::max())};
        const std::string bounds = most ? fmt::format("from {} to {}", least, *most)
                                        : fmt::format("that is {} or more", least);
        const auto complaint = [=](std::string& text) {
            return range(text).empty()
                       ? ""
                       : fmt::format("give a whole number {}, not '{}'", bounds, text);
        };
        return {complaint, ""};
    }

    void set_model(const std::string& name) {
        const Model* model = find_model(plain_model_name(name));
        if (model == nullptr) {
            throw CLI::ValidationError{"--model",
                                       fmt::format("give {}, not '{}'", model_names, name)};
        }
        options_.model = *model;
    }

    template <class Value>
    static CLI::Option* add_text(CLI::App& command, const std::string& name, Value& value,
                                 const std::string& help) {
        return command.add_option(name, value, help)
            ->transform(unshielded)
            ->type_name(name.starts_with('-') ? "TEXT" : "");
    }

    CLI::App& add_command(const std::string& name, const std::string& help,
                          const std::function<ExitStatus()>& action) {
        CLI::App& command = *app_.add_subcommand(name, help);
        command.footer("");
        command.callback([this, action] { chosen_ = action; });
        add_shared_options(command);
        return command;
    }

    void add_shared_options(CLI::App& command) {
        command
            .add_option_function<std::string>(
                "--model", [this](const std::string& name) { set_model(name); },
                fmt::format("The calculator to imitate: {}", model_names))
            ->type_name("MODEL");
        command.add_flag("--json", options_.json, "Print JSON");
        command
            .add_option("--max-steps", options_.max_steps,
                        "Stop after N program lines; 0 for no limit")
            ->check(whole_number(0))
            ->type_name("N");
        // The other commands take these only to say what to do instead, so their help hides them.
        const std::set<std::string> with_memory{"hp32", "run", "keys", "trace", "profile"};
        const std::string group = with_memory.contains(command.get_name()) ? "Options" : "";
        add_text(command, "--state", options_.state,
                 "Start from this memory file, and save back to it")
            ->type_name("FILE")
            ->group(group);
        command
            .add_flag("--replace", options_.replace,
                      "Let the listing replace routines in that memory")
            ->group(group);
        command
            .add_option("--pick", options_.pick, "Take the Nth version of the program on a page")
            ->check(whole_number(1, 1000))
            ->type_name("N");
    }

    void add_run_arguments(CLI::App& command) {
        add_text(command, "LISTING", run_.listing, listing_help)->required();
        add_text(command, "LABEL", run_.run.label,
                 "The label to run; without it, the labels to start from are listed");
        add_text(
            command, "VALUE", run_.run.values,
            "Answers to the prompts, in order or as A=3; with no prompts, numbers for the stack");
        command.add_flag("--stack", run_.shows_stack, "Print T, Z and Y as well as X");
        add_text(command, "--keys", run_.run.keys, "A key script to play first")->type_name("KEYS");
    }

    void add_keys() {
        CLI::App& command = add_command("keys", "Play a key script and print the display",
                                        [this] { return keys_command(keys_, options_, output_); });
        add_text(command, "--load", keys_.listing, listing_help)->type_name("LISTING");
        add_text(command, "KEYS", keys_.keys,
                 "Keys such as 2 ENTER 3 + or XEQ H; without any, standard input");
    }

    void add_check() {
        CLI::App& command =
            add_command("check", "Compare checksums, find faults and say how to start a program",
                        [this] { return check_command(check_, options_, output_); });
        add_text(command, "LISTING", check_.listing, listing_help)->required();
        add_text(command, "--got", check_.got,
                 "Your calculator's checksum for a label or equation; finds the slip")
            ->type_name("C=1FF0")
            ->allow_extra_args(false)
            ->delimiter(',');
    }

    void add_list() {
        CLI::App& command = add_command("list", "Print a clean listing",
                                        [this] { return list_command(list_, options_, output_); });
        add_text(command, "LISTING", list_.listing, listing_help)->required();
        command.add_flag("--ascii", list_.ascii, "Use only ASCII characters");
        command.add_flag("--renumber", list_.renumber,
                         "Take the lines in order, whatever their numbers say");
        std::vector<CLI::Option*> choices{command.add_flag(
            "--explain", list_.explain, "Print the text with what became of each row")};
        const auto add_format = [&](const std::string& name, ListingFormat format,
                                    const std::string& help) {
            CLI::Option* flag = command.add_flag_callback(
                name, [this, format] { list_.format = format; }, help);
            for (CLI::Option* other : choices) flag->excludes(other);
            choices.push_back(flag);
        };
        add_format("--keystrokes", ListingFormat::keystrokes,
                   "Print the keys to press on a real calculator");
        add_format("--d32", ListingFormat::d32, "Print a state file for the DM32");
        add_format("--raw", ListingFormat::raw, "Print a program file for the Emu42 emulator");
        add_format("--bbcode", ListingFormat::bbcode, "Print a forum post");
    }

    void add_merge() {
        CLI::App& command =
            add_command("merge", "Join listings, renaming labels that clash",
                        [this] { return merge_command(merged_, options_, output_); });
        add_text(command, "LISTING", merged_, "Two or more; the first keeps its labels")
            ->required();
    }

    void add_shrink() {
        CLI::App& command =
            add_command("shrink", "Print a smaller program that does the same",
                        [this] { return shrink_command(shrink_, options_, output_); });
        add_text(command, "LISTING", shrink_.listing, listing_help)->required();
        add_text(command, "--keep", shrink_.keep,
                 "Stack levels to keep the same: x, y, z, t, and l for LASTx")
            ->type_name("LEVELS");
        add_text(command, "--entries", shrink_.entries,
                 "The only labels that you run from the keyboard, as in AB")
            ->type_name("LABELS");
    }

    void add_hanoi() {
        CLI::App& command = add_command("hanoi", "Watch the Towers of Hanoi run", [this] {
            return hanoi_.words || options_.json ? print_hanoi(hanoi_, options_, output_)
                                                 : visualiser_command(hanoi_, options_);
        });
        command.add_option("DISCS", hanoi_.puzzle.discs, "How many discs; 3 unless given")
            ->check(whole_number(0, most_discs))
            ->type_name("");
        command.add_option("--from", hanoi_.puzzle.from, "The peg to start on; 1 unless given")
            ->check(whole_number(1, peg_count))
            ->type_name("PEG");
        command.add_option("--to", hanoi_.puzzle.to, "The peg to end on; 3 unless given")
            ->check(whole_number(1, peg_count))
            ->type_name("PEG");
        add_text(command, "--listing", hanoi_.listing, "Another listing, such as hanoi-iterative")
            ->type_name("LISTING");
        command.add_flag("--words", hanoi_.words, "Print the run as sentences");
    }

    CLI::App app_{"An HP-32S and HP-32SII RPN calculator for the terminal and the browser.",
                  "hp32"};
    std::function<ExitStatus()> chosen_;
    Output output_;
    Options options_;
    std::optional<std::string> keypad_listing_;
    RunRequest run_;
    KeysRequest keys_;
    HanoiRequest hanoi_;
    CheckRequest check_;
    ListRequest list_;
    std::vector<std::string> merged_;
    ShrinkRequest shrink_;
    std::vector<std::string> help_words_;
};

}  // namespace
}  // namespace hp32

int main(int count, char** values) {
    // A closed pipe and a file-size limit then show as failed writes, which are handled.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(hp32::CommandLine{}.execute(count, values));
    } catch (const std::exception& failure) {
        if (*failure.what() != '\0') hp32::tell(failure.what());
        return static_cast<int>(hp32::ExitStatus::refused);
    }
}
