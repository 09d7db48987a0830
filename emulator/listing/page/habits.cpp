#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/page/promise.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/number/base.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// What the lines of a program show, taken together.
struct Evidence {
    bool has_decimal_point = false;
    bool has_decimal_comma = false;
    bool needs_33s = false;
    bool sets_small_i = false;
    bool sets_capital_i = false;

    void add(const Phrase& phrase) {
        const Line& line = phrase.line;
        if (line.op == op("number") &&
            phrase.written.find_first_of(".,") != std::string_view::npos) {
            has_decimal_point |= !read_number_strictly(phrase.written, RadixMark::comma);
            has_decimal_comma |= !read_number_strictly(phrase.written, RadixMark::point);
        }
        const Spec& row = spec(line.op);
        needs_33s |= row.since == Family::hp33s && line.op != op("INTG");
        sets_small_i |= row.stores && line.operand == index_operand;
        sets_capital_i |= row.stores && line.operand == Operand{letter_number('I')};
    }
};

Phrase in_doubt(Phrase phrase, std::string reason) {
    phrase.repair = std::move(reason);
    phrase.severity = Severity::error;
    return phrase;
}

/// `2,125` is what the other numbers of its text make it.
Phrase number_as_meant(Phrase phrase, const Habits& habits) {
    const std::string_view text = phrase.written;
    const bool has_comma = contains(text, ",");
    // The calculator shows no zero at the end of decimals, so `3,600` has thousands.
    const bool has_thousands = habits.has_decimal_point || !has_comma || text.ends_with('0');
    if (!habits.has_decimal_comma && has_thousands) return phrase;
    const std::optional<Phrase> with_comma = read_phrase(text, {.radix = RadixMark::comma});
    if (!with_comma || with_comma->line.number == phrase.line.number) return phrase;
    // Beside `0,5`, `1.000` is a thousand, but `3.142` may be a slip of habit.
    if (habits.dialect.radix == RadixMark::comma && (has_comma || text.ends_with("000"))) {
        return *with_comma;
    }
    std::string reason =
        fmt::format("{} could be {} or {}; write the one that is meant", excerpt(text),
                    instruction_text(phrase.line), instruction_text(with_comma->line));
    return in_doubt(std::move(phrase), std::move(reason));
}

/// A capital by itself may be a variable's equation, and copying often loses the arrow of R↓ or R↑.
/// Only a listing that is all in capitals would write b, m, n or r so.
Phrase capital_as_meant(Phrase phrase, const Habits& habits) {
    const std::string_view name = spec(phrase.line.op).name;
    const std::string other = name == "r" ? "R↓ or R↑ without its arrow"
                                          : fmt::format("the variable (RCL {})", phrase.written);
    if (habits.has_small_letters) {
        return in_doubt(
            phrase,
            fmt::format("`{}` could be the statistic {}, or {}; write the one that is meant",
                        phrase.written, name, other));
    }
    phrase.repair = fmt::format("read `{}` as the statistic {}, though it could be {}",
                                phrase.written, name, other);
    phrase.severity = Severity::warning;
    return phrase;
}

/// Beside `0,5`, an equation may have decimal commas too: `0,993^A`.
void take_decimal_commas(Phrase& phrase, Family family) {
    if (!parse_equation(phrase.line.equation, Family::hp33s).fault) return;
    std::string text{phrase.written};
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        if (text[at] == ',' && ascii::is_digit(text[at - 1]) && ascii::is_digit(text[at + 1])) {
            text[at] = '.';
        }
    }
    std::optional<std::string> equation = read_equation(text, family);
    if (!equation || parse_equation(*equation, Family::hp33s).fault) return;
    phrase.line.equation = std::move(*equation);
    phrase.repair =
        fmt::format("read {} with the comma as the decimal mark", excerpt(phrase.written));
}

}  // namespace

