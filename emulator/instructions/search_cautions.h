#pragma once

#include <string>
#include <vector>

#include "emulator/machine/search.h"

// What a person is told beside the display when the answer of SOLVE or ∫ is not what it seems.
namespace hp32 {

/// `avoided` is the error that SOLVE stepped back from, or `ok`.
void add_caution(Cautions& cautions, numerical::Verdict verdict, Status avoided);
void add_caution(Cautions& cautions, Integrator::Flaw flaw);

/// One sentence for each kind, however many searches gave rise to it.
std::vector<std::string> sentences_of(Cautions cautions);

}  // namespace hp32
