#include "emulator/listing/syntax/comment.h"

#include <algorithm>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Removes the first of `markers` that starts `text`, however often it stands there.
bool take_marker(std::string_view& text, std::initializer_list<std::string_view> markers) {
    for (const std::string_view marker : markers) {
        if (!text.starts_with(marker[0]) || !text.starts_with(marker)) continue;
        while (text.starts_with(marker)) text.remove_prefix(marker.size());
        text = trim_start(text);
        return true;
    }
    return false;
}

/// Removes the shortest run of words that is a phrase.
std::optional<Phrase> take_phrase(std::string_view& text) {
    text = trim_start(text);
    std::string_view rest = text;
    for (int count = 1; count <= most_phrase_words && !take_word(rest).empty(); ++count) {
        const std::string_view words = text.substr(0, text.size() - rest.size());
        if (!may_start_phrase(words)) break;
        if (is_spelt(words, "STOX") || is_spelt(words, "RCLX")) continue;
        std::optional<Phrase> phrase = read_phrase(words);
        if (!phrase) continue;
        text = trim_start(rest);
        return phrase;
    }
    return std::nullopt;
}

std::vector<Phrase> read_sequence(std::string_view text) {
    std::vector<Phrase> phrases;
    while (!text.empty()) {
        std::optional<Phrase> phrase = take_phrase(text);
        // Nothing would show where an equation ends.
        if (!phrase || is_equation(phrase->line) || phrases.size() > max_listing_lines) {
            return {};
        }
        if (is_lone_capital(*phrase)) return {};
        phrases.push_back(std::move(*phrase));
    }
    return phrases;
}

bool is_lone_letter(std::string_view text) { return text.size() == 1 && ascii::is_letter(text[0]); }

/// For text that is nothing but instructions; otherwise `remark`.
Likeness likeness_of_field(std::string_view field, const Line& own) {
    const std::vector<Phrase> phrases = read_sequence(field);
    Likeness likeness = phrases.empty() ? Likeness::remark : Likeness::none;
    for (const Phrase& phrase : phrases) {
        if (same_step(phrase.line, own)) continue;
        likeness =
            std::max(likeness, pictures_a_value(phrase)              ? Likeness::picture
                               : has_lower_case_word(phrase.written) ? Likeness::lower_case_code
                                                                     : Likeness::code);
    }
    return likeness;
}

/// `VIEW C show it` may be a remark, or a line with one.
bool starts_as_line(std::string_view text) {
    const std::optional<Phrase> phrase =
        has_lower_case_word(text.substr(0, 3)) ? std::nullopt : take_phrase(text);
    return phrase && is_unlike_comment(phrase->line) && !is_label(phrase->line);
}

/// A comment may be in several columns. One of words makes a remark of the pictures before it.
Likeness likeness_after_wide_gap(std::string_view text, const Line& own) {
    constexpr int most_fields = 8;
    Likeness likeness = Likeness::none;
    text = before_marker(text.substr(0, most_fields * longest_phrase));
    for (int count = 0; count < most_fields && !text.empty(); ++count) {
        const std::string_view field = first_field(text);
        const Likeness next = likeness_of_field(field, own);
        if (next == Likeness::remark && likeness <= Likeness::picture) {
            return starts_as_line(field) ? Likeness::picture : next;
        }
        if (next == Likeness::remark) break;
        likeness = std::max(likeness, next);
        text = trim_start(text.substr(field.size()));
    }
    return likeness;
}

/// How many instructions with an operand stand among the words of a comment, up to two.
int count_buried_instructions(std::string_view text) {
    int count = 0;
    std::string_view before = take_word(text);
    for (auto word = take_word(text); !word.empty() && count < 2; word = take_word(text)) {
        const std::optional<Op> name = word.size() == 1 ? find_op(before) : std::nullopt;
        if (name && takes_operand(*name) && (before.size() <= 3 || ascii::is_upper(before[1]))) {
            ++count;
        }
        before = word;
    }
    return count;
}

