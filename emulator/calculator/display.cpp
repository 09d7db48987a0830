#include "emulator/calculator/display.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/calculator/operand_entry.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/text.h"

namespace hp32 {

namespace {

/// The display's text before it is cut to 12 cells.
struct Content {
    /// Stays in place while the rest scrolls.
    std::string prefix{};
    std::string body{};
    enum class Fit : std::uint8_t { whole, from_start, to_end, windows } fit = Fit::whole;
    bool right_aligned = false;
    int fraction_excess = 0;
};

int cell_count(std::string_view text) { return static_cast<int>(cells_of(text).size()); }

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
    const Register label = program.label_of(at);
    return line_name(label, label == no_register ? at + 1 : at - program.labels[label] + 2);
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
    } else if (line.op == op("number") && modes.base != Base::decimal) {
        content.body = value_text(line.number, modes);
    } else if (line.op == op("number") || line.op == op("equation")) {
        content.body = with_radix(content.body, modes);
    }
    return content;
}

Content equation_content(const State& state) {
    if (state.draft) return draft_content(state);
    if (state.equation == 0) return {.body = "EQN LIST TOP"};
    return {.body = with_radix(state.program->equations[state.equation - 1], state.machine.modes),
            .fit = Content::Fit::from_start};
}

std::string size_text(HalfBytes size) { return fmt::format("{:0>5}", bytes_text(size)); }

std::optional<Content> overlay_content(const State& state) {
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay))
        return Content{.body = prompt_text(*entry)};
    if (const auto* entry = std::get_if<PrefixEntry>(&state.overlay)) {
        return Content{.body = entry->prefix == Control::complex ? "CMPLX _" : "HYP _"};
    }
    if (const auto* catalogue = std::get_if<VariableCatalogue>(&state.overlay)) {
        return named_value(register_name(catalogue->shown), '=',
                           state.machine.variables[catalogue->shown], state.machine.modes);
    }
    if (const auto* catalogue = std::get_if<ProgramCatalogue>(&state.overlay)) {
        return Content{.body =
                           fmt::format("LBL {} {}", register_name(catalogue->shown),
                                       size_text(label_size(*state.program, catalogue->shown)))};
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

/// Shows as much of the content as fits, and lights the arrows for the rest.
void fit_into(Display& display, const Content& content, int scroll) {
    display.text = content.prefix;
    const std::vector<std::string_view> cells = cells_of(content.body);
    const int count = static_cast<int>(cells.size());
    const int room = display_cells - cell_count(content.prefix);
    // The cursor of a full number and a leading minus need no cell.
    const int spare =
        (content.body.ends_with('_') ? 1 : 0) +
        (content.prefix.empty() && content.body.starts_with('-') && content.body.ends_with('_')
             ? 1
             : 0);
    int first = 0;
    int end = count;
    if (content.fit != Content::Fit::whole && count > room + spare) {
        if (content.fit == Content::Fit::windows)
            end = count - room * std::clamp(-scroll, 0, (count - 1) / room);
        if (content.fit == Content::Fit::from_start) end = std::clamp(room + scroll, room, count);
        first = std::max(end - room, 0);
    }
    for (int cell = first; cell < end; ++cell) display.text += cells[cell];
    display.light(Annunciator::more_left, first > 0);
    display.light(Annunciator::more_right, end < count);
}

void show_menu(Display& display, const State& state) {
    const bool is_memory = std::get<MenuId>(state.overlay) == MenuId::memory;
    display.menu_title = is_memory ? size_text(free_memory(state.machine, *state.program))
                                   : std::string{display.menu->title};
    display.text = display.menu_title;
    for (const Legend& item : display.menu->items) {
        if (!item.text.empty())
            display.text += fmt::format("{}{}", display.text.empty() ? "" : " ", item.text);
    }
}

void light_modes(Display& display, const State& state) {
    using enum Annunciator;
    const Modes& modes = state.machine.modes;
    const auto* operand = std::get_if<OperandEntry>(&state.overlay);
    const bool in_list = state.workspace != Workspace::stack ||
                         std::holds_alternative<VariableCatalogue>(state.overlay) ||
                         std::holds_alternative<ProgramCatalogue>(state.overlay);
    display.light(down, in_list);
    display.light(up, in_list);
    display.light(left_shift, state.shift == Shift::left);
    display.light(right_shift, state.shift == Shift::right);
    display.light(program,
                  state.workspace == Workspace::program || state.activity != Activity::idle);
    display.light(equation, state.workspace == Workspace::equations || state.draft);
    for (std::uint8_t flag = 0; flag < 4; ++flag) {
        display.light(static_cast<Annunciator>(static_cast<int>(flag_0) + flag),
                      modes.is_set(Flag{flag}));
    }
    display.light(radians, modes.angle == AngleMode::radians);
    display.light(grads, modes.angle == AngleMode::grads);
    display.light(hexadecimal, modes.base == Base::hexadecimal);
    display.light(octal, modes.base == Base::octal);
    display.light(binary, modes.base == Base::binary);
    display.light(letters, operand != nullptr && expects_letter(*operand));
    display.light(warning, state.message && state.message->error != Status::ok);
}

/// The codes of some instructions, and of all equations, are not known; a guess would mislead.
std::string checksum_display(const State& state, std::span<const Line> lines, HalfBytes size) {
    const std::string digits = checksum_text(lines, state.model()).value_or("????");
    return state.model().family == Family::hp32s ? "CHKSUM=" + digits
                                                 : fmt::format("CK={} {}", digits, size_text(size));
}

std::string show_line(const State& state, const Line& line) {
    if (line.op == op("number")) return mantissa_digits(line.number);
    return line.op == op("equation")
               ? checksum_display(state, {&line, 1}, line_size(line, state.model()))
               : "";
}

}  // namespace

