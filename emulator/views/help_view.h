#pragma once

#include <string>
#include <vector>

#include "emulator/machine/model.h"

namespace hp32 {

struct HelpTopic {
    std::string name;
    std::string text;
};

/// The topics that mention `word`, those that it names first; all of them if it is empty. They are
/// the front end's `own`, then the calculator's subjects and keys, then every function.
std::vector<HelpTopic> help_view(std::string_view word, const Model& model,
                                 std::vector<HelpTopic> own = {});

}  // namespace hp32
