// Times the page reader on a megabyte of each kind of text.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "emulator/listing/loader.h"
#include "tests/bench/timing.h"

namespace hp32 {
namespace {

/// `row` is a pattern for a line's number and its instruction.
void time_page(std::string_view name, std::string_view top, std::string_view row) {
    constexpr std::array steps{"RCL A", "2", "×", "STO+ B", "ENTER", "SQRT", "x=0?", "R↓"};
    std::string page{top};
    for (std::size_t line = 1; page.size() < 1'000'000; ++line) {
        page += fmt::format(fmt::runtime(row), line,
                            line == 1 ? "LBL A" : steps.at(line % steps.size()));
    }
    const auto load = [&] {
        if (!load_listing(page, {.must_fit = false}).listing) {
            throw std::runtime_error{std::string{name}};
        }
    };
    const double best =
        std::min({microseconds_for(load), microseconds_for(load), microseconds_for(load)});
    fmt::print("| {} | {:.0f} |\n", name, best / 1000);
}

}  // namespace

void time_reader() {
    fmt::print("\n| Reading a megabyte | ms |\n|---|---|\n");
    time_page("the clean format", "; model: 33s\n", "A{:04} {:10} ; keep the sum so far\n");
    time_page("numbered lines with comments", "", "A{:04} {}\tkeep the sum so far\n");
    time_page("unnumbered lines with comments", "", "{1:14}keep the sum so far\n");
    time_page("a Markdown table", "", "| A{:04} | `{}` | keep the sum so far |\n");
    time_page("an HTML table", "<table>",
              "<tr><td>A{:04}</td><td>{}</td><td>keep the sum so far</td></tr>\n");
    time_page("short comments after one space", "", "A{:04} {} the last sum\n");
    time_page("nothing but equations", "LBL A\n", "EQN: A×B+SIN({})÷2\n");
}

}  // namespace hp32
