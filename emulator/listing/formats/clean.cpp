#include "emulator/listing/formats/clean.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/syntax/comment.h"
#include "emulator/listing/syntax/line_number.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

class CleanReader {
  public:
    std::optional<Reading> read(std::span<const Row> rows, const Row& declaration) && {
        declare_model(reading_, declared_name(declaration.text).value_or(""), declaration.number);
        reading_.counter = LineCounter{reading_.listing.model};
        model_ = reading_.listing.model.value_or(model_33s);
        if (reading_.listing.model == model_33s) dialect_.family = Family::hp33s;
        for (const Row& row : rows) {
            if (row.after_blank) reading_.end_paragraph();
            if (&row != &declaration && !read_row(trim_start(row.text), row.number)) return {};
            if (reading_.is_full()) return too_many_lines();
        }
        reading_.finish();
        return std::move(reading_);
    }

  private:
    bool read_row(std::string_view text, std::size_t row) {
        if (text.starts_with(';')) {
            reading_.add_semicolon_row(text, row);
            return true;
        }
        const std::size_t semicolon = find_semicolon(text);
        std::string_view code = trim_end(text.substr(0, semicolon));
        const std::string_view comment = marked_comment(text.substr(semicolon)).value_or("");
        if (is_equation_list_heading(code)) return in_equation_list_ = true;
        const std::optional<LineNumber> number = take_number(code);
        std::optional<Phrase> phrase = read_phrase(code, dialect_);
        if (!phrase || !is_sound(*phrase, code)) return false;
        if (is_equation(phrase->line) && is_only_letters(phrase->written)) {
            phrase->line.equation = phrase->written;
        }
        if (in_equation_list_) {
            reading_.add_listed_equation(std::move(phrase->line.equation), comment, row);
            return !number && is_equation(phrase->line);
        }
        phrase->line.comment = as_comment(comment);
        reading_.add(std::move(*phrase), row);
        const LineCounter& counter = reading_.counter;
        return !number || (number->label == counter.label() && number->count == counter.count());
    }

    /// False for what needs judgement: a repair, a gap that may start a comment, a second LBL A,
    /// `R`, or `INTG`, which means IP on a model that lacks it.
    bool is_sound(const Phrase& phrase, std::string_view code) {
        const Line& line = phrase.line;
        const bool has_gap = !is_equation(line) && first_field(code).size() < code.size();
        if (!phrase.repair.empty() || has_gap || is_lone_capital(phrase)) return false;
        if (line.op == op("INTG")) return model_has(model_, line);
        if (!is_label(line)) return true;
        const bool is_new = !labels_.test(line.operand);
        labels_.set(line.operand);
        return is_new;
    }

    /// To a 32SII, `SGN( A)` is letters, whose spaces and commas must stay as they are.
    bool is_only_letters(std::string_view written) const {
        return model_.family != Family::hp33s &&
               written.find_first_of("\"*/\\\t") == std::string_view::npos &&
               written.size() <= max_equation_bytes && printable(written) == written &&
               has_33s_function(written);
    }

    /// A number is a line's only if something follows it.
    static std::optional<LineNumber> take_number(std::string_view& code) {
        const std::optional<LineNumber> number = read_line_number(code);
        if (!number || number->closing != 0 || number->misspelt || number->is_unusual ||
            number->digits < 2 || !code.substr(number->length).starts_with(' ')) {
            return std::nullopt;
        }
        code = trim_start(code.substr(number->length));
        return number;
    }

    Reading reading_;
    Model model_ = model_32sii;
    Dialect dialect_;
    std::bitset<letter_count + 1> labels_;
    bool in_equation_list_ = false;
};

}  // namespace

std::optional<std::string_view> declared_name(std::string_view row) {
    row = trim_start(row);
    if (!take_prefix(row, ";")) return std::nullopt;
    row = trim_start(row);
    if (!take_prefix(row, "MODEL:")) return std::nullopt;
    const std::string_view name = take_word(row);
    return row.empty() && !name.empty() ? std::optional{name} : std::nullopt;
}

void declare_model(Reading& reading, std::string_view name, std::size_t row) {
    reading.fates.push_back({row, Fate::comment});
    const std::string plain = plain_model_name(name);
    if (const Model* model = find_model(plain)) reading.listing.model = *model;
    if (reading.listing.model || plain == "any") return;
    reading.diagnostics.push_back(
        {.row = row,
         .message =
             fmt::format("unknown model {}: use 32s, 32sii, expanded or 33s", excerpt(name))});
}

std::optional<Reading> read_clean(std::span<const Row> rows) {
    const auto declaration = std::ranges::find_if(
        rows, [](const Row& row) { return declared_name(row.text).has_value(); });
    if (declaration == rows.end()) return std::nullopt;
    return CleanReader{}.read(rows, *declaration);
}

}  // namespace hp32
