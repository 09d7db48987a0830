#include "keypad/commands/hanoi.h"

#include "keypad/commands/setup.h"
#include "keypad/host/failure.h"

namespace hp32 {

Calculator hanoi_calculator(const HanoiRequest& request, const Options& options) {
    if (request.puzzle.from == request.puzzle.to) {
        throw Failure{"hp32: --from and --to have to be different pegs"};
    }
    if (options.state) {
        throw Failure{"hp32: hanoi plays on a calculator of its own, and takes no --state"};
    }
    return set_up(options, request.listing).calculator;
}

ExitStatus print_hanoi(const HanoiRequest& request, const Options& options, Output& output) {
    const std::optional<std::string> failure =
        write_hanoi_run(hanoi_calculator(request, options), request.puzzle, options.step_limit(),
                        options.json, [&](std::string_view text) { output.write_rows(text); });
    output.flush();
    if (!failure) return ExitStatus::done;
    tell(located(request.listing, {.message = *failure}));
    return ExitStatus::fault;
}

}  // namespace hp32
