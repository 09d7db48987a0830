#include "emulator/memory/renaming.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/memory/merging.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

bool has_label_operand(const Line& line) {
    return is_label(line) || target_label(line) != no_label;
}

/// The labels that the (i) at `at` may stand for: all, unless the lines above are like `2`, `STO
/// i`.
LabelSet computed_targets(std::span<const Line> lines, std::size_t at) {
    const bool is_constant = at >= 2 && lines[at - 1].op == op("STO") &&
                             lines[at - 1].operand == index_operand && is_number(lines[at - 2]) &&
                             (at == 2 || !may_skip(lines[at - 3]));
    const std::int64_t number = is_constant ? lines[at - 2].number.word() : 0;
    return number >= 1 && number <= letter_count ? LabelSet{}.set(static_cast<Label>(number))
                                                 : ~LabelSet{1};
}

/// `XEQ(i) at A05`, for the first computed jump that may mean one of `labels`; otherwise empty.
std::string computed_jump_to(std::span<const Line> lines, LabelSet labels, const Model& model) {
    LineCounter counter{model};
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Line& line = lines[at];
        counter.advance(line);
        const bool is_computed =
            spec(line.op).operand == OperandKind::label && line.operand == indirect_operand;
        if (is_computed && (computed_targets(lines, at) & labels).any()) {
            return fmt::format("{} at {}", instruction_text(line), counter.name());
        }
    }
    return "";
}

/// Each clash takes the next free letter after its own. Gives fewer if the letters run out.
std::vector<RenamedLabel> choose_letters(const std::vector<Label>& clashes, LabelSet taken,
                                         LabelSet avoided) {
    std::vector<RenamedLabel> labels;
    for (const Label clash : clashes) {
        const LabelSet unfit = (taken | avoided).set(no_label).all() ? taken : taken | avoided;
        for (int step = 0; step < letter_count; ++step) {
            const auto letter = static_cast<Label>((clash + step) % letter_count + 1);
            if (unfit[letter]) continue;
            labels.push_back({clash, letter});
            taken.set(letter);
            break;
        }
    }
    return labels;
}

std::string why_unsafe(std::span<const Line> present, std::span<const Line> added,
                       const std::vector<RenamedLabel>& labels, const Model& model) {
    LabelSet old_letters;
    LabelSet new_letters;
    for (const RenamedLabel& label : labels) {
        old_letters.set(label.from);
        new_letters.set(label.to);
    }
    if (const std::string jump = computed_jump_to(added, old_letters | new_letters, model);
        !jump.empty()) {
        return fmt::format("Its {} finds a label by number, so its labels must keep their letters.",
                           jump);
    }
    if (const std::string jump = computed_jump_to(present, new_letters, model); !jump.empty()) {
        return fmt::format(
            "The other program's {} finds a label by number, and could land on a renamed one.",
            jump);
    }
    return "";
}

/// An example that starts the program with R/S relies on its being first in memory.
void start_example_at(std::string& comment, Label start) {
    std::string_view keys = trim_start(comment);
    if (!take_prefix(keys, "EXAMPLE:")) return;
    for (std::string_view word = take_word(keys); !word.empty(); word = take_word(keys)) {
        if (is_spelt(word, "R/S")) {
            comment.replace(word.data() - comment.data(), word.size(),
                            fmt::format("XEQ {}", label_name(start)));
            return;
        }
        if (take_prefix(word, "XEQ") || take_prefix(word, "GTO") || take_prefix(word, "EQ") ||
            take_prefix(word, "FN")) {
            return;
        }
    }
}

Listing with_letters(Listing listing, const std::vector<RenamedLabel>& labels) {
    std::array<Label, letter_count + 1> letters{};
    for (Label label{}; label <= letter_count; ++label) letters.at(label) = label;
    for (const RenamedLabel& label : labels) letters.at(label.from) = label.to;

    LineMoves moves;
    for (const auto& [label, count] : places_of(listing.lines)) {
        moves[{label, count}] = {letters.at(label), count};
    }
    for (Line& line : listing.lines) {
        if (has_label_operand(line)) line.operand = as_operand(letters.at(line.operand));
    }
    if (listing.saved && listing.saved->function != no_label) {
        listing.saved->function = letters.at(listing.saved->function);
    }
    if (letters[no_label] != no_label) {
        Line start{.op = op("LBL"), .operand = as_operand(letters[no_label])};
        std::swap(start.heading, listing.lines.front().heading);
        listing.lines.insert(listing.lines.begin(), std::move(start));
    }
    follow_moves(listing, moves);
    listing.rows.clear();
    return listing;
}

