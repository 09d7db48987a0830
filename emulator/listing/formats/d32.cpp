#include "emulator/listing/formats/d32.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::array<std::pair<std::string_view, AngleMode>, 3> angle_names{
    {{"DEG", AngleMode::degrees}, {"RAD", AngleMode::radians}, {"GRAD", AngleMode::grads}}};
constexpr std::array<std::pair<std::string_view, Notation>, 4> notation_names{
    {{"FIX", Notation::fix},
     {"SCI", Notation::sci},
     {"ENG", Notation::eng},
     {"ALL", Notation::all}}};

std::optional<int> number_up_to(std::string_view text, int most) {
    text = trimmed(text);
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_whole = error == std::errc{} && end == text.data() + text.size();
    return is_whole && value >= 0 && value <= most ? std::optional{value} : std::nullopt;
}

bool read_angle(std::string_view text, Modes& modes) {
    for (const auto& [name, angle] : angle_names) {
        if (!is_spelt(trimmed(text), name)) continue;
        modes.angle = angle;
        return true;
    }
    return false;
}

bool read_notation(std::string_view text, Modes& modes) {
    const std::string_view word = take_word(text);
    for (const auto& [name, notation] : notation_names) {
        const auto places = text.empty() && notation == Notation::all ? modes.display.places
                                                                      : number_up_to(text, 11);
        if (!is_spelt(word, name) || !places) continue;
        modes.display.notation = notation;
        modes.display.places = static_cast<std::uint8_t>(*places);
        return true;
    }
    return false;
}

class D32Reader {
  public:
    Reading read(std::span<const Row> rows) && {
        reading_.listing.from_d32 = true;
        for (const Row& row : rows) {
            read_row(trim_start(row.text), row.number);
            if (reading_.is_full()) return too_many_lines();
        }
        if (section_ != Section::settings) {
            reading_.diagnostics.push_back(
                {.row = rows.back().number, .message = "the file is cut short: PGMEND is missing"});
        }
        reading_.listing.modes = modes_;
        report_extra_registers();
        return std::move(reading_);
    }

  private:
    enum class Section : std::uint8_t { settings, equations, program };

    void read_row(std::string_view text, std::size_t row) {
        if (is_spelt(text, "PGMEND") || is_spelt(text, "EQNEND")) {
            section_ = Section::settings;
        } else if (section_ == Section::program) {
            read_line(text, row);
        } else if (section_ == Section::equations) {
            read_listed_equation(text, row);
        } else if (is_spelt(text, "PGM") || is_spelt(text, "EQN")) {
            section_ = is_spelt(text, "PGM") ? Section::program : Section::equations;
        } else if (!text.starts_with('#') && !read_setting(text)) {
            reading_.diagnostics.push_back(
                {Severity::warning, row, "", excerpt(text) + " cannot be carried over"});
        }
    }

    void read_line(std::string_view text, std::size_t row) {
        if (text.starts_with('#')) return;
        std::optional<Phrase> phrase = read_phrase(text);
        if (!phrase && text.starts_with("XEQ") && text.find(':') != std::string_view::npos) {
            reading_.counter.skip();
            return reading_.report(Severity::error, row,
                                   excerpt(text) + " calls into another file, as only a DM32 can");
        }
        if (!phrase) return reading_.refuse(text, row);
        const Label label = label_defined(phrase->line);
        reading_.add(std::move(*phrase), row);
        if (label != no_label && labels_.test(label)) {
            reading_.report(Severity::error, row, "duplicate label " + excerpt(text));
        }
        labels_.set(label);
    }

    void read_listed_equation(std::string_view text, std::size_t row) {
        if (std::optional<std::string> equation = read_equation(text)) {
            return reading_.listing.equations.push_back(std::move(*equation));
        }
        reading_.diagnostics.push_back(
            {.row = row, .message = "cannot read the equation " + excerpt(text)});
    }

    bool read_setting(std::string_view text) {
        if (take_prefix(text, "EQNPTR:") || take_prefix(text, "PTR:")) return true;
        if (take_prefix(text, "MTRIG:")) return read_angle(text, modes_);
        if (take_prefix(text, "MFMT:")) return read_notation(text, modes_);
        if (take_prefix(text, "M/C:")) {
            const int limit = number_up_to(text, max_denominator).value_or(0);
            if (limit > 1) modes_.denominator_limit = static_cast<std::uint16_t>(limit);
            return limit > 1;
        }
        const std::optional<Line> line = parse_instruction(text);
        if (line && line->op == op("FN=") && line->operand <= letter_count) {
            reading_.listing.function = as_label(line->operand);
            return true;
        }
        const auto flag =
            take_prefix(text, "F") ? number_up_to(text, model_32sii.last_flag) : std::nullopt;
        if (flag) modes_.set(static_cast<Flag>(*flag), true);
        return flag.has_value();
    }

