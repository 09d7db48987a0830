#pragma once

#include "emulator/controller/controller.h"

// What the calculator holds: its registers, its program, and the tape.

namespace hp32 {

struct RegisterView {
    std::string_view name;
    std::string value;
    /// By the last line, in the debugger.
    bool has_changed = false;
    /// (i) reaches it.
    bool is_indexed = false;
    bool is_watched = false;
};

struct RegistersView {
    /// T, Z, Y, X and LASTx.
    std::vector<RegisterView> stack{};
    bool lifts = true;
    /// Those that are not zero, have just changed or are watched.
    std::vector<RegisterView> variables{};
    /// Where (i) points; empty if nowhere.
    std::string_view indexed{};
    std::string free_bytes;
    /// The lines that the pending returns go back to, oldest first.
    std::vector<std::string> returns{};
    int return_levels = 0;
};

/// Beside an `earlier` machine it marks what differs, and gives the stack with all its digits.
RegistersView registers_view(const Calculator& calculator, const Breakpoints& breakpoints = {},
                             const Machine* earlier = nullptr);
RegistersView registers_view(const Controller& controller);

struct LineView {
    Address address = program_top;
    /// `A01`, or `PRGM TOP` with no instruction.
    std::string name;
    std::string instruction{};
    std::string comment{};
    /// The comment rows above it.
    std::vector<std::string> heading{};
    bool is_label = false;
    bool has_breakpoint = false;
    /// While heat is on: how often it ran, and from 0 for never up to 4 for the busiest.
    Steps count = 0;
    int heat = 0;
};

struct ListingView {
    std::vector<LineView> lines{};
    /// The pointer, the line that is to be in view, and the last line.
    Address current = program_top;
    Address focus = program_top;
    Address last = program_top;
    std::string bytes;
    /// The run's peak memory, deepest return and real time; empty unless heat is on.
    std::vector<std::string> heat_remarks{};
};

/// The lines within `reach` of the one that is `offset` lines from the pointer.
ListingView listing_view(const Calculator& calculator, const Breakpoints& breakpoints, int offset,
                         int reach);
ListingView listing_view(const Controller& controller, int offset, int reach);

/// The equation list round the one shown, as lines with no names. One being keyed is among them.
ListingView equations_view(const Controller& controller, int reach);

/// As on a printing calculator: `12.0000  ENTER`, `3.0000  +`, `15.0000  ***`, `S=1.0000`.
struct TapeRow {
    std::string text;
    /// What was done with the value; empty for a row that the display showed.
    std::string operation{};
    bool is_input = false;
};

/// Oldest first.
std::vector<TapeRow> tape_view(const Controller& controller);

}  // namespace hp32
