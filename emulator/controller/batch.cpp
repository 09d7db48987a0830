#include "emulator/controller/batch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "emulator/calculator/script/key_names.h"
#include "emulator/checker/reach.h"
#include "emulator/instructions/table.h"
#include "emulator/memory/merging.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

using Fault = std::optional<ScriptFault>;

ScriptFault wrong_usage(std::string message) { return {.message = std::move(message)}; }

bool is_named_value(std::string_view text) { return text.size() > 2 && text[1] == '='; }

/// The values of a run, by the variable that they name; those with no name are under zero.
class Values {
  public:
    /// A value is read when it is used, as the program may change the base before then.
    Fault add(const std::string& text, const Calculator& calculator) {
        const std::optional<Operand> name =
            is_named_value(text) ? letter_named(text.substr(0, 1)) : Operand{};
        State state = calculator.state();
        const auto is_number = [&] { return !meaning_of_value(bare(text), state).is_unknown(); };
        if (!is_number()) state.machine.modes.base = Base::decimal;
        if (!is_number() &&
            std::ranges::count(calculator.program().lines, op("HEX"), &Line::op) > 0) {
            state.machine.modes.base = Base::hexadecimal;
        }
        if (!name || !is_number()) {
            return wrong_usage(
                fmt::format("'{}' is not a value; give a number, or a name and a number as in A=3",
                            printable(text)));
        }
        waiting_[*name].push_back(text);
        return std::nullopt;
    }

    /// The first value named for `target`, or else the first with no name.
    std::optional<std::string> take(Register target) {
        auto& queue =
            waiting_[target < waiting_.size() && !waiting_[target].empty() ? target : no_register];
        if (queue.empty()) return std::nullopt;
        std::string value{bare(queue.front())};
        queue.pop_front();
        return value;
    }

    [[nodiscard]] Fault unused() const {
        std::vector<std::string> texts;
        for (const auto& queue : waiting_) texts.insert(texts.end(), queue.begin(), queue.end());
        if (texts.empty()) return std::nullopt;
        return ScriptFault{
            ScriptFault::Kind::unused_value, 0,
            printable(fmt::format("the program never asked for {}", fmt::join(texts, " ")))};
    }

  private:
    static std::string_view bare(std::string_view text) {
        return text.substr(is_named_value(text) ? 2 : 0);
    }

    std::array<std::deque<std::string>, index_register + 1> waiting_;
};

Fault key_value(Calculator& calculator, const std::string& text, std::string_view purpose) {
    const Word word = meaning_of_value(text, calculator.state());
    if (word.refusal) {
        return wrong_usage(
            fmt::format("{} cannot {}: {}", excerpt(text), purpose, word.refusal->reason));
    }
    WordReader{}.key_in(calculator, word);
    calculator.end_number();
    return std::nullopt;
}

Fault answer_prompt(Calculator& calculator, Values& values, const Asker& ask) {
    const Register target = calculator.machine().prompt.target;
    if (const std::optional<std::string> text = values.take(target)) {
        return key_value(calculator, *text, fmt::format("answer {}?", register_name(target)));
    }
    for (std::string refusal; ask;) {
        const std::optional<std::string> typed = ask(calculator.display().text, refusal);
        if (!typed) break;
        const std::string text{trimmed(plain_text(*typed))};
        const Fault fault =
            text.empty() ? std::nullopt : key_value(calculator, text, "be the answer");
        if (!fault) return std::nullopt;
        refusal = fault->message;
    }
    return ScriptFault{ScriptFault::Kind::unanswered, 0,
                       fmt::format("no value for the prompt {}?", register_name(target))};
}

}  // namespace

