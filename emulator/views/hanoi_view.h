#pragma once

#include <functional>

#include "emulator/views/memory_views.h"

namespace hp32 {

/// One of the calculator's return slots, or the call that found none.
struct SlotView {
    /// `M04 XEQ B`; empty if it is free.
    std::string site{};
    /// `M(3, 1, 2)`, if it is a call of M.
    std::string call{};
    bool is_innermost = false;
    bool is_overflow = false;
};

/// The n, q and z of one level, in three of the variables A to R.
struct FrameView {
    std::array<RegisterView, 3> variables;
    bool is_open = false;
    /// U points at it.
    bool is_live = false;
};

struct TreeRowView {
    std::string call;
    /// For each level below the first, whether the call there is the last of its three.
    std::vector<bool> lasts{};
    bool is_pending = false;
};

struct HanoiView {
    enum class Outcome : std::uint8_t { under_way, solved, failed };

    Tower tower;
    std::optional<Flight> flight;
    Outcome outcome = Outcome::under_way;
    /// The last event in words.
    std::string sentence;
    std::string display;
    std::string_view model;
    Steps step = 0;
    bool is_playing = false;
    /// `move`, `call` or `line`.
    std::string_view stride;
    int steps_a_second = 0;
    bool is_recursive = false;
    std::uint64_t calls = 0;
    RegistersView registers;
    ListingView listing;
    std::vector<SlotView> slots{};
    std::vector<FrameView> frames{};
    std::string frames_note{};
    /// The latest calls and moves, oldest first.
    std::vector<TreeRowView> tree{};
    std::vector<Move> moves{};
    /// Routine M in the chosen language, and the row of it that the run is at.
    std::vector<std::string> languages{};
    std::size_t language = 0;
    std::vector<std::string> code{};
    std::optional<std::size_t> code_row{};
};

/// `reach` is that of the listing.
HanoiView hanoi_view(const Visualiser& visualiser, int reach);

/// Plays a whole run of the calculator's listing and writes it as it goes: as sentences, or as
/// JSON. Gives the last sentence if the puzzle is not solved.
std::optional<std::string> write_hanoi_run(const Calculator& calculator, Puzzle puzzle,
                                           Steps step_limit, bool as_json,
                                           const std::function<void(std::string_view)>& write);

}  // namespace hp32
