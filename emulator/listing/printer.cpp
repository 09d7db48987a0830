#include "emulator/listing/printer.h"

#include <fmt/format.h>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/phrase.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t comment_column = 14;

std::string equation_row(const std::string& equation, bool ascii, Family family) {
    const std::string bare = ascii ? to_ascii(equation) : equation;
    // The loader makes odd spaces plain and drops invisible marks, unless they are escaped.
    const bool is_fragile = bare.find('\\') != std::string::npos || plain_text(bare) != bare;
    // On a page, these may start a comment or be markup.
    const bool has_mark = bare.find_first_of(";\"#`|[") != std::string::npos ||
                          contains(bare, "  ") || contains(bare, "//");
    if (!is_fragile && !has_mark && read_equation(bare, family) == equation) {
        return "EQN: " + bare;
    }
    const bool needs_escapes = ascii || is_fragile;
    std::string row = "EQN: \"";
    for (const char c : needs_escapes ? escape(equation) : equation) {
        row.append(c == '"' ? 2 : 1, c);
    }
    return row + '"';
}

void print_comment(std::string& text, const std::string& comment, bool ascii) {
    text += comment.empty() ? ";" : "; ";
    text += ascii ? to_ascii(comment) : comment;
}

void print_comment_rows(std::string& text, const std::vector<std::string>& rows, bool ascii) {
    for (const std::string& row : rows) {
        print_comment(text, row, ascii);
        text += '\n';
    }
}

void print_line(std::string& text, const std::string& name, const Line& line, bool ascii,
                Family family) {
    print_comment_rows(text, line.heading, ascii);
    const std::string row = (name.empty() ? "" : name + ' ') + listed_text(line, ascii, family);
    text += row;
    if (!line.comment.empty()) {
        text.append(comment_column - std::min(text_width(row), comment_column - 1), ' ');
        print_comment(text, line.comment, ascii);
    }
    text += '\n';
}

/// Only what the author left unsaid, so that the listing never gives two figures for one thing.
void print_size(std::string& text, const Routine& routine, const Claim& published,
                const Model& model) {
    const Checksum checksum = checksum_of(routine.lines, model);
    Claim claim;
    if (!published.size) claim.size = size_of(routine.lines, model);
    if (!published.checksum && checksum.is_certain() && routine.label != no_label) {
        claim.checksum = checksum.value;
    }
    if (claim.size || claim.checksum) text += ";= " + claim_text(claim) + '\n';
}

void print_equation_size(std::string& text, const std::string& equation, const Model& model) {
    const Checksum checksum = checksum_of_equation(equation, model);
    Claim claim{.size = equation_size(equation, model)};
    if (checksum.is_certain()) claim.checksum = checksum.value;
    text += ";= " + claim_text(claim) + '\n';
}

}  // namespace

std::string listed_text(const Line& line, bool ascii, Family family) {
    const Spec& row = spec(line.op);
    if (row.operand == OperandKind::equation) return equation_row(line.equation, ascii, family);
    std::string text = instruction_text(line);
    if (!ascii || row.operand == OperandKind::number) return text;
    return text.replace(0, row.name.size(), ascii_name(line.op));
}

std::string print_listing(const Listing& listing, const PrintOptions& options) {
    std::string text = fmt::format("; model: {}\n", listing.model ? listing.model->name : "any");
    // The comments are what is printed, and lines from a calculator's memory have nothing else.
    Claims published;
    for (const Claim& claim : options.sizes ? claims_in_comments(listing) : std::vector<Claim>{}) {
        if (claim.size) published.at(claim.label).size = claim.size;
        if (claim.checksum) published.at(claim.label).checksum = claim.checksum;
    }
    const Family family = listing.model.value_or(model_32sii).family;
    LineCounter counter{listing.model};
    for (const Routine& routine : routines_of(listing.lines)) {
        text += '\n';
        for (const Line& line : routine.lines) {
            counter.advance(line);
            print_line(text, options.numbers ? counter.name() : "", line, options.ascii, family);
        }
        if (options.sizes && listing.model) {
            print_size(text, routine, published.at(routine.label), *listing.model);
        }
    }
    if (!listing.equations.empty()) text += "\nEQUATION LIST\n";
    for (const std::string& equation : listing.equations) {
        text += equation_row(equation, options.ascii, family) + '\n';
        if (options.sizes && listing.model) print_equation_size(text, equation, *listing.model);
    }
    if (!listing.footer.empty()) text += '\n';
    print_comment_rows(text, listing.footer, options.ascii);
    return text;
}

}  // namespace hp32