/// `RCL A squared` or `10 to the x`: the next word changes what the line means.
bool goes_on_in_words(std::string_view code, const Line& own, std::string_view word) {
    const Words after_any{"SQUARED", "CUBED", "TWICE", "INVERSE", "FACTORIAL",
                          "PLUS",    "MINUS", "TIMES", "HYP"};
    const Words after_number{"TO",      "OF",       "OVER",    "DIVIDED", "POINT",
                             "HUNDRED", "THOUSAND", "MILLION", "ROOT",    "POWER",
                             "NEG",     "NEGATIVE", "E",       "EEX"};
    if (is_number(own) && is_one_of(word, after_number)) return true;
    if (own.op == op("LOG") && is_spelt(word, "BASE")) return true;
    if ((own.op == op("DEG") || own.op == op("RAD")) && is_spelt(word, "TO")) return true;
    const bool is_operator = spec(own.op).action.arity == 2 && code.size() <= 2;
    // A small x may be the variable as well as the times sign.
    const bool may_be_x = is_spelt(code, "X") && !is_spelt(word, "TIMES");
    return (!is_operator || may_be_x) && is_one_of(word, after_any);
}

/// `STO C VIEW C show it`, `STO A B` or `2 * double it`, but not `STO A 2 times the radius`.
bool goes_on_in_code(std::string_view text, const Line& own) {
    const std::optional<Phrase> next = take_phrase(text);
    if (!next || same_step(next->line, own)) return false;
    if (text.empty()) return true;
    if (has_lower_case_word(next->written)) return false;
    if (is_number(next->line)) return own.op == op("-") || is_number(own);
    return !pictures_a_value(*next) || is_number(own);
}

/// True for words in Cyrillic, Chinese and so on. Greek letters and signs are in other blocks.
bool is_in_other_script(std::string_view text) {
    int letters = 0;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        const bool is_letter = (character >= 0x400 && character < 0x1D00) ||
                               (character >= 0x3040 && character < 0xD800);
        letters += is_letter ? 1 : 0;
    }
    return letters > 1;
}

/// `3 1/2`, `2 A` or `RCL B *2+1`. A byte that is not UTF-8 may have been a sign too.
bool goes_on_in_signs(std::string_view text, const Line& own) {
    const auto are_letters = [](char left, char right) {
        return ascii::is_letter(left) && ascii::is_letter(right);
    };
    const bool has_word = std::ranges::adjacent_find(text, are_letters) != text.end();
    if (has_word || is_in_other_script(text)) return has_bad_byte(take_word(text));
    return is_number(own) || text.size() == 1 || !ascii::is_alphanumeric(text[0]);
}

/// `rest` still has any `!` or dash that `text` has lost.
Likeness likeness_after_space(std::string_view rest, std::string_view text, std::string_view code,
                              const Line& own) {
    const std::string_view field = first_field(before_marker(text.substr(0, 4 * longest_phrase)));
    std::string_view after = field;
    const std::string_view word = take_word(after);
    const bool has_sign = rest.size() > text.size();
    if (field.empty()) return rest.starts_with(':') ? Likeness::none : Likeness::continuation;
    const int buried = count_buried_instructions(text);
    if (buried > 1) return Likeness::paragraph;
    const Likeness whole = likeness_of_field(field, own);
    if (whole == Likeness::none) {
        return has_sign && is_number(own) ? Likeness::continuation : whole;
    }
    // `x exchange y` and `R down` start with a letter that is a line by itself.
    const bool is_spelt_out = is_lone_letter(code) && !is_spelt(word.substr(0, 4), "MULT");
    if (whole != Likeness::remark || goes_on_in_signs(field, own) || goes_on_in_code(field, own) ||
        (!has_sign && (is_spelt_out || goes_on_in_words(code, own, word)))) {
        return Likeness::continuation;
    }
    // `STO A and B`, `RCL A then multiply`.
    const bool may_add_lines = is_spelt(word, "AND") || is_spelt(word, "THEN");
    return buried > 0 || may_add_lines ? Likeness::code : Likeness::remark;
}

/// `SIN (X)` may be the equation SIN(X).
bool may_be_argument(std::string_view code, std::string_view text, const Line& own) {
    if (spec(own.op).action.arity == 2 && code.size() <= 2) return false;
    return read_bare_equation(std::string{code} + std::string{first_field(text)}).has_value() ||
           (is_number(own) && read_bare_equation(first_field(text)));
}

std::string_view inside_brackets(std::string_view text) {
    return trimmed(text.substr(1, std::min(text.find(')') - 1, longest_phrase)));
}