/// What lines use that another program may use too.
struct SharedUses {
    /// By operand, so (i) is among them.
    std::bitset<indirect_operand + 1> variables;
    std::bitset<16> flags;
    bool clears_variables = false;
    bool adds_to_sums = false;
};

SharedUses shared_uses(std::span<const Line> lines) {
    SharedUses uses;
    bool shows_messages = false;
    for (const Line& line : lines) {
        const OperandKind kind = spec(line.op).operand;
        if (kind == OperandKind::variable) uses.variables.set(line.operand);
        if (kind == OperandKind::flag) uses.flags.set(line.operand);
        uses.clears_variables |= line.op == op("CLVARS");
        uses.adds_to_sums |= line.op == op("Σ+") || line.op == op("Σ-") || line.op == op("CLΣ");
        shows_messages = shows_messages_after(line, shows_messages);
        if (shows_messages) continue;
        for (const Token& token : tokenize(line.equation)) {
            if (token.kind == Token::Kind::variable) uses.variables.set(token.variable);
        }
    }
    return uses;
}

void tell_shared(Renaming& renaming, const SharedUses& present, const SharedUses& added) {
    std::vector<std::string_view> names;
    for (Register variable{1}; variable <= index_register; ++variable) {
        if (!present.variables[variable] || !added.variables[variable]) continue;
        renaming.shared.push_back(variable);
        names.push_back(register_name(variable));
    }
    std::vector<std::size_t> flags;
    for (std::size_t flag = 0; flag < present.flags.size(); ++flag) {
        if (present.flags[flag] && added.flags[flag]) flags.push_back(flag);
    }
    const auto tell_list = [&](std::string_view noun, const auto& items) {
        if (items.empty()) return;
        renaming.sentences.push_back(fmt::format(
            "Both use {}{} {}.", noun, items.size() > 1 ? "s" : "", fmt::join(items, ", ")));
    };
    tell_list("the variable", names);
    tell_list("flag", flags);
    const auto either_way = [&](const auto& affects) {
        return (affects(present) && added.variables.any()) ||
               (affects(added) && present.variables.any());
    };
    if (present.adds_to_sums && added.adds_to_sums) {
        renaming.sentences.emplace_back("Both use the statistics sums.");
    }
    if (either_way([](const SharedUses& uses) { return uses.variables[indirect_operand]; })) {
        renaming.sentences.emplace_back(
            "Through (i), one program may reach the other's variables.");
    }
    if (either_way([](const SharedUses& uses) { return uses.clears_variables; })) {
        renaming.sentences.emplace_back("CLVARS in one program clears the other's variables too.");
    }
}

/// A label that one side names and only the other has joins the two.
void tell_links(Renaming& renaming, std::span<const Line> present, std::span<const Line> added) {
    const LabelSet both = labels_named(present) & labels_named(added);
    std::vector<Label> links;
    for (const std::span<const Line> lines : {present, added}) {
        for (const Line& line : lines) {
            if (is_label(line) && both[line.operand]) links.push_back(label_defined(line));
        }
    }
    if (links.empty()) return;
    renaming.sentences.push_back(fmt::format(
        "One program uses {} without having it, and will now use the other's.", label_list(links)));
}

