#include "emulator/listing/saving/rewriting.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "emulator/listing/formats/clean.h"
#include "emulator/listing/loader.h"
#include "emulator/listing/matching.h"
#include "emulator/listing/printer.h"
#include "emulator/listing/rows.h"
#include "emulator/listing/saving/file_rows.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/comment.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_figures_row(std::string_view row) { return row.starts_with(";=") && read_claim(row); }

/// The `;=` rows that the printer gives a listing.
std::vector<Claim> figures_of(Listing listing, const Model& model) {
    listing.model = model;
    const Loaded printed = load_listing(print_listing(listing), {.must_fit = false});
    return printed.listing ? printed.listing->printed_claims : std::vector<Claim>{};
}

/// The row that the printer gives a listed equation, and then its `;=` row.
std::vector<std::string> printed_equation(const std::string& equation, const Model& model,
                                          bool ascii) {
    Listing alone;
    alone.equations = {equation};
    alone.model = model;
    const std::string text = print_listing(alone, {.ascii = ascii});
    const std::vector<Row> rows = split_rows(text);
    return {std::string{rows[rows.size() - 2].text}, std::string{rows.back().text}};
}

/// A program line or a comment row. A program is a series of these.
struct Item {
    /// Null for a comment row.
    const Line* line = nullptr;
    std::string text{};
    /// It is a LBL, a comment row above one, or a comment row after the last line.
    bool is_between_routines = false;
    /// Its rows in the file, counted from 0 and up to `end`. A long comment may take several.
    std::size_t row = 0;
    std::size_t end = 0;
};

std::vector<Item> items_of(const Listing& listing) {
    std::vector<Item> items;
    for (const Line& line : listing.lines) {
        for (const std::string& row : line.heading) items.push_back({nullptr, row, is_label(line)});
        items.push_back({&line, listed_text(line, false), is_label(line)});
    }
    for (const std::string& row : listing.footer) items.push_back({nullptr, row, true});
    return items;
}

std::vector<std::string> keys_of(const std::vector<Item>& items) {
    std::vector<std::string> keys;
    keys.reserve(items.size());
    for (const Item& item : items) keys.push_back((item.line != nullptr ? ' ' : ';') + item.text);
    return keys;
}

/// For each item after an edit, the item before it whose row it takes. An item that has changed
/// takes the row of one of its sort that has gone from the same place.
Matches origins_of(const std::vector<Item>& before, const std::vector<Item>& after) {
    const Matches matches = matching_texts(keys_of(before), keys_of(after));
    Matches origins(after.size());
    for (std::size_t old = 0; old < matches.size(); ++old) {
        if (const auto now = matches[old]) origins[*now] = old;
    }
    for (std::size_t now = 0, old = 0; now < after.size(); ++now) {
        const bool replaces = !origins[now] && old < before.size() && !matches[old] &&
                              (before[old].line == nullptr) == (after[now].line == nullptr) &&
                              before[old].is_between_routines == after[now].is_between_routines;
        if (replaces) origins[now] = old;
        if (const auto origin = origins[now]) old = *origin + 1;
    }
    return origins;
}

/// The words of a row after the marks that may start a comment.
std::string_view without_marker(std::string_view row) {
    return row.substr(std::min(row.find_first_not_of(" \t;#/!'>"), row.size()));
}

bool is_equations_heading(const FileRow& row) {
    return !row.plain.starts_with(';') &&
           is_equation_list_heading(before_marker(without_marker(row.plain)));
}

/// A star marks a line that is branched to.
std::string without_star(std::string number) {
    std::erase(number, '*');
    return number;
}

/// True if the file is not UTF-8, or if it has spelt out a symbol and has none that is not ASCII.
bool keeps_to_ascii(std::string_view text, const Listing& listing) {
    const auto has_symbol = [](const Line& line) {
        return listed_text(line, false) != listed_text(line, true);
    };
    return has_bad_byte(text) ||
           (to_ascii(text) == text && std::ranges::any_of(listing.lines, has_symbol));
}

class Rewriter {
  public:
    /// `old` is what `loaded` has found in `text`.
    Rewriter(std::string_view text, const Loaded& loaded, const Listing& old, const Listing& wanted)
        : rows_{file_rows(text)},
          fates_{loaded.fates},
          model_{wanted.model.value_or(loaded.model)},
          old_{old},
          wanted_{wanted},
          before_{items_of(old)},
          after_{items_of(wanted)},
          ascii_{keeps_to_ascii(text, old)} {}

