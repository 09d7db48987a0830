#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/keyboard/command.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// One of the 37 keys, counted along the rows from the top left.
enum class Key : std::uint8_t {};

inline constexpr std::size_t key_count = 37;
inline constexpr std::size_t soft_key_count = 6;

/// A legend and what it does. An unused shift has an empty legend.
struct Legend {
    std::string_view text{};
    Command command{};
};

/// The 32S has only the left shift.
enum class Shift : std::uint8_t { none, left, right };

struct KeyCap {
    Legend plain;
    Legend left{};
    Legend right{};
    /// A-Z, i or (i) as an `Operand`; zero for none.
    Operand letter{};

    [[nodiscard]] std::string_view letter_text() const {
        return letter == 0                  ? ""
               : letter == indirect_operand ? "(i)"
                                            : register_name(as_register(letter));
    }
    [[nodiscard]] const Legend& legend(Shift shift) const {
        return shift == Shift::none ? plain : shift == Shift::left ? left : right;
    }
};

std::span<const KeyCap, key_count> keyboard(Family family);
const KeyCap& key_cap(Key key, Family family);

/// The row from the top and the place in it, both from 0. ENTER takes places 0 and 1 of row 2.
struct KeyPlace {
    int row = 0;
    int column = 0;
};
KeyPlace place_of(Key key);

/// The first key whose cap `matches`.
template <class Matches>
std::optional<Key> find_key(Family family, Matches matches) {
    const auto caps = keyboard(family);
    const auto found = std::ranges::find_if(caps, matches);
    return found == caps.end() ? std::nullopt
                               : std::optional{static_cast<Key>(found - caps.begin())};
}

/// The key that gives `command` without a shift.
inline std::optional<Key> plain_key(const Command& command, Family family) {
    return find_key(family, [&](const KeyCap& cap) { return cap.plain.command == command; });
}

}  // namespace hp32
