#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <utility>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/page/account.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/number/base.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

void note_layout(Habits& habits, const Cell& cell) {
    habits.is_lower_case |= cell.label() != no_label && !contains(cell.code, "LBL");
    habits.has_small_letters |= has_small_letter(cell.code);
    habits.has_remarks |= cell.likeness == Likeness::remark;
    habits.has_key_column |= cell.likeness == Likeness::echo && is_unlike_comment(cell.line());
    habits.has_times_sign |= cell.code == "×" || cell.code == "*";
    habits.has_rows_of_several |= cell.kind == CellKind::several_lines;
    habits.has_a_close_comment |= cell.gap == Gap::space;
}

void note_radix(Habits& habits, const Phrase& phrase) {
    if (!is_number(phrase.line) || phrase.written.find_first_of(".,") == std::string_view::npos) {
        return;
    }
    habits.has_decimal_point |= !read_number_strictly(phrase.written, RadixMark::comma);
    habits.has_decimal_comma |= !read_number_strictly(phrase.written, RadixMark::point);
}

bool has_comma_as_radix(const Habits& habits) {
    return habits.has_decimal_comma && !habits.has_decimal_point;
}

void put_in_doubt(Phrase& phrase, std::string reason, Severity severity = Severity::error) {
    phrase.repair = std::move(reason);
    phrase.severity = severity;
}

/// `2,125` is what the other numbers of its text make it.
void settle_number(Phrase& phrase, const Habits& habits) {
    const std::string_view text = phrase.written;
    const bool has_comma = contains(text, ",");
    // Nobody ends decimals in two zeros, so `3,600` has thousands. `1,010` may count a loop.
    const bool has_thousands = habits.has_decimal_point || !has_comma || text.ends_with("00");
    if (!habits.has_decimal_comma && has_thousands) return;
    const std::optional<Phrase> with_comma = read_phrase(text, {.radix = RadixMark::comma});
    if (!with_comma || with_comma->line.number == phrase.line.number) return;
    // Beside `0,5`, `1.000` is a thousand, but `3.142` may be a slip of habit.
    if (has_comma_as_radix(habits) && (has_comma || text.ends_with("000"))) {
        phrase = *with_comma;
    } else {
        put_in_doubt(
            phrase, fmt::format("{} could be {} or {}; write the one that is meant", excerpt(text),
                                instruction_text(phrase.line), instruction_text(with_comma->line)));
    }
}

/// The calculator takes a number in the base that is set while it is keyed, which a page cannot
/// show.
void warn_of_base(Phrase& phrase, Op mode) {
    const auto [base, suffix] = mode == op("HEX")   ? std::pair{Base::hexadecimal, 'h'}
                                : mode == op("OCT") ? std::pair{Base::octal, 'o'}
                                                    : std::pair{Base::binary, 'b'};
    const std::string digits = instruction_text(phrase.line);
    if (parse_word(digits, base).value_or(phrase.line.number) == phrase.line.number) return;
    put_in_doubt(
        phrase,
        fmt::format("read {} as decimal; if it was keyed in {}, write it with the suffix {}",
                    digits, spec(mode).name, suffix),
        Severity::warning);
}

/// A capital by itself may be a variable's equation, and copying often loses the arrow of R↓ or R↑.
/// Only a listing that is all in capitals would write b, m, n or r so.
void settle_capital(Phrase& phrase, const Habits& habits) {
    const std::string_view name = spec(phrase.line.op).name;
    const std::string other = name == "r" ? "R↓ or R↑ without its arrow"
                                          : fmt::format("the variable (RCL {})", phrase.written);
    if (habits.has_small_letters) {
        return put_in_doubt(
            phrase,
            fmt::format("`{}` could be the statistic {}, or {}; write the one that is meant",
                        phrase.written, name, other));
    }
    put_in_doubt(phrase,
                 fmt::format("read `{}` as the statistic {}, though it could be {}", phrase.written,
                             name, other),
                 Severity::warning);
}

