#include <doctest/doctest.h>
#include <fmt/format.h>

#include <functional>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/printer.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

/// A line as one page spells it, with what the layouts need to know.
struct Cell {
    std::string text;
    char label = 'A';
    std::size_t count = 0;
    std::size_t total = 0;
    std::string comment;

    [[nodiscard]] std::string name() const { return fmt::format("{}{:02}", label, count); }
    [[nodiscard]] std::string remark(std::string_view mark) const {
        return comment.empty() ? "" : std::string{mark} + comment;
    }
};

using Cells = std::vector<Cell>;
using Layout = std::function<std::string(const Cells&)>;

std::string spell(const Line& line, std::size_t style, Random& random) {
    std::string text = instruction_text(line);
    const std::vector<std::string_view> aliases = words_of(spec(line.op).aliases);
    if (style == 1) text = listed_text(line, true);
    if (style == 2) text = escape(text);
    if (style == 3 && !aliases.empty()) {
        text.replace(0, spec(line.op).name.size(), aliases[below(random, aliases.size())]);
    }
    // Lower case would turn I into i, and `x<> Y` reads the same only with its space.
    if (style == 4 && !text.ends_with(" I")) {
        for (char& c : text) c = ascii::is_upper(c) ? static_cast<char>(c + 'a' - 'A') : c;
    }
    return text.ends_with(" Y") && text.starts_with("x") ? instruction_text(line) : text;
}

Cells cells_for(const std::vector<Line>& lines, std::size_t style, Random& random) {
    const std::vector<std::string> comments{
        "", "", "keep the sum", "X: underdog.", "see A03 for this", "2,W-1", "Y-register: 50 %."};
    Cells cells;
    LineCounter counter;
    for (const Line& line : lines) {
        counter.advance(line);
        cells.push_back({spell(line, style, random), label_name(counter.label())[0],
                         counter.count(), cells.size() + 1,
                         comments[below(random, comments.size())]});
    }
    return cells;
}

Layout each_cell(const std::function<std::string(const Cell&)>& print) {
    return [=](const Cells& cells) {
        std::string text;
        for (const Cell& cell : cells) text += print(cell);
        return text;
    };
}

std::string in_columns(const Cells& cells, std::size_t columns) {
    const std::size_t height = (cells.size() + columns - 1) / columns;
    std::string text;
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t at = row; at < cells.size(); at += height) {
            text += fmt::format("{} {:30}", cells[at].name(), cells[at].text);
        }
        text += '\n';
    }
    return text;
}

std::string wrapped(std::string text) {
    constexpr std::size_t width = 60;
    for (auto at = text.find(' ', width); at != std::string::npos;
         at = text.find(' ', at + width)) {
        text[at] = '\n';
    }
    return text;
}

std::string html_text(const std::string& text) {
    std::string safe;
    for (const char c : text) safe += c == '<' ? "&lt;" : std::string{c};
    return safe;
}

std::vector<std::pair<std::string, Layout>> layouts() {
    using fmt::format;
    const Layout run_on = each_cell(
        [](const Cell& c) { return format("{} {}{} ", c.name(), c.text, c.remark(" ; ")); });
    const Layout table = each_cell([](const Cell& c) {
        return format("<tr><td>{}</td><td><b>{}</b><td>{}</tr>\n", c.name(), html_text(c.text),
                      c.comment);
    });
    return {
        {"numbered", each_cell([](const Cell& c) {
             return format("{}  {}{}\n", c.name(), c.text, c.remark(" ; "));
         })},
        {"unmarked comments", each_cell([](const Cell& c) {
             return format("{} {}{}\n", c.name(), c.text, c.remark("\t"));
         })},
        {"35s", each_cell([](const Cell& c) {
             return format("{}{:03} {}{}\n", c.label, c.count, c.text, c.remark("  !"));
         })},
        {"33s",
         each_cell([](const Cell& c) { return format("{}{:04} {}\n", c.label, c.count, c.text); })},
        {"1. at each label",
         each_cell([](const Cell& c) { return format("{}. {}\n", c.count, c.text); })},
        {"1. run together",
         each_cell([](const Cell& c) { return format("{}. {} ", c.count, c.text); })},
        {"001-", each_cell([](const Cell& c) { return format("{:03}- {}\n", c.total, c.text); })},
        {"key codes",
         each_cell([](const Cell& c) { return format("{:03}- 42,21,11  {}\n", c.total, c.text); })},
        {"unnumbered",
         each_cell([](const Cell& c) { return format("{}{}\n", c.text, c.remark(" // ")); })},
        {"indented", each_cell([](const Cell& c) {
             return format("{}{:28}{}\n", c.count > 1 ? "    " : "", c.text, c.comment);
         })},
        {"label beside its first line", each_cell([](const Cell& c) {
             return c.count == 1 ? c.text : format("\t{}\t{}\n", c.text, c.comment);
         })},
        {"double spaced", each_cell([](const Cell& c) { return c.text + "\n\n"; })},
        {"quoted", each_cell([](const Cell& c) { return format("> {} {}\n", c.name(), c.text); })},
        {"Markdown table", each_cell([](const Cell& c) {
             return format("| {} | `{}` | {} |\n", c.name(), c.text, c.comment);
         })},
        {"fences",
         [](const Cells& cells) {
             std::string text;
             for (const Cell& c : cells) {
                 if (c.count == 1) {
                     text += format("{}\n### LBL {} - Start\n\n```\n", c.total > 1 ? "```\n" : "",
                                    c.label);
                 }
                 text += c.text + '\n';
             }
             return text + "```\n";
         }},
        {"run together", run_on},
        {"two columns", [](const Cells& cells) { return in_columns(cells, 2); }},
        {"three columns", [](const Cells& cells) { return in_columns(cells, 3); }},
        {"wrapped", [=](const Cells& cells) { return wrapped(run_on(cells)); }},
        {"HTML table", [=](const Cells& cells) { return "<table>" + table(cells) + "</table>"; }}};
}

TEST_CASE("random programs load back equal from each layout and spelling") {
    Random random{2};
    for (const auto& [name, layout] : layouts()) {
        const std::string title = name;
        CAPTURE(title);
        for (std::size_t round = 0; round < 60; ++round) {
            const std::vector<Line> lines = random_program(random, model_32sii);
            const std::string page = "A program of mine, with 2 parts.\n\n" +
                                     layout(cells_for(lines, round % 5, random)) +
                                     "\n\nEnter a number and press XEQ A to start it.\n";
            INFO(page, reports_on(page));
            CHECK(steps_in(page) == steps_text(lines));
        }
    }
}

TEST_CASE("a lost or garbled line of a numbered listing is never passed over") {
    Random random{3};
    for (const auto& [name, layout] : layouts()) {
        const std::string title = name;
        CAPTURE(title);
        for (std::size_t round = 0; round < 20; ++round) {
            Cells cells = cells_for(random_program(random, model_32sii), 0, random);
            const bool is_numbered = has(layout({cells[1]}).substr(0, 14), "2") &&
                                     !has(cells[1].text + cells[1].comment, "2");
            const std::size_t at = 1 + below(random, cells.size() - 2);
            const bool is_inner = cells[at].count > 1 && cells[at + 1].count > 1;
            if (!is_inner) continue;
            if (is_numbered && round % 2 == 0) {
                cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(at));
            } else {
                cells[at].text = "SQTR";
            }
            const std::string page = "A program of mine.\n\n" + layout(cells);
            INFO(page);
            CHECK(steps_in(page) == "refused");
        }
    }
}

}  // namespace
}  // namespace hp32::test
