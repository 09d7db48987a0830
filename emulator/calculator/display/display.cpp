#include "emulator/calculator/display/display.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/keyboard/operand_keys.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Content value_content(Number value, const Modes& modes, int cells) {
    if (modes.base != Base::decimal) {
        const std::optional<std::string> digits = format_word(value, modes.base);
        if (!digits) return {.body = "TOO BIG"};
        return {.body = *digits, .fit = Content::Fit::windows, .right_aligned = true};
    }
    if (modes.is_set(Flag::fractions) && Number::fits_integer(truncated(value))) {
        FractionText fraction = format_fraction(value, modes.fraction_format(), cells);
        return {.body = std::move(fraction.text), .fraction_excess = fraction.excess};
    }
    return {.body = format_number(value, modes.display, cells)};
}

/// `A=1.0000`. Away from the left edge a minus takes a cell of its own.
Content named_value(std::string_view name, char mark, Number value, const Modes& modes) {
    const int name_cells = name.size() == 1 ? 1 : cell_count(name);
    Content content =
        value_content(value, modes, display_cells - name_cells - (value.is_negative() ? 2 : 1));
    content.prefix = std::string{name} + mark;
    content.right_aligned = false;
    return content;
}

Content halt_content(const State& state) {
    const Machine& machine = state.machine;
    const View& view = machine.view;
    switch (view.kind) {
        case View::Kind::variable:
            return named_value(register_name(view.variable), '=', machine.variables[view.variable],
                               machine.modes);
        case View::Kind::integral: return named_value("∫", '=', machine.stack.x, machine.modes);
        case View::Kind::message:
            return {.body = state.program->line(view.line).equation,
                    .fit = Content::Fit::from_start};
        default: return value_content(machine.stack.x, machine.modes, display_cells);
    }
}

Content stack_content(const State& state) {
    const Machine& machine = state.machine;
    if (state.number) {
        return {.body = state.number->text(machine.modes.display.comma_radix),
                .fit = Content::Fit::to_end,
                .right_aligned = machine.modes.base != Base::decimal};
    }
    if (!state.prompting() || machine.view.kind != View::Kind::none) return halt_content(state);
    return named_value(register_name(machine.prompt.target), '?', machine.stack.x, machine.modes);
}

std::string with_radix(std::string text, const Modes& modes) {
    if (modes.display.comma_radix) std::ranges::replace(text, '.', ',');
    return text;
}

Content draft_content(const State& state) {
    // Plain text comes a byte at a time, so the draft cannot be cleaned until it is finished.
    const std::string text = printable(state.draft->text);
    const bool in_number = !text.empty() && std::string_view{"0123456789."}.find(text.back()) !=
                                                std::string_view::npos;
    return {.body = with_radix(text, state.machine.modes) + (in_number ? "_" : "■"),
            .fit = Content::Fit::to_end};
}

/// The name that a line inserted at the pointer would get.
std::string next_line_name(const Program& program, Address at) {
    const Label label = program.label_of(at);
    return line_name(label, label == no_label ? at + 1 : at - program.labels[label] + 2,
                     program.model.family);
}

/// An exponent is used where only that lets every digit be seen: 1E-9 is not left as 0.00000000.
std::string number_line_text(Number number, const Modes& modes, int room) {
    if (modes.base != Base::decimal) return value_text(number, modes);
    const std::string plain = to_text(number);
    const std::string scientific = scientific_text(number);
    const bool needs_exponent = cell_count(plain) > room && cell_count(scientific) <= room;
    return with_radix(needs_exponent ? scientific : plain, modes);
}

Content program_content(const State& state) {
    const Program& program = *state.program;
    const Modes& modes = state.machine.modes;
    const Address at = pointer(state.machine, program);
    if (state.draft) {
        Content content = draft_content(state);
        content.prefix =
            (state.draft->replaces ? program.line_name(at) : next_line_name(program, at)) + " ";
        return content;
    }
    if (at == program_top) return {.body = "PRGM TOP"};
    Content content{program.line_name(at) + " ", instruction_text(program.line(at)),
                    Content::Fit::from_start};
    const Line& line = program.line(at);
    if (state.number) {
        content.body = state.number->text(modes.display.comma_radix);
        content.fit = Content::Fit::to_end;
    } else if (line.op == op("number")) {
        content.body =
            number_line_text(line.number, modes, display_cells - cell_count(content.prefix));
    } else if (line.op == op("equation")) {
        content.body = with_radix(content.body, modes);
    } else if (program.model.family == Family::hp33s) {
        // Its line numbers are two cells longer, and so is its display.
        content.fit = Content::Fit::whole;
    }
    return content;
}

