#include "emulator/machine/operand.h"

#include <array>

namespace hp32 {

std::string_view register_name(Register number) {
    constexpr std::string_view letters = "?ABCDEFGHIJKLMNOPQRSTUVWXYZi";
    constexpr std::array<std::string_view, 6> sums{"n", "Σx", "Σy", "Σx²", "Σy²", "Σxy"};
    return number < first_sum ? letters.substr(number, 1) : sums.at(number - first_sum);
}

}  // namespace hp32
