#include "emulator/listing/syntax/numerals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/number/base.h"
#include "emulator/text/look_alikes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

struct BaseName {
    Base base;
    Op mode;
    /// What the HP-35s writes after the digits.
    char suffix;
};

constexpr std::array<BaseName, 3> base_names{{{Base::hexadecimal, op("HEX"), 'h'},
                                              {Base::octal, op("OCT"), 'o'},
                                              {Base::binary, op("BIN"), 'b'}}};

/// True for `10,000` and `1,234.5`, where `mark` is the comma.
bool is_grouped(std::string_view text, char mark) {
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::size_t first = text.find(mark);
    if (first == 0 || first > 3 || text.front() == '0') return false;
    const std::string_view whole = text.substr(0, text.find_first_of(mark == '.' ? ",eE" : ".eE"));
    for (std::size_t at = first; at < whole.size(); ++at) {
        if ((whole[at] == mark) != ((at - first) % 4 == 0)) return false;
    }
    return whole.size() > first && (whole.size() - first) % 4 == 0 &&
           text.find(mark, whole.size()) == std::string_view::npos;
}

std::optional<Phrase> read_with_commas(std::string_view text) {
    if (text.find(',') == std::string_view::npos || !ascii::is_digit(text.back())) return {};
    std::string plain = with_plain_signs(text);
    if (is_grouped(plain, ',')) {
        std::erase(plain, ',');
        return repaired(text, plain, ", taking the comma to part thousands");
    }
    if (is_grouped(plain, '.')) std::erase(plain, '.');
    std::ranges::replace(plain, ',', '.');
    if (!parse_literal(plain)) return std::nullopt;
    return repaired(text, plain, ", taking the comma as the decimal mark");
}

std::optional<Phrase> read_with_spaces(std::string_view text) {
    if (text.find(' ') == std::string_view::npos || !ascii::is_digit(text.back()) ||
        !is_grouped(text, ' ')) {
        return std::nullopt;
    }
    std::string plain{text};
    std::erase(plain, ' ');
    if (!parse_literal(plain)) return std::nullopt;
    return repaired(text, plain, ", taking the space to part thousands");
}

std::optional<Phrase> read_with_suffix(std::string_view text) {
    const auto* name = std::ranges::find(base_names, text.back(), &BaseName::suffix);
    if (name == base_names.end() || text.size() < 2) return std::nullopt;
    const std::optional<Number> value = parse_word(text.substr(0, text.size() - 1), name->base);
    if (!value) return std::nullopt;
    return repaired(text, instruction_text({.op = op("number"), .number = *value}));
}

}  // namespace

std::optional<Phrase> read_numeral(std::string_view text) {
    for (const auto read : {read_with_commas, read_with_spaces, read_with_suffix}) {
        if (auto phrase = read(text)) return phrase;
    }
    return std::nullopt;
}

void warn_of_bases(Reading& reading) {
    constexpr std::size_t most_warnings = 100;
    const std::vector<Line>& lines = reading.listing.lines;
    std::set<std::string> reported;
    for (const Diagnostic& diagnostic : reading.diagnostics) reported.insert(diagnostic.line);
    const auto* set = base_names.end();
    for (std::size_t at = 0, count = 0; at < lines.size() && count < most_warnings; ++at) {
        const Line& line = lines[at];
        const auto* named = std::ranges::find(base_names, line.op, &BaseName::mode);
        const bool is_certain = at == 0 || !may_skip(lines[at - 1]);
        if (named != base_names.end() ||
            (is_certain && (line.op == op("DEC") || ends_flow(line)))) {
            set = named;
        }
        if (set == base_names.end() || line.op != op("number")) continue;
        const std::string digits = instruction_text(line);
        if (parse_word(digits, set->base).value_or(line.number) == line.number) continue;
        ++count;
        Diagnostic warning =
            about_line(reading.listing, at, Severity::warning,
                       fmt::format("read {0} as decimal; if it was keyed in {1}, write {0}{2}",
                                   digits, spec(set->mode).name, set->suffix));
        if (!reported.contains(warning.line)) reading.diagnostics.push_back(std::move(warning));
    }
}

}  // namespace hp32