    /// Requires that each line has a row to itself.
    std::string rewrite(bool declares_model) && {
        locate_items();
        place_items();
        if (!old_.printed_claims.empty()) renew_figures();
        place_equations();
        if (declares_model) declare_model();
        return patched_text(rows_);
    }

  private:
    /// Finds the rows of the old items, and the style that they have.
    void locate_items() {
        bool is_numbered = true;
        std::size_t lines = 0;
        std::size_t row = 0;
        parts_.resize(before_.size());
        for (std::size_t at = 0; at < before_.size(); ++at) {
            Item& item = before_[at];
            const std::size_t next = lines < old_.rows.size() ? old_.rows[lines] - 1 : rows_.size();
            if (item.line == nullptr) {
                locate_comment_row(item, row, next);
            } else {
                parts_[at] = cut_line_row(rows_[next].text, *item.line, is_numbered);
                if (lines++ == 0 || is_label(*item.line)) is_numbered = !parts_[at].number.empty();
                item.row = next;
                item.end = end_of_comment(next + 1, item.line->comment, parts_[at].comment);
                learn_style(parts_[at], *item.line);
            }
            row = std::max(row, item.end);
        }
    }

    void locate_comment_row(Item& item, std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end && item.end == 0; ++row) {
            const std::string plain = as_comment(rows_[row].plain);
            if (plain.empty() || without_marker(plain) != without_marker(item.text)) continue;
            item.row = row;
            item.end = row + 1;
            const std::string& text = rows_[row].text;
            if (!item.text.empty() && text.ends_with(item.text) && text != item.text) {
                comment_start_ = text.substr(0, text.size() - item.text.size());
            }
        }
    }

    /// Passes the rows that go on with a comment of which the line's own row has only `start`.
    [[nodiscard]] std::size_t end_of_comment(std::size_t row, std::string_view comment,
                                             std::string_view start) const {
        comment.remove_prefix(std::min(comment.size(), as_comment(plain_text(start)).size()));
        for (; row < rows_.size() && !comment.empty(); ++row) {
            const std::string words = as_comment(without_marker(rows_[row].plain));
            comment = without_marker(comment);
            if (words.empty() || !comment.starts_with(words)) break;
            comment.remove_prefix(words.size());
        }
        return row;
    }

    void learn_style(const LineRow& row, const Line& line) {
        if (!row.marker.empty()) commented_ = row;
        if (!is_label(line) || !has_plain_row_) plain_ = row;
        has_plain_row_ |= !is_label(line);
        if (!is_label(line)) return;
        label_ = row;
        const std::optional<LineNumber> number = read_line_number(row.number);
        has_letters_ = !number || number->label != no_label;
        counts_on_.at(line.operand) = !has_letters_ && number && number->count > 1;
        latest_counts_on_ = counts_on_.at(line.operand).value_or(false);
    }

    void drop(std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) rows_[row].is_dropped = true;
    }

    /// Lines must come here in order.
    void number(LineRow& row, const Line& line) {
        counter_.advance(line);
        const bool restarts =
            is_label(line) && !counts_on_.at(line.operand).value_or(latest_counts_on_);
        count_ = restarts ? 1 : count_ + 1;
        row.set_number(has_letters_ ? counter_.label() : no_label, count_);
    }

    [[nodiscard]] std::string new_row(const Item& item) {
        if (item.line == nullptr) return std::string{trim_end(comment_start_ + item.text)};
        const LineRow& pattern = is_label(*item.line) && label_ ? *label_ : plain_;
        LineRow row{pattern.margin, without_star(pattern.number), pattern.gap,
                    listed_text(*item.line, ascii_, model_.family)};
        if (trimmed(pattern.tail) == "|") row.tail = pattern.tail;
        number(row, *item.line);
        row.set_comment(item.line->comment, commented_);
        return row.text();
    }

    void change_row(std::size_t origin, const Item& item) {
        const Item& old = before_[origin];
        if (old.end == 0) return;
        std::string& text = rows_[old.row].text;
        if (item.line == nullptr) {
            if (item.text != old.text) text = new_row(item);
            return;
        }
        LineRow& row = parts_[origin];
        number(row, *item.line);
        if (item.text != old.text) row.set_code(listed_text(*item.line, ascii_, model_.family));
        if (item.line->comment != old.line->comment) {
            row.set_comment(item.line->comment, commented_);
            drop(old.row + 1, old.end);
        }
        text = row.text();
    }

    /// A new item goes straight under the item before it.
    void place_items() {
        const Matches origins = origins_of(before_, after_);
        std::vector<bool> is_kept(before_.size());
        const auto first = std::ranges::find_if(before_, &Item::end);
        std::vector<std::string>* place =
            first != before_.end() ? &rows_[first->row].above : &rows_.back().below;
        for (std::size_t at = 0; at < after_.size(); ++at) {
            const Item& item = after_[at];
            const bool follows_line = at > 0 && after_[at - 1].line != nullptr;
            if (const auto origin = origins[at]) {
                change_row(*origin, item);
                is_kept[*origin] = true;
                if (before_[*origin].end > 0) place = &rows_[before_[*origin].end - 1].below;
            } else {
                if (item.is_between_routines && follows_line && parts_routines()) {
                    place->emplace_back();
                }
                place->push_back(new_row(item));
            }
            if (item.line != nullptr) routine_ends_.at(counter_.label()) = {place, place->size()};
        }
        for (std::size_t at = 0; at < before_.size(); ++at) {
            if (!is_kept[at]) drop(before_[at].row, before_[at].end);
        }
    }

    /// True unless the file has a routine that starts straight under the one before.
    [[nodiscard]] bool parts_routines() const {
        const auto touch = [](const Item& upper, const Item& lower) {
            return upper.line != nullptr && lower.is_between_routines && upper.end == lower.row;
        };
        return std::ranges::adjacent_find(before_, touch) == before_.end();
    }

    /// Figures that are still right stay. The others, and those of a new routine, go under the
    /// routine's last line. A routine that had none gets none.
    void renew_figures() {
        std::vector<Claim> fresh = figures_of(wanted_, model_);
        for (const Routine& routine : routines_of(old_.lines)) {
            if (std::ranges::count(old_.printed_claims, routine.label, &Claim::label) > 0) continue;
            std::erase_if(fresh, [&](const Claim& claim) { return claim.label == routine.label; });
        }
        auto old_claim = old_.printed_claims.begin();
        for (FileRow& row : rows_) {
            if (old_claim == old_.printed_claims.end() || !is_figures_row(row.plain)) continue;
            const Claim& claim = *old_claim++;
            const auto [place, index] = routine_ends_.at(claim.label);
            const bool is_in_place =
                &row != rows_.data() && place == &(&row - 1)->below && index == place->size();
            row.is_dropped = !is_in_place || std::erase(fresh, claim) == 0;
        }
        for (auto claim = fresh.rbegin(); claim != fresh.rend(); ++claim) {
            const auto [place, index] = routine_ends_.at(claim->label);
            place->insert(place->begin() + static_cast<std::ptrdiff_t>(index),
                          ";= " + claim_text(*claim));
        }
    }

    /// The rows that were read as lines, and hold none of the program's.
    [[nodiscard]] std::vector<std::size_t> equation_rows() const {
        std::vector<std::size_t> found;
        for (const RowFate& row : fates_) {
            const bool is_listed =
                row.fate == Fate::line && !std::ranges::binary_search(old_.rows, row.row);
            if (is_listed && !is_equations_heading(rows_[row.row - 1])) {
                found.push_back(row.row - 1);
            }
        }
        found.resize(std::min(found.size(), old_.equations.size()));
        return found;
    }

    /// Where the first equation goes. The heading comes and goes with the list.
    std::vector<std::string>& start_of_equations() {
        const auto heading = std::ranges::find_if(rows_, is_equations_heading);
        if (heading != rows_.end()) {
            heading->is_dropped = wanted_.equations.empty();
            return heading->below;
        }
        std::vector<std::string>& place = end_of_program();
        place.insert(place.end(), {"", "EQUATION LIST"});
        return place;
    }

    void place_equations() {
        if (old_.equations.empty() && wanted_.equations.empty()) return;
        const bool has_figures = std::ranges::any_of(rows_, is_figures_row, &FileRow::plain);
        std::vector<std::string>* place = &start_of_equations();
        std::size_t next = 0;
        const auto add_up_to = [&](std::size_t end) {
            for (; next < end; ++next) {
                const auto printed = printed_equation(wanted_.equations[next], model_, ascii_);
                place->insert(place->end(), printed.begin(), printed.end() - (has_figures ? 0 : 1));
            }
        };
        const std::vector<std::size_t> rows = equation_rows();
        const Matches matches = matching_texts(old_.equations, wanted_.equations);
        for (std::size_t at = 0; at < rows.size(); ++at) {
            std::size_t last = rows[at];
            if (last + 1 < rows_.size() && is_figures_row(rows_[last + 1].plain)) {
                const std::string figures = printed_equation(old_.equations[at], model_, ascii_)[1];
                if (rows_[++last].plain != figures) rows_[last].text = figures;
            }
            if (const auto now = matches[at]) {
                add_up_to(*now);
                ++next;
            } else {
                drop(rows[at], last + 1);
            }
            place = &rows_[last].below;
        }
        add_up_to(wanted_.equations.size());
    }

    std::vector<std::string>& end_of_program() {
        std::size_t end = 0;
        for (const Item& item : before_) end = std::max(end, item.end);
        return end > 0 ? rows_[end - 1].below : rows_.back().below;
    }

    void declare_model() {
        const std::string_view name = model_.name;
        for (FileRow& row : rows_) {
            if (const std::optional<std::string_view> old = declared_name(row.text)) {
                row.text.replace(static_cast<std::size_t>(old->data() - row.text.data()),
                                 old->size(), name);
                return;
            }
        }
        const auto first = std::ranges::find_if(before_, &Item::end);
        std::vector<std::string>& place = rows_[first != before_.end() ? first->row : 0].above;
        place.insert(place.begin(), fmt::format("; model: {}", name));
    }

    std::vector<FileRow> rows_;
    const std::vector<RowFate>& fates_;
    Model model_;
    const Listing& old_;
    const Listing& wanted_;
    std::vector<Item> before_;
    std::vector<Item> after_;
    /// By old item.
    std::vector<LineRow> parts_;

    // The file's style. A file with no lines gets the printer's.
    bool ascii_;
    LineRow plain_{.number = "A" + LineCounter{model_}.name(), .gap = " "};
    std::optional<LineRow> label_;
    LineRow commented_{.code = "A01 LBL A", .marker = "     ; "};
    std::string comment_start_ = "; ";
    bool has_plain_row_ = false;
    bool has_letters_ = true;
    /// By label: its number goes on from the line above, as those with no letter may. A new label
    /// does as the file's last one does.
    std::array<std::optional<bool>, letter_count + 1> counts_on_{};
    bool latest_counts_on_ = false;

    LineCounter counter_;
    std::size_t count_ = 0;
    /// By label: the new rows, and the index among them, that follow the routine's last line.
    std::array<std::pair<std::vector<std::string>*, std::size_t>, letter_count + 1> routine_ends_{};
};