std::string_view annunciator_name(Annunciator annunciator) {
    constexpr std::array<std::string_view, annunciator_count> names{
        "▼",   "▲",    "LS",  "RS",  "PRGM", "EQN", "0", "1",    "2", "3",
        "RAD", "GRAD", "HEX", "OCT", "BIN",  "←",   "→", "A..Z", "!"};
    return names[static_cast<std::size_t>(annunciator)];
}

Display display_of(const State& state) {
    Display display;
    light_modes(display, state);
    display.menu = open_menu(state);
    if (display.menu) {
        show_menu(display, state);
        return display;
    }
    const Content content = content_of(state);
    fit_into(display, content, state.scroll);
    display.right_aligned = content.right_aligned;
    display.light(Annunciator::up, content.fraction_excess > 0);
    display.light(Annunciator::down, content.fraction_excess < 0);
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

std::vector<std::string_view> cells_of(std::string_view text) {
    const auto is_mark = [](char c) { return c == '.' || c == ','; };
    std::vector<std::string_view> cells;
    for (std::size_t at = 0, start = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        // In UTF-8 the combining accents start with the byte CC.
        const bool joins = at > 0 && ((byte & 0xC0) == 0x80 || byte == 0xCC ||
                                      (is_mark(text[at]) && !is_mark(text[at - 1])));
        if (!joins) {
            cells.emplace_back();
            start = at;
        }
        cells.back() = text.substr(start, at + 1 - start);
    }
    return cells;
}

std::string value_text(Number value, const Modes& modes, int cells) {
    return value_content(value, modes, cells).body;
}

std::string halt_text(const State& state) {
    Content content = halt_content(state);
    return content.prefix.append(content.body);
}

std::string show_text(const State& state) {
    const Machine& machine = state.machine;
    const Program& program = *state.program;
    if (const auto* catalogue = std::get_if<ProgramCatalogue>(&state.overlay)) {
        const Address start = program.labels[catalogue->shown];
        const auto lines =
            std::span{program.lines}.subspan(start - 1, program.end_of(catalogue->shown) - start);
        return checksum_display(state, lines, label_size(program, catalogue->shown));
    }
    if (const auto* catalogue = std::get_if<VariableCatalogue>(&state.overlay)) {
        return mantissa_digits(machine.variables[catalogue->shown]);
    }
    if (state.draft) return "";
    if (state.workspace == Workspace::program) {
        const Address at = pointer(machine, program);
        return at == program_top ? "" : show_line(state, program.line(at));
    }
    if (state.workspace == Workspace::equations) {
        return state.equation == 0
                   ? ""
                   : show_line(state, {.op = op("equation"),
                                       .equation = program.equations[state.equation - 1]});
    }
    const bool views_variable = machine.view.kind == View::Kind::variable;
    return mantissa_digits(views_variable ? machine.variables[machine.view.variable]
                                          : machine.stack.x);
}

}  // namespace hp32
