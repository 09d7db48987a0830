#include "emulator/calculator/display/display.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/display/equations.h"
#include "emulator/calculator/keyboard/operand_keys.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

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
Content named_value(std::string_view name, char sign, Number value, const Modes& modes) {
    const int name_cells = name.size() == 1 ? 1 : cell_count(name);
    Content content =
        value_content(value, modes, display_cells - name_cells - (value.is_negative() ? 2 : 1));
    content.prefix = std::string{name} + sign;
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
            return {.body = with_one_minus(state.program->line(view.line).equation),
                    .fit = Content::Fit::from_start};
        default: return value_content(machine.stack.x, machine.modes, display_cells);
    }
}

/// The name that a line inserted at the pointer would get.
std::string next_line_name(const Program& program, Address at) {
    const Label label = program.label_of(at);
    return line_name(label, label == no_label ? at + 1 : at - program.labels[label] + 2,
                     program.model.family);
}

Content line_content(const Line& line, const State& state) {
    const Modes& modes = state.machine.modes;
    const Family family = state.model().family;
    const bool comma_radix = modes.display.comma_radix;
    if (is_equation(line)) {
        return {"", equation_display(line.equation, family, comma_radix), Content::Fit::from_start};
    }
    if (is_number(line)) {
        return {"",
                modes.base == Base::decimal ? full_number_text(line.number, comma_radix)
                                            : value_text(line.number, modes),
                Content::Fit::from_start};
    }
    // The 33s's line numbers are two cells longer, and so is its display.
    return {"", instruction_text(line),
            family == Family::hp33s ? Content::Fit::whole : Content::Fit::from_start};
}

/// The number or the equation that is being keyed.
Content keying_content(const State& state) {
    const bool comma_radix = state.machine.modes.display.comma_radix;
    if (state.draft) return draft_content(*state.draft, state.model().family, comma_radix);
    return {.body = state.number->text(comma_radix), .fit = Content::Fit::to_end};
}

Content stack_content(const State& state) {
    const Machine& machine = state.machine;
    const std::string_view asked = register_name(machine.prompt.target);
    if (state.number) {
        Content content = keying_content(state);
        if (state.prompting()) content.prefix = fmt::format("{}? ", asked);
        content.right_aligned = machine.modes.base != Base::decimal && !state.prompting();
        return content;
    }
    if (!state.prompting() || machine.view.kind != View::Kind::none) return halt_content(state);
    return named_value(asked, '?', machine.stack.x, machine.modes);
}

Content program_content(const State& state) {
    const Program& program = *state.program;
    const Address at = state.line_shown();
    if (at == program_top && !state.draft) return {.body = "PRGM TOP"};
    Content content =
        state.draft || state.number ? keying_content(state) : line_content(program.line(at), state);
    const bool is_new = state.draft && !state.draft->replaces;
    content.prefix = (is_new ? next_line_name(program, at) : program.line_name(at)) + " ";
    return content;
}

Content equation_content(const State& state) {
    if (state.draft) return keying_content(state);
    if (state.equation == 0) return {.body = "EQN LIST TOP"};
    return line_content(
        {.op = op("equation"), .equation = state.program->equations[state.equation - 1]}, state);
}

std::optional<Content> overlay_content(const State& state) {
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay)) {
        return Content{.body = prompt_text(*entry)};
    }
    if (const auto* entry = std::get_if<PrefixEntry>(&state.overlay)) {
        return Content{.body = entry->prefix == Control::complex ? "CMPLX_" : "HYP_"};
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
    return full_number_text(Number::integer(free / 2), state.machine.modes.display.comma_radix);
}

/// Each item starts over its key, which is two cells wide, or as near as the others leave room.
std::string menu_text(const std::string& title, const Menu& menu) {
    int needed = -1;
    for (const Legend& item : menu.items) {
        needed += item.text.empty() ? 0 : cell_count(item.text) + 1;
    }
    std::string text = title;
    int used = cell_count(title);
    for (std::size_t key = 0; key < soft_key_count; ++key) {
        const std::string_view item = menu.items[key].text;
        if (item.empty()) continue;
        const int wanted = std::min(2 * static_cast<int>(key), display_cells - needed);
        const int gap = std::max(wanted - used, text.empty() ? 0 : 1);
        text.append(gap, ' ').append(item);
        used += gap + cell_count(item);
        needed -= cell_count(item) + 1;
    }
    return text;
}

void show_menu(Display& display, const State& state) {
    const bool is_memory = std::get<MenuId>(state.overlay) == MenuId::memory;
    display.menu_title = is_memory ? free_memory_text(state) : std::string{display.menu->title};
    display.text = menu_text(display.menu_title, *display.menu);
}

ClearScope clear_scope(const State& state) {
    if (state.workspace != Workspace::program) return ClearScope::all;
    const Address at = state.line_shown();
    const bool shows_equation = at != program_top && is_equation(state.program->line(at));
    return shows_equation ? ClearScope::equation : ClearScope::programs;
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
    return menu_of(*id, state.model().family, clear_scope(state));
}

std::string value_text(Number value, const Modes& modes, int cells) {
    return value_content(value, modes, cells).body;
}

std::string halt_text(const State& state) {
    Content content = halt_content(state);
    return content.prefix.append(content.body);
}

}  // namespace hp32