/// Every word of every comment. Rows that stand between two lines may be read as belonging to
/// either, so only the order is compared.
std::vector<std::string> comment_words(const Listing& listing) {
    std::vector<std::string> words;
    for (const Item& item : items_of(listing)) {
        const std::string& text = item.line != nullptr ? item.line->comment : item.text;
        for (const std::string_view word : words_of(text)) words.emplace_back(word);
    }
    return words;
}

bool holds(const Loaded& loaded, const Listing& wanted) {
    return loaded.listing && loaded.model == wanted.model.value_or(loaded.model) &&
           std::ranges::equal(loaded.listing->lines, wanted.lines, same_step) &&
           loaded.listing->equations == wanted.equations &&
           comment_words(*loaded.listing) == comment_words(wanted);
}

}  // namespace

std::optional<std::string> rewritten(std::string_view file_text, const Listing& wanted) {
    const Loaded old = load_listing(file_text, {.must_fit = false, .renumber = true});
    if (!old.listing || old.listing->saved || old.fates.empty()) return std::nullopt;
    const std::vector<std::size_t>& rows = old.listing->rows;
    const bool has_row_for_each =
        rows.size() == old.listing->lines.size() && std::ranges::count(rows, 0U) == 0 &&
        std::ranges::adjacent_find(rows, std::greater_equal{}) == rows.end();
    if (!has_row_for_each) return std::nullopt;

    const std::string mark{file_text.starts_with(byte_order_mark) ? byte_order_mark : ""};
    file_text.remove_prefix(mark.size());
    for (const bool declares_model : {false, true}) {
        std::string text =
            mark + Rewriter{file_text, old, *old.listing, wanted}.rewrite(declares_model);
        if (holds(load_listing(text, {.must_fit = false}), wanted)) return text;
    }
    return std::nullopt;
}

}  // namespace hp32
