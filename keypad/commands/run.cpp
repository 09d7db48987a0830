#include "keypad/commands/run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "emulator/views/check_report.h"
#include "emulator/views/profile_report.h"
#include "emulator/views/result_view.h"
#include "emulator/views/trace_view.h"
#include "keypad/commands/setup.h"
#include "keypad/host/failure.h"

namespace hp32 {
namespace {

/// One command's calculator, from loading it to the exit status.
class Job {
  public:
    /// The rows of the key script count only if it came from standard input.
    Job(const Options& options, const std::optional<std::string>& listing,
        std::string script_source, Output& output)
        : setup_{set_up(options, listing)},
          script_source_{std::move(script_source)},
          output_{output} {
        play.step_limit = options.step_limit();
        play.on_notice = [this](std::size_t row, const std::string& text) { notify(row, text); };
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    [[nodiscard]] Calculator& calculator() { return setup_.calculator; }

    /// What is shown goes out as it comes, so that a run of any length needs no more memory.
    void stream_json() {
        play.on_shown = [this](const Shown& shown) {
            output_.write(std::exchange(has_begun_json_, true) ? "," : R"({"shown":[)");
            output_.write(json_text(shown.text));
        };
    }

    void run(const LabelRun& run) {
        if (run.label.empty()) {
            throw Failure{"hp32: name the LABEL to run\n" + entries_text(calculator())};
        }
        const auto ask = [this](const std::string& prompt,
                                const std::string& refusal) -> std::optional<std::string> {
            output_.flush();
            if (!refusal.empty()) {
                tell(refusal + ". Type a number, or just Enter to keep the one shown.");
            }
            std::ignore = write_all(STDERR_FILENO, prompt + "  ");
            std::array<char, 4096> row{};
            if (std::fgets(row.data(), static_cast<int>(row.size()), stdin) == nullptr) {
                return std::nullopt;
            }
            return row.data();
        };
        const bool can_start = has_label(calculator(), run.label);
        end(run_label(calculator(), run, play, isatty(STDIN_FILENO) != 0 ? ask : Asker{}),
            can_start);
    }

    /// Saves memory, unless the command has failed for want of its label.
    void end(std::optional<ScriptFault> fault, bool could_start = true) {
        if (fault && fault->kind == ScriptFault::Kind::bad_word) {
            throw Failure{
                located(fault->row == 0 ? "hp32" : script_source_,
                        {.row = script_source_ == "-" ? fault->row : 0,
                         .message = fault->message,
                         .remedy = fault->model != nullptr ? Remedy::use_model : Remedy::none,
                         .model = fault->model})};
        }
        if (fault && fault->kind == ScriptFault::Kind::step_limit) {
            fault->message += "; --max-steps changes it";
        }
        ending_ = ending_of(calculator(), setup_.listing, fault);
        if (setup_.memory && (could_start || !ending_)) setup_.memory->save(calculator());
        for (const std::string& notice : closing_notices(calculator(), setup_.memory != nullptr)) {
            notify(0, notice);
        }
    }

    /// Ends the JSON object, with `more` members, or else writes `text`.
    ExitStatus finish(std::string_view text, bool is_object, const Json& more = Json::object()) {
        Json result = result_json(calculator(), notices_);
        result.update(more);
        if (is_object) output_.write(has_begun_json_ ? "]," : R"({"shown":[],)");
        output_.write(is_object ? json_text(result).substr(1) + "\n" : text);
        output_.flush();
        if (ending_) tell(located(setup_.source, *ending_));
        return ending_ ? ExitStatus::fault : ExitStatus::done;
    }

    PlayOptions play;

  private:
    void notify(std::size_t row, const std::string& text) {
        constexpr std::size_t most_notices = 1000;
        if (notices_.size() > most_notices) return;
        notices_.push_back(notices_.size() == most_notices ? "there are more notices than these"
                                                           : text);
        tell(located(row == 0 ? "hp32" : script_source_,
                     {.row = script_source_ == "-" ? row : 0, .message = notices_.back()}));
    }

    Setup setup_;
    std::string script_source_;
    Output& output_;
    bool has_begun_json_ = false;
    std::vector<std::string> notices_;
    std::optional<Diagnostic> ending_;
};

}  // namespace

ExitStatus run_command(const RunRequest& request, const Options& options, Output& output) {
    Job job{options, request.listing, "--keys", output};
    job.play.on_shown = [&](const Shown& shown) { output.write_row(shown.text); };
    if (options.json) job.stream_json();
    job.run(request.run);
    return job.finish(stack_rows(job.calculator(), request.shows_stack), options.json);
}

ExitStatus trace_command(const RunRequest& request, const Options& options, Output& output) {
    Job job{options, request.listing, "--keys", output};
    TraceView view{job.calculator(), options.json};
    job.play.on_shown = [&](const Shown& shown) { output.write_rows(view.shown_row(shown)); };
    job.play.on_line = [&](Address address) { output.write_rows(view.line_row(address)); };
    job.run(request.run);
    return job.finish(options.json ? "" : stack_rows(job.calculator(), request.shows_stack), false);
}

ExitStatus profile_command(const RunRequest& request, const Options& options, Output& output) {
    Job job{options, request.listing, "--keys", output};
    job.calculator() = profiling(job.calculator());
    job.play.on_shown = [&](const Shown& shown) { output.write_row(shown.text); };
    if (options.json) job.stream_json();
    job.run(request.run);
    const ProfileReport report = profile_report(job.calculator());
    if (options.json) return job.finish("", true, profile_json(report));
    return job.finish(
        stack_rows(job.calculator(), request.shows_stack) + '\n' + profile_text(report), false);
}

ExitStatus keys_command(const KeysRequest& request, const Options& options, Output& output) {
    const bool reads_input = request.keys.empty();
    if (reads_input && request.listing == "-") {
        throw Failure{"hp32: standard input cannot be both the listing and the keys"};
    }
    const std::string script = reads_input ? read_file("-", max_script_bytes)
                                           : fmt::format("{}", fmt::join(request.keys, " "));
    Job job{options, request.listing, reads_input ? "-" : "hp32", output};
    if (options.json) job.stream_json();
    job.end(play_script(job.calculator(), script, job.play));
    return job.finish(job.calculator().display().text + "\n", options.json);
}

}  // namespace hp32
