#include "keypad/terminal/panes/listing_pane.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/lookup.h"

namespace hp32 {

namespace {

/// A line, or one of the comment rows above it.
struct ListingRow {
    Address address = program_top;
    const std::string* remark = nullptr;
};

std::vector<ListingRow> rows_around(const Program& program, Address focus, int height) {
    const auto reach = static_cast<Address>(height);
    const std::size_t most_remarks = height < 6 ? 0 : height / 3;
    std::vector<ListingRow> rows;
    for (Address at = focus - std::min(focus, reach);
         at <= std::min(focus + reach, program.last_line()); ++at) {
        std::size_t remarks = 0;
        for (const std::string& remark :
             at == program_top ? std::span<const std::string>{} : program.line(at).heading) {
            if (remarks == most_remarks) break;
            if (remark.empty()) continue;
            rows.push_back({at, &remark});
            ++remarks;
        }
        rows.push_back({at});
    }
    return rows;
}

void draw_line(Canvas& canvas, Rect row, const Program& program, Address at,
               const ListingView& view) {
    const Style style = at == view.current ? Style::marked
                        : at == view.focus ? Style::cursor
                                           : Style::plain;
    const auto or_marked = [&](Style own) { return style == Style::plain ? own : style; };
    canvas.fill(row, style);
    if (view.breakpoints != nullptr) {
        row =
            canvas.write(row, view.breakpoints->contains(at) ? "●" : " ", or_marked(Style::error));
    }
    row = canvas.write(row, at == view.current ? "▶" : " ", style);
    row = canvas.write(row, program.line_name(at), or_marked(Style::dim));
    if (at == program_top) return;
    const Line& line = program.line(at);
    row = canvas.write(row, fmt::format(" {:7} ", instruction_text(line)),
                       or_marked(spec(line.op).flow == Flow::label ? Style::strong : Style::plain));
    canvas.write(row, line.comment, or_marked(Style::comment));
}

}  // namespace

int first_visible(int count, int height, int focus) {
    return std::clamp(focus - (height - 1) / 2, 0, std::max(count - height, 0));
}

std::vector<Address> draw_listing(Canvas& canvas, Rect pane, const Program& program,
                                  const ListingView& view) {
    const std::vector<ListingRow> rows = rows_around(program, view.focus, pane.height);
    const auto focus = std::ranges::find_if(rows, [&](const ListingRow& row) {
        return row.address == view.focus && row.remark == nullptr;
    });
    const int first = first_visible(static_cast<int>(rows.size()), pane.height,
                                    static_cast<int>(focus - rows.begin()));
    std::vector<Address> addresses;
    for (int index = 0; index < pane.height && first + index < std::ssize(rows); ++index) {
        const ListingRow& row = rows[first + index];
        addresses.push_back(row.address);
        if (row.remark != nullptr) {
            canvas.write(canvas.write(pane.row(index), " "), *row.remark, Style::comment);
        } else {
            draw_line(canvas, pane.row(index), program, row.address, view);
        }
    }
    return addresses;
}

void draw_equations(Canvas& canvas, Rect pane, const State& state) {
    std::vector<std::string_view> rows{"EQN LIST TOP"};
    rows.insert(rows.end(), state.program->equations.begin(), state.program->equations.end());
    auto shown = static_cast<int>(state.equation);
    if (state.draft && !state.draft->replaces) rows.emplace(rows.begin() + ++shown);
    if (state.draft) rows[shown] = state.draft->text;
    const int first = first_visible(static_cast<int>(rows.size()), pane.height, shown);
    for (int index = first;
         index < std::min<int>(first + pane.height, static_cast<int>(rows.size())); ++index) {
        const Style style = index == shown ? Style::marked : Style::plain;
        canvas.fill(pane.row(index - first), style);
        canvas.write(canvas.write(pane.row(index - first), index == shown ? "▶" : " ", style),
                     rows[index], style);
    }
}

}  // namespace hp32
