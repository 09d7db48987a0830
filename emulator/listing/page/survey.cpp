#include "emulator/listing/page/survey.h"

#include <algorithm>

#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// By cell, whether it starts a routine. A label with no line under it only speaks of a routine
/// that the page has elsewhere: `LBL H: the main program`.
std::vector<bool> find_openings(std::span<PageCell> cells) {
    std::vector<bool> opens(cells.size());
    std::vector<bool> has_lines(cells.size());
    LabelSet with_lines;
    const PageCell* next = nullptr;
    for (std::size_t at = cells.size(); at-- > 0;) {
        const PageCell& cell = cells[at];
        const bool is_followed =
            next != nullptr && (next->has_lines() || next->kind == CellKind::garbled);
        const bool is_described = cell.gap == Gap::wide || cell.gap == Gap::space;
        const bool is_lettered = cell.number && cell.number->is_lettered();
        has_lines[at] =
            is_lettered || cell.kind == CellKind::several_lines ||
            cell.likeness == Likeness::paragraph ||
            (is_followed && (!is_described || (next->label() == no_label && is_clear_line(*next))));
        if (has_lines[at]) with_lines.set(cell.label());
        const auto defines = [](const Phrase& phrase) { return is_label(phrase.line); };
        opens[at] = cell.has_lines() ? std::ranges::any_of(cell.phrases, defines)
                                     : is_any_label(cell) && is_followed;
        if (is_lettered && cell.number->count == 1) opens[at] = true;
        if (!is_transparent(cell)) next = &cell;
        if (cell.before == Break::edge) next = nullptr;
    }
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const Label label = cells[at].label();
        const bool ends_routine = at > 0 && cells[at].before == Break::none &&
                                  cells[at].gap != Gap::space && cells[at - 1].is_firm() &&
                                  cells[at - 1].label() == no_label;
        if (label == no_label || has_lines[at] || !with_lines.test(label) || ends_routine) continue;
        opens[at] = false;
        cells[at].kind = CellKind::prose;
    }
    return opens;
}

bool gives_advice(std::string_view text) {
    return has_any_word(
               text, {"OPTIONAL", "OPTIONALLY", "APPEND", "INSERT", "INSTEAD", "REPLACE", "FORGOT",
                      "COULD", "WANT", "PREFER", "WISH", "SHORTER", "FASTER", "ALTERNATIVE"}) ||
           is_spelt(text.substr(0, 3), "RE:") || text.ends_with(" add") || text.ends_with(" add:");
}

}  // namespace

bool is_transparent(const Cell& cell) {
    return cell.kind == CellKind::comment || cell.kind == CellKind::furniture ||
           (cell.kind == CellKind::claim && cell.phrases.empty());
}

bool is_clear_line(const Cell& cell) {
    if (!cell.has_lines() || cell.is_bare_equation()) return false;
    return cell.is_firm() || (!is_slight(cell) && cell.likeness <= Likeness::remark);
}

bool heads_equation_list(const Cell& cell) {
    return is_equation_list_heading(cell.kind == CellKind::comment ? cell.comment : cell.text);
}

bool Interruption::introduces_usage() const {
    const Words usage{"USAGE",   "USE",        "EXAMPLE",  "EXAMPLES",   "PRESS",
                      "RUN",     "TRY",        "RESULT",   "RESULTS",    "TEST",
                      "KEYS",    "KEYSTROKES", "CHECKSUM", "TYPE",       "BEISPIEL",
                      "EXEMPLE", "EJEMPLO",    "ESEMPIO",  "UTILISATION"};
    constexpr std::size_t longest_heading = 7;
    const bool is_heading =
        words.ends_with(':') || (!words.ends_with('.') && count_words(words) <= longest_heading);
    return is_heading && has_any_word(words, usage);
}

bool Interruption::introduces_something_else() const {
    std::string_view rest = words;
    const bool goes_on = is_one_of(take_word(rest), {"NOW", "THEN", "NEXT", "FINALLY"}) ||
                         has_any_word(words, {"REST", "CONTINUED", "CONTINUES", "CODE"});
    return introduces_usage() || (words.ends_with(':') && !goes_on);
}

Survey::Survey(Grouping& page) : cells{page.cells}, opens{find_openings(page.cells)} {
    look_ahead();
    has_label = std::ranges::find(opens, true) != opens.end();
    is_bare_listing = std::ranges::none_of(cells, [&](const Cell& cell) {
        // With no label to show that there is a program, `#` heads some other kind of text.
        const bool is_heading = !has_label && cell.text.starts_with('#');
        return is_heading || cell.kind == CellKind::prose || cell.kind == CellKind::several_lines;
    });
}

bool Survey::has_line_below(std::size_t at) const {
    return ahead[at + 1].next == at + 1 && !starts_block(at + 1) &&
           cells[at + 1].before == Break::none;
}

bool Survey::starts_block(std::size_t at) const {
    return at == cells.size() || opens[at] || heads_equation_list(cells[at]);
}

void Survey::look_ahead() {
    ahead.resize(cells.size() + 1, {.next = cells.size(), .next_numbered = cells.size()});
    for (std::size_t at = cells.size(); at-- > 0;) {
        const PageCell& cell = cells[at];
        Outlook here = ahead[at + 1];
        const bool is_parted = at + 1 < cells.size() && cells[at + 1].before == Break::edge;
        if (is_parted || cell.kind == CellKind::prose) {
            here = {
                .next = here.next, .next_numbered = here.next_numbered, .finishes = here.finishes};
        }
        if (starts_block(at) || cell.number) {
            here = {.next = at, .next_numbered = at, .run_meets_label = opens[at]};
        } else if (is_clear_line(cell)) {
            here.next = at;
            const Line& last = cell.phrases.back().line;
            const bool calls = last.op == op("XEQ") || last.op == op("FN=");
            if (calls) here.run_callee = as_label(last.operand);
            here.run_calls |= cell.kind == CellKind::several_lines || calls;
            here.run_has_instruction |= !std::ranges::all_of(cell.phrases, is_value);
            here.run_closes |= ends_flow(last);
            here.finishes |= here.run_closes || here.run_meets_label;
        }
        ahead[at] = here;
    }
}

Interruption Survey::between(std::size_t end, std::size_t next) const {
    constexpr std::size_t most_prose_rows = 8;
    Interruption gap;
    for (std::size_t at = end; at <= next && at < cells.size(); ++at) {
        gap.widest = std::max(gap.widest, cells[at].before);
        if (at == next || is_transparent(cells[at])) continue;
        ++gap.prose_rows;
        gap.words = cells[at].text;
        gap.may_suggest =
            gap.may_suggest || gap.prose_rows > most_prose_rows || gives_advice(gap.words);
    }
    return gap;
}

std::size_t Survey::past_comments(std::size_t at) const {
    while (!starts_block(at) && !cells[at].number && is_transparent(cells[at])) ++at;
    return at;
}

}  // namespace hp32
