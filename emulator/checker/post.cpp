#include "emulator/checker/post.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "emulator/checker/entries.h"
#include "emulator/checker/examples.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/loader.h"
#include "emulator/listing/printer.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The first paragraph of the opening comment. Square brackets would be taken for tags.
std::string credit_of(const Listing& listing) {
    std::vector<std::string_view> rows;
    for (const std::string& row :
         listing.lines.empty() ? listing.footer : listing.lines[0].heading) {
        if (row.empty() || read_example(row) || read_claim(row)) break;
        rows.push_back(trimmed(row));
    }
    std::string credit = fmt::to_string(fmt::join(rows, " "));
    std::ranges::replace(credit, '[', '(');
    std::ranges::replace(credit, ']', ')');
    return credit.empty() ? "" : fmt::format("[b]{}[/b]\n\n", credit);
}

std::string section(std::string_view title, const std::vector<std::string>& items) {
    if (items.empty()) return "";
    return fmt::format("[b]{}[/b]\n[list]\n[*]{}\n[/list]\n", title, fmt::join(items, "\n[*]"));
}

std::vector<std::string> entry_items(const Program& program) {
    std::vector<std::string> items;
    for (const EntryPoint& entry : entries_of(program)) {
        items.push_back(fmt::format("Starting with {}.", entry_text(entry)));
    }
    return items;
}

std::vector<std::string> example_items(const Listing& listing) {
    std::vector<std::string> items;
    for (const Example& example : find_examples(listing)) {
        items.push_back(fmt::format("Pressing {} shows {}", example.keys, example.expected));
    }
    return items;
}

bool closes_code(std::string text) {
    std::ranges::transform(text, text.begin(), ascii::lower);
    return text.find("[/code]") != std::string::npos;
}

bool loads_alike(const std::string& post, const std::string& code) {
    const std::optional<Listing> posted = load_listing(post).listing;
    const std::optional<Listing> plain = load_listing(code).listing;
    return posted && plain && print_listing(*posted) == print_listing(*plain);
}

}  // namespace

std::optional<std::string> print_post(const Listing& listing, bool ascii) {
    const std::string code = print_listing(listing, {.ascii = ascii});
    if (closes_code(code)) return std::nullopt;
    const Model model = listing.model.value_or(model_32sii);
    const Program program = link(listing.lines, listing.equations, model);
    // Figures for a label out here would be read back as a second set of published ones.
    const std::string words =
        section("Entries and variables", entry_items(program)) +
        section("Examples", example_items(listing)) +
        fmt::format(
            "It is for the {}, where it takes {} bytes in all. The figures for each "
            "routine are in the listing.\n",
            model.title, bytes_text(program.size));
    // A credit that reads like a program line stays in the listing's comments alone.
    for (const std::string& above : {credit_of(listing) + words, words}) {
        std::string post =
            fmt::format("{}\n[code]\n{}[/code]\n", ascii ? to_ascii(above) : above, code);
        if (loads_alike(post, code)) return post;
    }
    return std::nullopt;
}

}  // namespace hp32