    /// A DM32 has registers ±100 to ±999, which a program reaches by storing their number in i.
    void report_extra_registers() {
        const std::vector<Line>& lines = reading_.listing.lines;
        std::vector<std::size_t> found;
        for (std::size_t at = 0; at + 1 < lines.size(); ++at) {
            const Number size =
                lines[at].number.is_negative() ? -lines[at].number : lines[at].number;
            const bool is_extra = size >= Number::integer(100) && size < Number::integer(1000);
            if (is_extra && lines[at + 1].op == op("STO") &&
                lines[at + 1].operand == index_operand) {
                found.push_back(at);
            }
        }
        if (found.empty() ||
            std::ranges::find(lines, indirect_operand, &Line::operand) == lines.end()) {
            return;
        }
        reading_.diagnostics.push_back(about_line(
            reading_.listing, found[0], Severity::warning,
            fmt::format(
                "only a DM32 has register {}{}; here (i) gives INVALID (i)",
                instruction_text(lines[found[0]]),
                found.size() > 1 ? fmt::format(" and {} more like it", found.size() - 1) : "")));
    }

    Reading reading_;
    Modes modes_;
    Section section_ = Section::settings;
    std::bitset<letter_count + 1> labels_;
};

std::string d32_settings(const Listing& listing) {
    const Modes modes = listing.modes.value_or(Modes{});
    std::string text = "# STACK\n\n# REGS\n\n# FLAGS\n";
    for (int flag = 0; flag <= model_32sii.last_flag; ++flag) {
        if (modes.is_set(static_cast<Flag>(flag))) text += fmt::format("F{}\n", flag);
    }
    text += "\n# SEED\n\n# MODE\n";
    for (const auto& [name, angle] : angle_names) {
        if (angle == modes.angle) text += fmt::format("MTRIG: {}\n", name);
    }
    for (const auto& [name, notation] : notation_names) {
        if (notation != modes.display.notation) continue;
        text += notation == Notation::all
                    ? "MFMT: ALL\n"
                    : fmt::format("MFMT: {} {}\n", name, modes.display.places);
    }
    if (modes.denominator_limit != max_denominator) {
        text += fmt::format("M/C: {}\n", modes.denominator_limit);
    }
    if (listing.function != no_label) {
        text += fmt::format("FN= {}\n", label_name(listing.function));
    }
    return text;
}

/// A DM32 puts a space between tokens. A message would gain spaces by that, so it is left whole.
std::string d32_equation(const std::string& equation) {
    std::string spaced;
    for (const Token& token : tokenize(equation)) {
        if (token.kind != Token::Kind::space) {
            spaced += (spaced.empty() ? "" : " ") + escape(token.text);
        }
    }
    return read_equation(spaced) == equation ? spaced : escape(equation);
}

std::string d32_line(const Line& line) {
    if (line.op == op("equation")) return "EQN: " + d32_equation(line.equation);
    if (line.operand != indirect_operand) return escape(instruction_text(line));
    return escape(spec(line.op).name) + "\\blpar;i\\brpar;";
}

/// Why a DM32 may not get `own` back from the file; empty if it should.
std::string d32_doubt(const std::string& own, bool is_equation) {
    if (!has_named_escapes(own)) return "the DM32's spelling of " + excerpt(own) + " is not known";
    if (!is_equation || read_equation(d32_equation(own)) == own) return "";
    return excerpt(own) + " will not read back exactly";
}

}  // namespace

bool is_d32(std::span<const Row> rows) {
    const auto has_row = [&](std::string_view text) {
        return std::ranges::any_of(
            rows, [&](const Row& row) { return is_spelt(trim_start(row.text), text); });
    };
    return has_row("PGM") && (has_row("PGMEND") || has_row("# PROGRAM"));
}

Reading read_d32(std::span<const Row> rows) { return D32Reader{}.read(rows); }

D32File print_d32(const Listing& listing) {
    D32File file{d32_settings(listing) + "\n# EQUATION LIST\nEQNPTR: 0\nEQN\n", {}};
    const auto warn = [&](std::string line, std::string doubt) {
        if (!doubt.empty()) {
            file.diagnostics.push_back({Severity::warning, 0, std::move(line), std::move(doubt)});
        }
    };
    for (const std::string& equation : listing.equations) {
        file.text += ' ' + d32_equation(equation) + '\n';
        warn("", d32_doubt(equation, true));
    }
    file.text += "EQNEND\n\n# PROGRAM\nPTR: 0\nPGM\n";
    LineCounter counter;
    bool has_comments = false;
    for (const Line& line : listing.lines) {
        counter.advance(line);
        file.text += "  " + d32_line(line) + '\n';
        warn(counter.name(), d32_doubt(instruction_text(line), line.op == op("equation")));
        has_comments |= !line.comment.empty() || !line.heading.empty();
    }
    file.text += "PGMEND\n";
    if (has_comments) {
        file.diagnostics.push_back(
            {Severity::note, 0, "", "a .d32 file has no place for the comments"});
    }
    tidy(file.diagnostics);
    return file;
}

}  // namespace hp32
