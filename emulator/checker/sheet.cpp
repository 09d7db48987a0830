#include "emulator/checker/sheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/checker/finger_slips.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

class SheetMaker {
  public:
    SheetMaker(const Listing& listing, const Model& model) : listing_{listing}, model_{model} {}

    Sheet make() && {
        if (model_.family == Family::hp33s) {
            sheet_.rows.push_back(
                {.purpose =
                     "These are hp32's keys, laid out as an HP-32SII's. A real 33s's differ."});
        }
        if (!listing_.lines.empty()) add_program();
        for (const std::string& equation : listing_.equations) {
            add_line("", {.op = op("equation"), .equation = equation}, nullptr);
            add_figures("the equation", equation_size(equation, model_),
                        checksum_of_equation(equation, model_));
            add_commands("leave the list", {Control::cancel});
        }
        tidy(sheet_.faults);
        return std::move(sheet_);
    }

  private:
    void add_program() {
        add_commands("go to PRGM TOP", {op("GTO"), Control::point, Control::point});
        add_commands("start entry", {Control::program});
        LineCounter counter{model_};
        const Line* previous = nullptr;
        for (const Routine& routine : routines_of(listing_.lines)) {
            for (const Line& line : routine.lines) {
                counter.advance(line);
                add_line(counter.name(), line, previous);
                previous = &line;
            }
            if (routine.label == no_label) continue;
            add_figures(fmt::format("LBL {}", label_name(routine.label)),
                        size_of(routine.lines, model_), checksum_of(routine.lines, model_));
        }
        add_commands("end entry", {Control::program});
    }

    void add_figures(std::string_view subject, HalfBytes size, const Checksum& checksum) {
        Claim claim{.size = size};
        if (checksum.is_certain()) claim.checksum = checksum.value;
        sheet_.rows.push_back({.purpose = fmt::format("{}: {}", subject, claim_text(claim))});
    }

    void add_row(SheetRow row, const std::vector<Keystroke>& presses) {
        for (const Keystroke& press : presses) {
            row.keys += (row.keys.empty() ? "" : " ") + key_word(press.key, model_.family);
            if (is_shift(press.key, model_.family)) continue;
            row.legends += (row.legends.empty() ? "" : "  ") + std::string{press.meaning};
        }
        sheet_.rows.push_back(std::move(row));
    }

    void add_commands(std::string purpose, const std::vector<Command>& commands) {
        std::vector<Keystroke> presses;
        for (const Command& command : commands) {
            std::ranges::copy(keystrokes_for(command, model_.family), std::back_inserter(presses));
        }
        add_row({.purpose = std::move(purpose)}, presses);
    }

    /// A message may hold characters that no key types.
    [[nodiscard]] bool can_be_typed(const Line& line) const {
        if (!is_equation(line)) return true;
        const std::vector<Line> typed = lines_recorded(keys_of(line, model_.family), model_);
        return typed.size() == 1 && same_step(typed[0], line);
    }

    /// `5!` is keyed as `x!(5)` on a 32SII. Where it may be a message, only its own text will do.
    [[nodiscard]] Line as_keyed(Line line, bool is_in_list) const {
        if (is_in_list || !has_messages_) {
            line.equation = keyed_spelling(line.equation, model_.family);
        }
        return line;
    }

    void add_line(const std::string& name, const Line& listed, const Line* previous) {
        const Line line = as_keyed(listed, name.empty());
        const std::vector<Keystroke> presses = keystrokes_for(line, previous, model_.family);
        add_row({name, instruction_text(line)}, presses);
        if (!presses.empty() && can_be_typed(line)) return;
        sheet_.faults.push_back({.line = name,
                                 .message = fmt::format("the {} has no keys for {}", model_.title,
                                                        excerpt(instruction_text(line)))});
    }

    const Listing& listing_;
    Model model_;
    bool has_messages_ = std::ranges::any_of(
        listing_.lines, [](const Line& line) { return shows_messages_after(line, false); });
    Sheet sheet_;
};

void pad_to(std::string& row, std::size_t column) {
    row.append(column - std::min(text_width(row), column - 1), ' ');
}

}  // namespace

Sheet make_sheet(const Listing& listing, const Model& model) {
    return SheetMaker{listing, model}.make();
}

std::string print_sheet(const Sheet& sheet, bool ascii) {
    constexpr std::size_t keys_column = 20;
    constexpr std::size_t legends_column = 52;
    const auto shown = [&](const std::string& text) { return ascii ? to_ascii(text) : text; };
    std::string text;
    for (const SheetRow& step : sheet.rows) {
        if (step.keys.empty()) {
            text += "; " + shown(step.purpose) + "\n\n";
            continue;
        }
        std::string row = step.line;
        pad_to(row, 4);
        row += shown(step.purpose);
        pad_to(row, keys_column);
        row += shown(step.keys);
        pad_to(row, legends_column);
        text += row + "; " + shown(step.legends) + '\n';
    }
    return text;
}

}  // namespace hp32