Habits habits_of(const Grouping& page, const Choice& choice, const std::optional<Model>& declared) {
    Habits habits;
    Evidence evidence;
    int close_comments = 0;
    for (const Block* block : choice.blocks) {
        for (std::size_t at = block->first; at < block->end; ++at) {
            const PageCell& cell = page.cells[at];
            if (page.roles[at] != Role::line || !cell.has_lines()) continue;
            for (const Phrase& phrase : cell.phrases) evidence.add(phrase);
            habits.is_lower_case |= cell.label() != no_label && !contains(cell.code, "LBL");
            habits.has_small_letters |= std::ranges::any_of(cell.code, ascii::is_lower);
            habits.has_remarks |= cell.likeness == Likeness::remark;
            habits.has_key_column |=
                cell.likeness == Likeness::echo && is_unlike_comment(cell.phrases[0].line);
            habits.has_a_close_comment |= cell.gap == Gap::space;
            if (cell.gap != Gap::space || cell.label() != no_label) continue;
            // Any line in lower case is slight, so there it takes several to show the habit.
            const bool is_word = ascii::is_lower(cell.code[0]) && cell.code.size() > 2;
            close_comments += !is_slight(cell) ? 3 : is_word ? 1 : 0;
        }
    }
    habits.has_close_comments = close_comments >= 3;
    habits.has_decimal_point = evidence.has_decimal_point;
    habits.has_decimal_comma = evidence.has_decimal_comma;
    if (evidence.has_decimal_comma && !evidence.has_decimal_point) {
        habits.dialect.radix = RadixMark::comma;
    }
    const bool is_declared = page.declaration != nullptr;
    const bool is_later =
        !is_declared && (choice.target == Target::hp33s || choice.target == Target::hp35s);
    if (is_later || declared == model_33s) habits.dialect.family = Family::hp33s;
    const bool is_for_32 = declared
                               ? declared != model_33s
                               : choice.target == Target::hp32 || choice.target == Target::other;
    habits.has_own_intg = !is_for_32 || (evidence.needs_33s && !declared);
    habits.has_only_capital_i = evidence.sets_capital_i && !evidence.sets_small_i && !is_declared;
    habits.is_for_35s =
        !is_declared &&
        (choice.target == Target::hp35s ||
         (choice.target != Target::hp32 && habits.has_only_capital_i && !habits.is_lower_case));
    return habits;
}

Phrase as_meant(Phrase phrase, const Habits& habits, bool is_message) {
    Line& line = phrase.line;
    if (line.op == op("number")) return number_as_meant(std::move(phrase), habits);
    if (line.op == op("INTG") && !habits.has_own_intg) {
        return {{.op = op("IP")}, "read `INTG` as IP; only on an HP 33s does it round down"};
    }
    if (is_lone_capital(phrase)) return capital_as_meant(phrase, habits);
    const bool is_equation = line.op == op("equation");
    if (is_equation && has_bad_byte(line.equation)) {
        return in_doubt(phrase, explain_phrase(line.equation));
    }
    if ((is_equation && !is_message && !phrase.written.starts_with('"')) ||
        line.operand == indirect_operand) {
        std::string text{phrase.written};
        if (habits.is_lower_case) std::ranges::transform(text, text.begin(), ascii::upper);
        if (auto reason = explain_35s_feature(text, habits.is_for_35s)) {
            return in_doubt(std::move(phrase), std::move(*reason));
        }
    }
    if (line.operand == indirect_operand && habits.has_only_capital_i &&
        contains(phrase.written, "(I)")) {
        return in_doubt(phrase, excerpt(phrase.written) +
                                    " goes through i, but the program sets only I; write i "
                                    "wherever the index variable is meant");
    }
    if (is_equation && habits.dialect.family == Family::hp33s) {
        line.equation = read_equation(phrase.written, Family::hp33s).value_or(line.equation);
    }
    if (is_equation && !is_message && habits.dialect.radix == RadixMark::comma) {
        take_decimal_commas(phrase, habits.dialect.family);
    }
    return phrase;
}

void warn_of_bases(Reading& reading) {
    struct BaseName {
        Base base;
        Op mode;
        char suffix;
    };
    constexpr std::array<BaseName, 3> bases{{{Base::hexadecimal, op("HEX"), 'h'},
                                             {Base::octal, op("OCT"), 'o'},
                                             {Base::binary, op("BIN"), 'b'}}};
    constexpr std::size_t most_warnings = 100;
    const std::vector<Line>& lines = reading.listing.lines;
    std::set<std::string> reported;
    for (const Diagnostic& diagnostic : reading.diagnostics) reported.insert(diagnostic.line);
    const BaseName* set = nullptr;
    for (std::size_t at = 0, count = 0; at < lines.size() && count < most_warnings; ++at) {
        const Line& line = lines[at];
        const bool is_certain = at == 0 || !may_skip(lines[at - 1]);
        if (is_certain && (line.op == op("DEC") || ends_flow(line))) set = nullptr;
        for (const BaseName& base : bases) set = base.mode == line.op ? &base : set;
        if (set == nullptr || line.op != op("number")) continue;
        const std::string digits = instruction_text(line);
        if (parse_word(digits, set->base).value_or(line.number) == line.number) continue;
        ++count;
        Diagnostic warning = about_line(
            reading.listing, at, Severity::warning,
            fmt::format("read {} as decimal; if it was keyed in {}, write it with the suffix {}",
                        digits, spec(set->mode).name, set->suffix));
        if (!reported.contains(warning.line)) reading.diagnostics.push_back(std::move(warning));
    }
}

}  // namespace hp32