Content equation_content(const State& state) {
    if (state.draft) return draft_content(state);
    if (state.equation == 0) return {.body = "EQN LIST TOP"};
    return {.body = with_radix(state.program->equations[state.equation - 1], state.machine.modes),
            .fit = Content::Fit::from_start};
}

std::optional<Content> overlay_content(const State& state) {
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay)) {
        return Content{.body = prompt_text(*entry)};
    }
    if (const auto* entry = std::get_if<PrefixEntry>(&state.overlay)) {
        return Content{.body = entry->prefix == Control::complex ? "CMPLX _" : "HYP _"};
    }
    if (const auto* catalogue = std::get_if<VariableCatalogue>(&state.overlay)) {
        return named_value(register_name(catalogue->shown), '=',
                           state.machine.variables[catalogue->shown], state.machine.modes);
    }
    if (const auto* catalogue = std::get_if<ProgramCatalogue>(&state.overlay)) {
        return Content{.body = fmt::format("LBL {} {}", label_name(catalogue->shown),
                                           length_text(label_size(*state.program, catalogue->shown),
                                                       state.model()))};
    }
    return std::nullopt;
}

Content content_of(const State& state) {
    const Search& search = state.machine.search;
    if (state.activity == Activity::running) {
        return {.body = !search.active()   ? "RUNNING"
                        : search.solving() ? "SOLVING"
                                           : "INTEGRATING"};
    }
    if (state.message) return {.body = state.message->text};
    if (std::optional<Content> content = overlay_content(state)) return *content;
    if (state.workspace == Workspace::program) return program_content(state);
    return state.workspace == Workspace::equations ? equation_content(state) : stack_content(state);
}

/// The 33s counts whole bytes.
std::string free_memory_text(const State& state) {
    const HalfBytes free = free_memory(state.machine, *state.program);
    if (state.model().family != Family::hp33s) return length_text(free, state.model());
    const bool comma_radix = state.machine.modes.display.comma_radix;
    return format_number(Number::integer(free / 2), {Notation::all, 0, comma_radix});
}

void show_menu(Display& display, const State& state) {
    const bool is_memory = std::get<MenuId>(state.overlay) == MenuId::memory;
    display.menu_title = is_memory ? free_memory_text(state) : std::string{display.menu->title};
    display.text = display.menu_title;
    for (const Legend& item : display.menu->items) {
        if (!item.text.empty()) {
            display.text += fmt::format("{}{}", display.text.empty() ? "" : " ", item.text);
        }
    }
}

}  // namespace

Display display_of(const State& state) {
    Display display{.annunciators = annunciators_for(state), .menu = open_menu(state)};
    if (display.menu) {
        show_menu(display, state);
        return display;
    }
    const Content content = content_of(state);
    Window window = window_on(content, state.scroll);
    display.text = std::move(window.text);
    display.right_aligned = content.right_aligned;
    display.annunciators.light(Annunciator::more_left, window.more_left);
    display.annunciators.light(Annunciator::more_right, window.more_right);
    display.annunciators.light(Annunciator::up, content.fraction_excess > 0);
    display.annunciators.light(Annunciator::down, content.fraction_excess < 0);
    return display;
}

std::optional<Menu> open_menu(const State& state) {
    const auto* id = std::get_if<MenuId>(&state.overlay);
    if (id == nullptr) return std::nullopt;
    const ClearScope scope = state.draft                             ? ClearScope::equation
                             : state.workspace == Workspace::program ? ClearScope::programs
                                                                     : ClearScope::all;
    return menu_of(*id, state.model().family, scope);
}

std::string value_text(Number value, const Modes& modes, int cells) {
    return value_content(value, modes, cells).body;
}

std::string halt_text(const State& state) {
    Content content = halt_content(state);
    return content.prefix.append(content.body);
}

}  // namespace hp32