Start start_with(std::optional<Calculator> memory, const Loaded* loaded,
                 const std::optional<Model>& asked, OnClash on_clash) {
    const auto refuse = [](std::string message, const Model* model) {
        return Start{std::nullopt,
                     {{.message = std::move(message),
                       .remedy = model != nullptr ? Remedy::use_model : Remedy::none,
                       .model = model}}};
    };
    if (!memory) {
        return {loaded != nullptr ? Calculator{*loaded->listing, loaded->model}
                                  : Calculator{asked.value_or(model_32sii)},
                {}};
    }
    if (const std::optional<Misfit> misfit =
            switch_model(*memory, asked.value_or(memory->model()))) {
        return refuse("cannot change the model of that memory: " + misfit->reason, nullptr);
    }
    if (loaded == nullptr || holds_listing(memory->program(), *loaded->listing)) {
        return {std::move(memory), {}};
    }
    Opening opening =
        open_listing(*memory, *loaded, on_clash, asked ? ModelRule::keep : ModelRule::grow);
    if (opening.misfit) {
        return refuse("cannot add it to memory: " + opening.misfit->reason, nullptr);
    }
    if (!opening.calculator) {
        return {
            std::nullopt, {{.message = "memory already has " + label_list(opening.clashes)}}, true};
    }
    if (opening.calculator->model() != memory->model()) {
        opening.warnings.push_back(
            fmt::format("memory is now an {}, to hold it", opening.calculator->model().title));
    }
    Start start{std::move(opening.calculator), {}};
    for (std::string& warning : opening.warnings) {
        start.notes.push_back({Severity::warning, 0, "", std::move(warning)});
    }
    return start;
}

bool has_label(const Calculator& calculator, std::string_view label) {
    return label.size() == 1 && ascii::is_letter(label[0]) &&
           calculator.program().labels[letter_number(ascii::upper(label[0]))] != program_top;
}

Fault run_label(Calculator& calculator, const LabelRun& run, const PlayOptions& options,
                const Asker& ask) {
    if (run.label.size() != 1 || !ascii::is_letter(run.label[0])) {
        return wrong_usage(
            fmt::format("LABEL is one letter from A to Z, not '{}'", printable(run.label)));
    }
    const Label label = label_named(ascii::upper(run.label[0]));
    if (Fault fault = play_script(calculator, run.keys, options)) return fault;
    if (!run.keys.empty() && calculator.error() != Status::ok) return std::nullopt;
    calculator.come_to_rest();
    Values values;
    for (const std::string& value : run.values) {
        if (Fault fault = values.add(value, calculator)) return fault;
    }
    const Machine& machine = calculator.machine();
    if (!run.values.empty() && has_label(calculator, run.label) &&
        !reach_from(calculator.program(), label, machine.modes, machine.function).can_prompt()) {
        for (int count = 1; const std::optional<std::string> text = values.take(no_register);
             ++count) {
            if (count > 4) {
                return ScriptFault{ScriptFault::Kind::unused_value, 0,
                                   "the program asks for no value, and the stack holds only four"};
            }
            if (Fault fault = key_value(calculator, *text, "go on the stack")) return fault;
        }
    }
    for (calculator.start_at(label);; calculator.resume()) {
        if (Fault fault = run_to_halt(calculator, options)) return fault;
        if (calculator.error() != Status::ok) return std::nullopt;
        if (calculator.state().halt == Status::finished) return values.unused();
        if (Fault fault = calculator.state().prompting() ? answer_prompt(calculator, values, ask)
                                                         : std::nullopt) {
            return fault;
        }
    }
}

std::optional<Diagnostic> ending_of(const Calculator& calculator, const Listing& listing,
                                    const Fault& fault) {
    if (!fault && calculator.error() == Status::ok) return std::nullopt;
    const std::optional<Message>& message = calculator.state().message;
    Diagnostic ending{
        .message = fault ? fault->message
                         : message->text + (message->detail.empty() ? "" : ": " + message->detail)};
    // A key's own error has nothing to do with the line that the pointer happens to be on.
    const Address at = fault || message->from_run ? calculator.state().line_shown() : program_top;
    if (at == program_top) return ending;
    const Program& program = calculator.program();
    ending.line = program.line_name(at);
    if (at <= listing.rows.size() && std::ranges::equal(program.lines, listing.lines)) {
        ending.row = listing.rows[at - 1];
    }
    return ending;
}

std::vector<std::string> closing_notices(const Calculator& calculator, bool is_kept) {
    const State& state = calculator.state();
    const Display display = calculator.display();
    std::vector<std::string> notices;
    if (display.is_lit(Annunciator::up) != display.is_lit(Annunciator::down)) {
        notices.emplace_back(display.is_lit(Annunciator::up)
                                 ? "▲: the value is a little more than the fraction shown"
                                 : "▼: the value is a little less than the fraction shown");
    }
    if (is_kept && (state.has_overlay() || state.shift != Shift::none)) {
        notices.emplace_back(
            "the memory file does not keep an open menu, a shift or a half-keyed instruction");
    }
    return notices;
}

}  // namespace hp32