/// `input i`, in a listing whose every variable is in lower case and that has no use for an index.
bool may_show_letter_i(const Phrase& phrase, const Habits& habits) {
    const Line& line = phrase.line;
    return (line.op == op("INPUT") || line.op == op("VIEW")) && line.operand == index_operand &&
           habits.is_lower_case && !habits.has_indirect && !has_capital(phrase.written);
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

bool refuse_35s_feature(Phrase& phrase, const Habits& habits) {
    std::string text{phrase.written};
    if (habits.is_lower_case) std::ranges::transform(text, text.begin(), ascii::upper);
    const std::optional<std::string> reason = explain_35s_feature(text, habits.is_for_35s);
    if (reason) put_in_doubt(phrase, *reason);
    return reason.has_value();
}

void settle_equation(Phrase& phrase, const Habits& habits, bool is_message) {
    std::string& equation = phrase.line.equation;
    if (has_bad_byte(equation)) return put_in_doubt(phrase, explain_phrase(equation));
    if (!is_message && !phrase.written.starts_with('"') && refuse_35s_feature(phrase, habits)) {
        return;
    }
    if (habits.family == Family::hp33s) {
        equation = read_equation(phrase.written, Family::hp33s).value_or(equation);
    }
    if (!is_message && has_comma_as_radix(habits)) take_decimal_commas(phrase, habits.family);
}

}  // namespace

Habits habits_of(const Grouping& page, const Choice& choice, const std::optional<Model>& declared) {
    Habits habits{.target = choice.target, .is_declared = page.declaration != nullptr};
    bool needs_33s = false;
    std::bitset<indirect_operand + 1> stored;
    int close_comments = 0;
    for (const Block* block : choice.blocks) {
        for (const PageCell& cell : page.cells_of(*block)) {
            if (cell.role != Role::line || !cell.has_lines()) continue;
            note_layout(habits, cell);
            for (const Phrase& phrase : cell.phrases) {
                note_radix(habits, phrase);
                const Spec& row = spec(phrase.line.op);
                needs_33s |= row.since == Family::hp33s && phrase.line.op != op("INTG");
                habits.has_indirect |= phrase.line.operand == indirect_operand;
                if (row.stores) stored.set(phrase.line.operand);
            }
            if (cell.gap != Gap::space || cell.label() != no_label) continue;
            // Any line in lower case is slight, so there it takes several to show the habit.
            const bool is_word = ascii::is_lower(cell.code[0]) && cell.code.size() > 2;
            close_comments += !is_slight(cell) ? 3 : is_word ? 1 : 0;
        }
    }
    habits.has_close_comments = close_comments >= 3;
    const Target target = choice.target;
    const bool is_later = target == Target::hp33s || target == Target::hp35s;
    if (habits.is_declared ? declared == model_33s : is_later) habits.family = Family::hp33s;
    habits.has_own_intg =
        declared ? declared == model_33s : is_later || needs_33s || target == Target::unknown;
    if (habits.is_declared) return habits;
    habits.has_only_capital_i = stored.test(letter_number('I')) && !stored.test(index_operand);
    habits.is_for_35s =
        target == Target::hp35s ||
        (target != Target::hp32 && habits.has_only_capital_i && !habits.is_lower_case);
    return habits;
}

void Setting::advance(const Line& line) {
    shows_messages = shows_messages_after(line, shows_messages);
    if (!follows_test && (line.op == op("DEC") || ends_flow(line))) base.reset();
    if (line.op == op("HEX") || line.op == op("OCT") || line.op == op("BIN")) base = line.op;
    follows_test = may_skip(line);
}

void settle_meaning(Phrase& phrase, const Habits& habits, const Setting& setting) {
    const Op name = phrase.line.op;
    if (name == op("number")) {
        if (setting.base && !habits.is_declared && phrase.repair.empty()) {
            warn_of_base(phrase, *setting.base);
        }
        settle_number(phrase, habits);
    } else if (name == op("equation")) {
        settle_equation(phrase, habits, setting.shows_messages);
    } else if (name == op("INTG") && !habits.has_own_intg) {
        phrase = {{.op = op("IP")}, "read `INTG` as IP; only on an HP 33s does it round down"};
    } else if (is_lone_capital(phrase)) {
        settle_capital(phrase, habits);
    } else if (may_show_letter_i(phrase, habits)) {
        put_in_doubt(phrase,
                     fmt::format("read {} with the index variable; write I if the letter is meant",
                                 excerpt(phrase.written)),
                     Severity::warning);
    } else if (phrase.line.operand == indirect_operand && !refuse_35s_feature(phrase, habits) &&
               habits.has_only_capital_i && contains(phrase.written, "(I)")) {
        put_in_doubt(phrase, excerpt(phrase.written) +
                                 " goes through i, but the program sets only I; write i "
                                 "wherever the index variable is meant");
    }
}

}  // namespace hp32
