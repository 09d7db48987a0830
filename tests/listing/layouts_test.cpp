#include <doctest/doctest.h>
#include <fmt/format.h>

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/page/source.h"
#include "emulator/listing/printer.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

/// A line as one page spells it, with what the layouts need to know.
struct Step {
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

/// For each layout.
constexpr std::size_t rounds = 40;

using PageSteps = std::vector<Step>;
using Layout = std::function<std::string(const PageSteps&)>;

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

PageSteps steps_for(const std::vector<Line>& lines, std::size_t style, Random& random) {
    const std::vector<std::string> comments{
        "", "", "keep the sum", "X: underdog.", "see A03 for this", "2,W-1", "Y-register: 50 %."};
    PageSteps steps;
    LineCounter counter;
    for (const Line& line : lines) {
        counter.advance(line);
        steps.push_back({spell(line, style, random), label_name(counter.label())[0],
                         counter.count(), steps.size() + 1,
                         comments[below(random, comments.size())]});
    }
    return steps;
}

Layout each_step(const std::function<std::string(const Step&)>& print) {
    return [=](const PageSteps& steps) {
        std::string text;
        for (const Step& cell : steps) text += print(cell);
        return text;
    };
}

std::string in_columns(const PageSteps& steps, std::size_t columns) {
    const std::size_t height = (steps.size() + columns - 1) / columns;
    std::string text;
    for (std::size_t row = 0; row < height; ++row) {
        for (std::size_t at = row; at < steps.size(); at += height) {
            text += fmt::format("{} {:30}", steps[at].name(), steps[at].text);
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
    const Layout run_on = each_step(
        [](const Step& c) { return format("{} {}{} ", c.name(), c.text, c.remark(" ; ")); });
    const Layout table = each_step([](const Step& c) {
        return format("<tr><td>{}</td><td><b>{}</b><td>{}</tr>\n", c.name(), html_text(c.text),
                      c.comment);
    });
    return {
        {"numbered", each_step([](const Step& c) {
             return format("{}  {}{}\n", c.name(), c.text, c.remark(" ; "));
         })},
        {"unmarked comments", each_step([](const Step& c) {
             return format("{} {}{}\n", c.name(), c.text, c.remark("\t"));
         })},
        {"35s", each_step([](const Step& c) {
             return format("{}{:03} {}{}\n", c.label, c.count, c.text, c.remark("  !"));
         })},
        {"33s",
         each_step([](const Step& c) { return format("{}{:04} {}\n", c.label, c.count, c.text); })},
        {"1. at each label",
         each_step([](const Step& c) { return format("{}. {}\n", c.count, c.text); })},
        {"1. run together",
         each_step([](const Step& c) { return format("{}. {} ", c.count, c.text); })},
        {"a dash after the number",
         each_step([](const Step& c) { return format("{} - {}\n", c.name(), c.text); })},
        {"bullets", each_step([](const Step& c) { return format("- {}\n", c.text); })},
        {"001-", each_step([](const Step& c) { return format("{:03}- {}\n", c.total, c.text); })},
        {"key codes",
         each_step([](const Step& c) { return format("{:03}- 42,21,11  {}\n", c.total, c.text); })},
        {"unnumbered",
         each_step([](const Step& c) { return format("{}{}\n", c.text, c.remark(" // ")); })},
        {"indented", each_step([](const Step& c) {
             return format("{}{:28}{}\n", c.count > 1 ? "    " : "", c.text, c.comment);
         })},
        {"label beside its first line", each_step([](const Step& c) {
             return c.count == 1 ? c.text : format("\t{}\t{}\n", c.text, c.comment);
         })},
        {"double spaced", each_step([](const Step& c) { return c.text + "\n\n"; })},
        {"quoted", each_step([](const Step& c) { return format("> {} {}\n", c.name(), c.text); })},
        {"Markdown table", each_step([](const Step& c) {
             return format("| {} | `{}` | {} |\n", c.name(), c.text, c.comment);
         })},
        {"fences",
         [](const PageSteps& steps) {
             std::string text;
             for (const Step& c : steps) {
                 if (c.count == 1) {
                     text += format("{}\n### LBL {} - Start\n\n```\n", c.total > 1 ? "```\n" : "",
                                    c.label);
                 }
                 text += c.text + '\n';
             }
             return text + "```\n";
         }},
        {"run together", run_on},
        {"two columns", [](const PageSteps& steps) { return in_columns(steps, 2); }},
        {"three columns", [](const PageSteps& steps) { return in_columns(steps, 3); }},
        {"wrapped", [=](const PageSteps& steps) { return wrapped(run_on(steps)); }},
        {"HTML table",
         [=](const PageSteps& steps) { return "<table>" + table(steps) + "</table>"; }}};
}

/// A 35s has no (i).
std::vector<Line> program_for(std::string_view layout, Random& random) {
    std::vector<Line> lines = random_program(random, model_32sii);
    for (Line& line : lines) {
        if (layout == "35s" && line.operand == indirect_operand) {
            line.operand = Operand{letter_number('A')};
        }
    }
    return lines;
}

std::string pick_from(const std::vector<std::string>& texts, Random& random) {
    return texts[below(random, texts.size())];
}

/// What people write above and below a listing.
std::string ordinary_page(std::string listing, Random& random) {
    const std::vector<std::string> above{"",
                                         "TOWERS OF HANOI\n",
                                         "A program of mine, with 2 parts.\n\n",
                                         "Area\n====\n\n",
                                         "Post: #1\n07-18-2021, 05:00 AM\nCode:\n",
                                         "Usage:\n5 STO A\nXEQ A\n\nThe program:\n",
                                         "1. Enter the rate.\n2. Press R/S\n\nListing\n\n",
                                         "I ported this from my HP-41 to the 32SII.\n\n",
                                         "[b]Enter the radius[/b], and it gives A = PI*R^2.\n\n"};
    const std::vector<std::string> under{"",
                                         "\nEnter a number and press XEQ A to start it.\n",
                                         "Go back to the software library\n",
                                         "\nPage 1 of 9\n",
                                         "\n-- \nDave\n",
                                         "\nExample:\n684\nXEQ A\n\nResult:\n26\n",
                                         "\n3 discs take 7 moves.\n",
                                         "\n[quote=Ann]Stop there.[/quote]\nAll rights reserved\n",
                                         "\nFor the HP-41:\n01 LBL \"A\"\n02 STO 01\n03 END\n"};
    if (listing.starts_with('<')) return "<p>A program of mine.</p>" + listing + "<p>Have fun!";
    if (below(random, 3) == 0 && !has(listing, "```")) listing = "[code]" + listing + "[/code]";
    return pick_from(above, random) + listing + '\n' + pick_from(under, random);
}

/// The same kinds of text, and forum tags, between any two rows.
std::string with_text_anywhere(const std::string& page, Random& random) {
    const std::vector<std::string> texts{"Page 1 of 9",
                                         "\nPage 2\n",
                                         "[code]",
                                         "[/code]",
                                         "```",
                                         "Towers of Hanoi",
                                         "\nNow the loop:\n",
                                         "This adds them up.",
                                         "Enter the rate",
                                         "\nPress XEQ A to start it.\n",
                                         "2 discs are enough.",
                                         "Advertisement",
                                         "",
                                         "----------",
                                         "[quote]",
                                         "(c) 2004",
                                         "I also own an HP-41 and a 15C.",
                                         "\nExample:\n",
                                         "x is the radius",
                                         "Stop here if you like",
                                         "see LBL A above",
                                         "Posted by Ann on 6 Aug 2007"};
    std::vector<std::string> rows = rows_of(page);
    for (std::size_t count = 1 + below(random, 3); count > 0; --count) {
        rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(below(random, rows.size() + 1)),
                    pick_from(texts, random));
    }
    return fmt::format("{}\n", fmt::join(rows, "\n"));
}

/// Gives whether the page was refused. It must otherwise be these lines, and every row has a fate.
bool check_same_or_refused(const std::string& page, const std::vector<Line>& lines) {
    const Loaded loaded = load_listing(page, {.must_fit = false});
    INFO(page, diagnostics_text(loaded.diagnostics));
    CHECK(loaded.fates.size() == split_rows(page).size());
    if (!loaded.listing) return true;
    CHECK(steps_text(loaded.listing->lines) == steps_text(lines));
    for (const std::size_t row : loaded.listing->rows) {
        const auto fate = std::ranges::find(loaded.fates, row, &RowFate::row);
        if (fate == loaded.fates.end() || fate->fate != Fate::line) {
            FAIL_CHECK("row ", row, " is no line");
        }
    }
    return false;
}

/// The share of pages that is refused, over all layouts. `change` makes each of an ordinary one.
double share_refused(Random random, std::string (*change)(const std::string&, Random&)) {
    double pages = 0;
    double refused = 0;
    for (const auto& [name, layout] : layouts()) {
        for (std::size_t round = 0; round < rounds; ++round, ++pages) {
            const std::vector<Line> lines = program_for(name, random);
            const std::string page =
                ordinary_page(layout(steps_for(lines, round % 5, random)), random);
            refused += check_same_or_refused(change(page, random), lines) ? 1 : 0;
        }
    }
    return refused / pages;
}

TEST_CASE("fewer than 1 in 50 ordinary pages is refused, and the others give their program") {
    CHECK(share_refused(Random{2}, [](const std::string& page, Random&) { return page; }) < 0.02);
}

TEST_CASE("with text put anywhere, a page gives its program or is refused") {
    CHECK(share_refused(Random{5}, with_text_anywhere) < 0.25);
}

TEST_CASE("a garbled line, or a lost one that had a number, is never passed over") {
    const std::vector<std::string> slips{"SQTR",      "x squared", "STO plus B", "RCL", "frob",
                                         "RCL B - 3", "x?0?",      "R?",         "Ã—"};
    Random random{3};
    for (const auto& [name, layout] : layouts()) {
        for (std::size_t round = 0; round < rounds; ++round) {
            PageSteps steps = steps_for(program_for(name, random), 0, random);
            const bool is_numbered = has(layout({steps[1]}).substr(0, 14), "2") &&
                                     !has(steps[1].text + steps[1].comment, "2");
            const std::size_t at = 1 + below(random, steps.size() - 2);
            if (steps[at].count == 1 || steps[at + 1].count == 1) continue;
            if (is_numbered && round % 2 == 0) {
                steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(at));
            } else {
                steps[at].text = pick_from(slips, random);
            }
            const std::string page = ordinary_page(layout(steps), random);
            INFO(page);
            CHECK(steps_in(page) == "refused");
        }
    }
}

TEST_CASE("however its tags are nested, each word of a web page is read once") {
    const std::vector<std::string> tags{"table", "tr", "td", "th",  "p",  "div",       "pre",
                                        "ul",    "li", "br", "img", "h2", "textarea",  "sup",
                                        "u",     "s",  "hr", "dd",  "b",  "blockquote"};
    constexpr std::size_t words = 40;
    Random random{8};
    for (int round = 0; round < 200; ++round) {
        std::string page = "<html>";
        for (std::size_t word = 0; word < words; ++word) {
            for (std::size_t count = below(random, 4); count > 0; --count) {
                page += fmt::format("<{}{}>{}", pick_from({"", "", "/"}, random),
                                    pick_from(tags, random), pick_from({"", "\n"}, random));
            }
            page += fmt::format("w{}&times;", word);
        }
        const Source source = read_source(page);
        INFO(page);
        for (std::size_t word = 0; word < words; ++word) {
            const std::string text = fmt::format("w{}×", word);
            const std::size_t first = source.text->find(text);
            REQUIRE((first != std::string::npos && first == source.text->rfind(text)));
        }
    }
}

}  // namespace
}  // namespace hp32::test
