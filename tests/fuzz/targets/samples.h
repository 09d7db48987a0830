#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/calculator.h"

namespace hp32::fuzz {

/// The shipped programs, and short ones with what those lack: equations, messages, every row of the
/// instruction table.
const std::vector<Listing>& sample_listings();

/// Each model with cleared memory, and with each short sample that it can hold. The first is an
/// HP-32SII with equations and a program that solves and integrates. `choice` may be any number.
const Calculator& sample_calculator(std::size_t choice);

/// Changes a few bytes, words or rows, drawing on the calculator's vocabulary.
void mutate(std::string& bytes, std::minstd_rand& random);

}  // namespace hp32::fuzz
