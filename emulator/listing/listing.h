#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/listing/diagnostic.h"
#include "emulator/machine/line.h"
#include "emulator/machine/model.h"
#include "emulator/machine/saved_state.h"
#include "emulator/machine/variables.h"

namespace hp32 {

/// The most lines that are read, even of a program that is only to be looked at.
inline constexpr std::size_t max_listing_lines = 50'000;

/// The most text of equations that is read, in bytes. No model holds half as much.
inline constexpr std::size_t max_listing_equation_bytes = std::size_t{1} << 20;

/// What a text says of a label's size and checksum.
struct Claim {
    Label label = no_label;
    std::optional<HalfBytes> size{};
    std::optional<std::uint16_t> checksum{};

    friend bool operator==(const Claim&, const Claim&) = default;
};

/// A program as a text gives it. Operands are valid and labels distinct.
struct Listing {
    std::vector<Line> lines;
    /// The row of the text that each line came from; empty if there was no text.
    std::vector<std::size_t> rows;
    /// The equation list, in the calculator's own symbols.
    std::vector<std::string> equations;
    /// The comment rows after the last line.
    std::vector<std::string> footer;
    /// The sizes and checksums that the author published, in order, perhaps several for one label.
    /// Their words stay in the comments.
    std::vector<Claim> claims;
    /// The `;=` rows that the printer wrote.
    std::vector<Claim> printed_claims;
    /// The figures beside the equations of the list, by index; it may be shorter than that.
    std::vector<Claim> equation_claims;
    /// The model that the text declares, or the 33s for a page that is numbered or headed as its.
    std::optional<Model> model;
    /// The text speaks only of the HP-32S, so its checksums are probably of that model.
    bool speaks_of_32s = false;
    /// What a DM32's state file holds beside its programs and equations.
    std::optional<SavedState> saved;
};

/// The lines from a label up to the next, or those before the first label.
struct Routine {
    Label label = no_label;
    /// The index of its first line in the listing.
    std::size_t first = 0;
    std::span<const Line> lines{};
};

std::vector<Routine> routines_of(std::span<const Line> lines);

/// Gives each line its name (`A01`) as the lines go by.
class LineCounter {
  public:
    /// A 33s writes its line numbers with four digits.
    explicit LineCounter(const std::optional<Model>& model = {})
        : family_{model ? model->family : Family::hp32sii} {}

    /// As if `count` lines of `label` had gone by.
    void move_to(Label label, std::size_t count);
    void advance(const Line& line);
    /// Counts a line that could not be read.
    void skip() { ++count_; }
    [[nodiscard]] Label label() const { return label_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::string name() const;

  private:
    Family family_;
    Label label_ = no_label;
    std::size_t count_ = 0;
};

/// A finding about the line at `index`, with its row and its name.
Diagnostic about_line(const Listing& listing, std::size_t index, Severity severity,
                      std::string message);

bool has_comments(const Listing& listing);

bool is_number(const Line& line);
bool is_equation(const Line& line);
bool is_label(const Line& line);
/// `no_label` unless the line is a LBL.
Label label_defined(const Line& line);
/// True for a test, ISG, DSE and SOLVE.
bool may_skip(const Line& line);
/// True for RTN and GTO.
bool ends_flow(const Line& line);
/// True unless the lines end in a RTN or GTO that nothing can skip.
bool can_run_past(std::span<const Line> lines);

/// Whether flag 10 is set after `line`, so that an equation is shown as a message.
bool shows_messages_after(const Line& line, bool before);

HalfBytes size_of(std::span<const Line> lines, const Model& model);

}  // namespace hp32
