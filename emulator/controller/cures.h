#pragma once

#include "emulator/calculator/script/key_words.h"
#include "emulator/controller/actions.h"

// Why the calculator has refused something, and what would cure that.

namespace hp32 {

/// What can be added to the error in the display, if anything.
std::optional<Notice> explain_error(const Calculator& calculator);

std::optional<Offer> offer_of_model(const Model* model);

/// The labels of the shipped Hanoi, if memory holds it unchanged; otherwise none.
std::vector<Label> hanoi_labels_in(const Program& program);

}  // namespace hp32