/// `R (+`, `5 (!)`, `x (squared)`, `SIN (HYP)` or `R↓ (x3)`.
bool goes_on_in_brackets(std::string_view code, std::string_view text, const Line& own) {
    if (is_lone_letter(code) && !contains(text, ")")) return true;
    const std::string_view inside = inside_brackets(text);
    if (is_repeat_count(inside, own)) return true;
    if (is_ascii(inside) && has_only_signs(inside)) {
        return likeness_of_field(inside, own) != Likeness::none;
    }
    std::string_view rest = inside;
    const std::string_view word = take_word(rest);
    // `RCL A (twice the radius)` is a remark.
    const bool is_whole = rest.empty() || is_spelt(inside, "TO THE X");
    return is_whole && goes_on_in_words(code, own, word);
}

/// `RCL x  B`, `1  E3`, `10  ^x` or `A+B  +C`: with its gap closed, it is another line.
bool goes_on_after_gap(std::string_view code, std::string_view text, const Line& own) {
    if (text.empty()) return false;
    const bool is_exponent = text[0] == 'E' || (text[0] == 'e' && text.size() <= 5);
    const bool may_be_rest = is_number(own) ? is_exponent || text[0] == '0'
                                            : code.ends_with('x') && takes_operand(own.op);
    const bool is_sign = contains("^?+-*/=", text.substr(0, 1));
    if (!may_be_rest && !is_sign) return false;
    const std::string joined = std::string{code} + ' ' + std::string{first_field(text)};
    const std::optional<Phrase> whole =
        is_equation(own) ? read_bare_equation(joined) : read_phrase(joined);
    return whole && !same_step(whole->line, own);
}

/// `x (mean)` or `r  roll down`: the letter has lost its bar, hat or arrow.
bool names_lost_mark(std::string_view code, std::string_view text) {
    return is_lone_letter(code) &&
           has_any_word(take_word(text), {"BAR", "HAT", "MEAN", "ESTIMATE", "ROLL"});
}

/// The phrases of a row whose fields each hold one.
std::vector<Phrase> read_fields(std::string_view text) {
    // Most rows have two fields, a line and its comment, and need not be read again.
    const std::string_view rest = trim_start(text.substr(first_field(text).size()));
    if (first_field(rest).size() == rest.size()) return {};
    std::vector<Phrase> phrases;
    for (; !text.empty() && phrases.size() <= max_listing_lines; text = trim_start(text)) {
        const std::string_view field = first_field(text.substr(0, 2 * longest_phrase));
        std::optional<Phrase> phrase = read_phrase(field);
        if (!phrase) return {};
        phrases.push_back(std::move(*phrase));
        text.remove_prefix(field.size());
    }
    // Fewer fields may be a line and comments that look like code.
    const bool is_routine =
        phrases.size() == 3 && is_label(phrases[0].line) && ends_flow(phrases[2].line);
    return phrases.size() > 3 || is_routine ? phrases : std::vector<Phrase>{};
}

}  // namespace

bool is_repeat_count(std::string_view text, const Line& line) {
    if (line.op != op("R↓") && line.op != op("R↑") && line.op != op("ENTER")) return false;
    std::string rest{text.substr(0, longest_phrase)};
    return is_spelt(text, "TWICE") || (std::erase_if(rest, ascii::is_digit) == 1 &&
                                       is_one_of(trimmed(rest), {"X", "×", "*", "TIMES"}));
}

std::string_view first_field(std::string_view text) {
    text = trim_start(text);
    for (std::size_t at = 1; at < text.size(); ++at) {
        const bool is_gap = text[at] == '\t' || (text[at] == ' ' && text[at - 1] == ' ');
        if (is_gap) return trim_end(text.substr(0, at));
    }
    return trim_end(text);
}

std::string_view before_marker(std::string_view text) {
    text = text.substr(0, find_semicolon(text));
    for (const std::string_view marker : {"//", "#"}) {
        for (auto at = text.find(marker, 1); at != std::string_view::npos;
             at = text.find(marker, at + 1)) {
            const bool is_set_off =
                ascii::is_space(text[at - 1]) || text.substr(at).starts_with("// ");
            // `x # 0?` is a test.
            if (is_set_off && !(at == 2 && find_op(first_field(text)))) text = text.substr(0, at);
        }
    }
    return trim_end(text);
}

