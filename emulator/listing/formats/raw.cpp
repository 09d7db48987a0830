#include "emulator/listing/formats/raw.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "emulator/instructions/encoding.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::string_view signature_32s = "RAW31";
constexpr std::string_view signature_32sii = "RAW32";

/// Two to a byte, with the earlier in the low half.
Nibbles unpacked(std::string_view bytes) {
    Nibbles nibbles;
    nibbles.reserve(2 * bytes.size());
    for (const char byte : bytes) {
        nibbles.push_back(static_cast<std::uint8_t>(byte & 0xF));
        nibbles.push_back(static_cast<std::uint8_t>(byte >> 4 & 0xF));
    }
    return nibbles;
}

std::string packed(Nibbles nibbles) {
    if (nibbles.size() % 2 == 1) nibbles.push_back(0);
    std::string bytes;
    for (std::size_t at = 0; at < nibbles.size(); at += 2) {
        bytes += static_cast<char>(nibbles[at] | nibbles[at + 1] << 4);
    }
    return bytes;
}

/// Why the nibbles of a line give no line.
std::string unreadable(std::span<const std::uint8_t> nibbles, const Model& model) {
    if (nibbles.size() == nibbles_in_code) {
        return fmt::format("code {:03X} is no instruction that is known for the {}",
                           first_code(nibbles), model.title);
    }
    return first_code(nibbles) == 0
               ? "this line is not a number that the calculator could hold"
               : "this equation has a token that is not known, or letters that spell a function";
}

class RawReader {
  public:
    explicit RawReader(const Model& model) : model_{model} {}

    Reading read(std::span<const std::uint8_t> rest) && {
        while (rest.size() >= nibbles_in_code) {
            const std::size_t length = line_length(first_code(rest), model_);
            if (length > rest.size()) break;
            read_line(rest.first(length));
            if (reading_.is_full()) return too_many_lines();
            rest = rest.subspan(length);
        }
        // Emu42 ignores what is left over, but it writes no more than a zero to fill the last byte.
        if (rest.size() > 1 || (rest.size() == 1 && rest[0] != 0)) {
            refuse("the file is cut short in this line");
        }
        if (reading_.listing.lines.empty() && reading_.diagnostics.empty()) {
            return refusal(
                {.message = "the file holds no program", .kind = DiagnosticKind::no_program});
        }
        if (reading_.diagnostics.empty()) warn_of_missing_end();
        reading_.listing.rows.clear();
        return std::move(reading_);
    }

  private:
    void read_line(std::span<const std::uint8_t> nibbles) {
        const std::optional<Line> line = decode(nibbles, model_);
        if (!line) return refuse(unreadable(nibbles, model_));
        if (!encode(*line, model_).is_certain()) return refuse(doubt_about_code(*line, model_));
        reading_.add({*line}, 0);
        const Label label = label_defined(*line);
        if (label != no_label && labels_.test(label)) {
            reading_.report(Severity::error, 0,
                            "duplicate label " + excerpt(instruction_text(*line)));
        }
        labels_.set(label);
    }

    /// The format has no length or end mark, so a file that was cut between two lines is a valid
    /// one. Only its program can show that something is missing.
    void warn_of_missing_end() {
        const std::vector<Line>& lines = reading_.listing.lines;
        const auto lost = std::ranges::find_if(lines, [&](const Line& line) {
            return target_label(line) != no_label && !labels_.test(target_label(line));
        });
        if (lost == lines.end() && !can_run_past(lines)) return;
        const std::string sign =
            lost != lines.end()
                ? fmt::format("it has {} but no LBL {}", excerpt(instruction_text(*lost)),
                              label_name(target_label(*lost)))
                : "its last routine has no RTN or GTO at its end";
        reading_.diagnostics.push_back(
            {Severity::warning, 0, "", "the file may have been cut short, as " + sign});
    }

    void refuse(std::string reason) {
        reading_.counter.skip();
        reading_.report(Severity::error, 0, std::move(reason));
    }

    const Model& model_;
    Reading reading_;
    std::bitset<letter_count + 1> labels_;
};

void report_what_raw_lacks(RawFile& file, const Listing& listing, const Model& model) {
    const auto warn = [&](std::string message) {
        file.diagnostics.push_back({Severity::warning, 0, "", std::move(message)});
    };
    if (const HalfBytes size = size_of(listing.lines, model); size > model.memory) {
        warn(fmt::format("Emu42 will not load it: it takes {} bytes, and an {} has {}",
                         bytes_text(size), model.title, model.memory / 2));
    }
    if (!listing.equations.empty()) warn("a .raw file has no place for the equation list");
    if (listing.saved.value_or(SavedState{}) != SavedState{}) {
        warn("a .raw file has no place for the stack, variables, flags or modes");
    }
    if (has_comments(listing)) {
        file.diagnostics.push_back(
            {Severity::note, 0, "", "a .raw file has no place for the comments"});
    }
}

}  // namespace

bool is_raw(std::string_view bytes) {
    return bytes.starts_with(signature_32s) || bytes.starts_with(signature_32sii);
}

Reading read_raw(std::string_view bytes) {
    const Model& model = bytes.starts_with(signature_32s) ? model_32s : model_32sii;
    Reading reading = RawReader{model}.read(unpacked(bytes.substr(signature_32s.size())));
    // What is too big for a 32SII gets the expanded model, as in any listing that names none.
    if (model == model_32s) reading.listing.model = model;
    return reading;
}

RawFile print_raw(const Listing& listing, const Model& model) {
    if (!has_codes(model)) {
        return {"", {{.message = fmt::format("there is no .raw file for the {}", model.title)}}};
    }
    if (listing.lines.empty()) return {"", {{.message = "there is no program to write"}}};
    RawFile file;
    Nibbles nibbles;
    LineCounter counter;
    for (std::size_t at = 0; at < listing.lines.size(); ++at) {
        const Line& line = listing.lines[at];
        counter.advance(line);
        const Encoding encoding = encode(line, model);
        nibbles.insert(nibbles.end(), encoding.nibbles.begin(), encoding.nibbles.end());
        if (encoding.is_certain()) continue;
        file.diagnostics.push_back({Severity::error,
                                    at < listing.rows.size() ? listing.rows[at] : 0, counter.name(),
                                    doubt_about_code(line, model)});
    }
    if (file.diagnostics.empty()) {
        file.bytes = std::string{model.family == Family::hp32s ? signature_32s : signature_32sii} +
                     packed(std::move(nibbles));
        report_what_raw_lacks(file, listing, real_model(model));
    }
    tidy(file.diagnostics);
    return file;
}

}  // namespace hp32
