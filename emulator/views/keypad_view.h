#pragma once

#include "emulator/controller/controller.h"

// A view is plain data, made afresh from the controller. It has words and roles, but no places.

namespace hp32 {

struct KeyView {
    enum class Role : std::uint8_t { function, digit, left_shift, right_shift, run_stop, cancel };

    Key key{};
    /// From the top left. The first three rows have six columns, and the others five.
    int row = 0;
    int column = 0;
    int columns = 1;
    Role role = Role::function;
    std::string_view legend;
    std::string_view left_legend;
    std::string_view right_legend;
    std::string_view letter;
};

std::vector<KeyView> faceplate_view(Family family);

struct DisplayView {
    /// While a menu is open, what stands to the left of its items.
    std::string text;
    bool is_right_aligned = false;
    /// The names of those that are lit.
    std::vector<std::string_view> annunciators{};
    /// One for each key of the top row while a menu is open, some perhaps empty; otherwise none.
    std::vector<std::string_view> menu{};
};

DisplayView display_view(const Calculator& calculator);

/// What the person is doing, and so what deserves the room.
enum class Occupation : std::uint8_t { calculating, programming, equations, reading_plot };

struct KeypadView {
    std::string_view model;
    Family family{};
    bool is_scratch = false;
    DisplayView display;
    std::optional<Key> lit_key;
    Occupation occupation = Occupation::calculating;
    /// The word or the equation that is being typed, what the word means, and how it may go on.
    std::string typed{};
    std::string after_cursor{};
    std::string meaning{};
    std::vector<std::string> completions{};
    Notice notice;
    /// The pegs, while a run of Hanoi is made on the keys.
    std::optional<Tower> tower;
};

KeypadView keypad_view(const Controller& controller);

/// What can be done next, most useful first. Advice with nothing to press has an empty `Type`.
std::vector<Offer> hints_view(const Controller& controller);

}  // namespace hp32
