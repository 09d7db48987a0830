#include "keypad/commands/keys.h"

#include <fmt/format.h>

#include "keypad/commands/result.h"
#include "keypad/host/failure.h"

namespace hp32 {

std::optional<ScriptFault> play_keys(Calculator& calculator, std::string_view script,
                                     std::string_view source, const PlayOptions& options) {
    const auto placed = [&](std::size_t row, const std::string& message) {
        return located(source, {.row = source == "-" ? row : 0, .message = message});
    };
    PlayOptions cautious = options;
    cautious.on_caution = [&](std::size_t row, const std::string& text) {
        tell(placed(row, text));
    };
    std::optional<ScriptFault> fault = play_script(calculator, script, cautious);
    if (!fault || fault->kind != ScriptFault::Kind::bad_word) return fault;
    throw Failure{
        placed(fault->row, fault->message + (fault->needs_32sii ? "; try --model 32sii" : ""))};
}

ExitStatus keys_command(const KeysRequest& request, const Options& options, Output& output) {
    const bool reads_input = request.keys.empty();
    if (reads_input && request.listing == "-") {
        throw Failure{"hp32: standard input cannot be both the listing and the keys"};
    }
    const std::string script = reads_input ? read_file("-", max_script_bytes)
                                           : fmt::to_string(fmt::join(request.keys, " "));
    Workbench bench = open_workbench(options, request.listing);
    JsonResult json{output};
    PlayOptions play{.step_limit = options.step_limit()};
    if (options.json) play.on_shown = [&](const Shown& shown) { json.add(shown); };
    const std::optional<ScriptFault> fault =
        play_keys(bench.calculator, script, reads_input ? "-" : "hp32", play);
    bench.save();
    options.json ? json.finish(bench.calculator)
                 : output.write_row(bench.calculator.display().text);
    output.flush();
    return report_ending(bench, fault);
}

}  // namespace hp32