/// True if a run may come to the last line inside a call, a SOLVE or an ∫.
bool may_end_in_call(std::span<const Line> lines) {
    const auto names = [](const Line& line, Flow flow, LabelSet labels) {
        return spec(line.op).flow == flow &&
               (line.operand == indirect_operand || labels[line.operand]);
    };
    const std::vector<Routine> routines = routines_of(lines);
    LabelSet leading = LabelSet{}.set(routines.back().label);
    for (std::size_t round = 0; round < routines.size(); ++round) {
        for (std::size_t at = 0; at + 1 < routines.size(); ++at) {
            const std::span<const Line> own = routines[at].lines;
            const bool jumps = std::ranges::any_of(
                own, [&](const Line& line) { return names(line, Flow::jump, leading); });
            if (jumps || (leading[routines[at + 1].label] && can_run_past(own))) {
                leading.set(routines[at].label);
            }
        }
    }
    return std::ranges::any_of(lines, [&](const Line& line) {
        return names(line, Flow::call, leading) || names(line, Flow::choose, leading);
    });
}

std::string renaming_sentence(const RenamedLabel& label) {
    return label.from == no_label
               ? fmt::format("The lines before any label now start with LBL {}.",
                             label_name(label.to))
               : fmt::format("LBL {} is now LBL {}.", label_name(label.from), label_name(label.to));
}

}  // namespace

Renaming rename_beside(const Program& program, const Listing& listing, LabelSet avoided) {
    const std::vector<Line> present = program.lines.to_vector();
    const bool comes_second = !present.empty() && !listing.lines.empty();
    std::vector<Label> clashes = clashing_labels(program, listing);
    std::erase(clashes, no_label);
    if (comes_second && !is_label(listing.lines.front())) clashes.insert(clashes.begin(), no_label);

    Renaming renaming;
    renaming.labels =
        choose_letters(clashes, labels_named(present) | labels_named(listing.lines), avoided);
    if (renaming.labels.size() < clashes.size()) {
        return {.refusal = fmt::format("Together they need {} labels, and there are {} letters.",
                                       letter_count + clashes.size() - renaming.labels.size(),
                                       letter_count)};
    }
    if (std::string refusal = why_unsafe(present, listing.lines, renaming.labels, program.model);
        !refusal.empty()) {
        return {.refusal = std::move(refusal)};
    }
    for (const RenamedLabel& label : renaming.labels) {
        renaming.sentences.push_back(renaming_sentence(label));
    }

    Listing renamed = with_letters(listing, renaming.labels);
    if (comes_second) {
        const Label start = label_defined(renamed.lines.front());
        for (std::string* comment : comments_of(renamed)) start_example_at(*comment, start);
        if (std::string sentence = close_program(renamed.lines); !sentence.empty()) {
            renaming.sentences.push_back(std::move(sentence));
        }
    }
    if (const std::vector<std::string> warnings = merge_warnings(program, renamed);
        !warnings.empty()) {
        return {.refusal = warnings.front()};
    }
    keep_only_claims(renamed, lasting_claims(listing, renamed));
    tell_links(renaming, present, renamed.lines);
    tell_shared(renaming, shared_uses(present), shared_uses(renamed.lines));
    renaming.listing = std::move(renamed);
    return renaming;
}

LabelSet labels_named(std::span<const Line> lines) {
    LabelSet labels;
    for (const Line& line : lines) {
        if (has_label_operand(line)) labels.set(line.operand);
    }
    return labels;
}

bool close_with_return(std::vector<Line>& lines) {
    const std::size_t count = lines.size();
    while (!lines.empty() && can_run_past(lines)) lines.push_back({.op = op("RTN")});
    return lines.size() > count;
}

std::string close_program(std::vector<Line>& lines) {
    // After a halt on the last line of memory, R/S returns if it can, and else starts from the top.
    const bool ends_in_halt =
        !lines.empty() && (lines.back().op == op("STOP") || lines.back().op == op("VIEW"));
    const bool always_restarts = ends_in_halt && is_label(lines.front()) &&
                                 !may_skip(lines[lines.size() - 2]) && !may_end_in_call(lines);
    if (always_restarts) {
        lines.push_back({op("GTO"), lines.front().operand});
        return fmt::format("R/S after its last line started it again, so it now ends with {}.",
                           instruction_text(lines.back()));
    }
    if (!close_with_return(lines)) return "";
    return fmt::format("It ran off its last line, so it now ends with RTN.{}",
                       ends_in_halt ? " R/S there no longer starts it again." : "");
}

}  // namespace hp32