std::optional<std::string_view> marked_comment(std::string_view text) {
    text = trim_start(text);
    if (text.starts_with(';')) return text.substr(text.starts_with("; ") ? 2 : 1);
    // `!` is also the factorial, which may have a comment of its own.
    const bool is_remark =
        text.starts_with('!') && text.size() > 1 &&
        (!ascii::is_space(text[1]) || count_words(first_field(before_marker(text))) > 2);
    if (!take_marker(text, {"#", "//"}) && !(is_remark && take_marker(text, {"!"}))) return {};
    return text;
}

Comment read_comment(std::string_view rest, std::string_view code, const Line& line) {
    const bool is_wide =
        rest.starts_with('\t') || rest.starts_with("  ") || rest.starts_with(" \t");
    rest = trim_start(rest);
    if (rest.empty() || rest == ":") return {};
    if (rest.starts_with(';')) return {Gap::marker, Likeness::none, *marked_comment(rest)};
    std::string_view text = rest;
    if (take_marker(text, {"//", "#"})) return {Gap::marker, Likeness::none, text};
    take_marker(text, {"!", "@", "'", "--", "- ", "– ", "— ", ":"});
    if (names_lost_mark(code, text)) {
        return {is_wide ? Gap::wide : Gap::space, Likeness::continuation, text};
    }
    if (is_wide) {
        // A sign alone, as in `5  !`, is no comment marker.
        if (before_marker(text).empty()) text = rest;
        if (goes_on_after_gap(code, text, line) || is_repeat_count(text, line)) {
            return {Gap::wide, Likeness::continuation, text};
        }
        if (text == code) return {Gap::wide, Likeness::echo, text};
        return {Gap::wide, likeness_after_wide_gap(text, line), text};
    }
    if (!text.starts_with('(') || text.size() < rest.size()) {
        return {Gap::space, likeness_after_space(rest, text, code, line), text};
    }
    if (may_be_argument(code, text, line) || goes_on_in_brackets(code, text, line)) {
        return {Gap::wide, Likeness::continuation, text};
    }
    const bool is_code = likeness_of_field(inside_brackets(text), line) == Likeness::code;
    return {Gap::wide, is_code ? Likeness::code : Likeness::remark, text};
}

bool is_value(const Phrase& phrase) {
    return is_number(phrase.line) || is_lone_letter(phrase.written);
}

bool pictures_a_value(const Phrase& phrase) {
    const Spec& row = spec(phrase.line.op);
    if (is_number(phrase.line)) return true;
    if (phrase.written.size() == 1) return ascii::is_letter(phrase.written[0]);
    if (row.flow != Flow::next || takes_operand(phrase.line.op) || row.equation_name.empty()) {
        return phrase.line.op == op("LASTx");
    }
    return row.action.arity == 0 || contains(fold_spelling(phrase.written), "X");
}

bool is_unlike_comment(const Line& line) {
    return !is_number(line) && (takes_operand(line.op) || ends_flow(line));
}

std::vector<Phrase> read_spaced(std::string_view text) {
    return first_field(text).size() == text.size() ? read_sequence(text) : read_fields(text);
}

std::vector<Phrase> take_punctuated(std::string_view& text) {
    const std::string_view start = text.substr(0, longest_phrase);
    const std::size_t semicolon = find_semicolon(start);
    const std::size_t end = std::min(start.find(", "), semicolon);
    if (end == start.size() || end == 0) return {};
    // `+ ; RTN` and `+; 1; x` are a line and its comment, but not so after a label.
    const bool is_spaced = ascii::is_space(text[end - 1]);
    if ((is_spaced && !is_spelt(text.substr(0, 3), "LBL")) ||
        !may_start_phrase(trim_end(text.substr(0, end)))) {
        return {};
    }
    std::vector<Phrase> phrases;
    std::string_view rest = text;
    for (; !rest.empty() && phrases.size() <= max_listing_lines; rest = trim_start(rest)) {
        std::string_view part = rest.substr(0, longest_phrase);
        part = part.substr(0, end < semicolon ? part.find(", ") : find_semicolon(part));
        std::optional<Phrase> phrase = read_phrase(part);
        if (!phrase) break;
        phrases.push_back(std::move(*phrase));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    if (phrases.size() < 2 || (end < semicolon && !rest.empty())) return {};
    const bool is_routine = phrases.size() > 2 && is_label(phrases[0].line);
    if (!is_routine &&
        (is_spaced || std::all_of(phrases.begin() + 1, phrases.end(), pictures_a_value))) {
        return {};
    }
    text = rest;
    return phrases;
}

}  // namespace hp32
