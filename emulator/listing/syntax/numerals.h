#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "emulator/listing/syntax/phrase.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

/// A number whose reading has to be reported: `10,000`, `0,5`, `1 000`, or `FFh`, `17o`, `101b`.
std::optional<Phrase> read_numeral(std::string_view text);

/// Warns of numbers after HEX, OCT or BIN that would have another value in that base. The
/// calculator takes a number in the base that is set while it is keyed, which a page cannot show.
void warn_of_bases(Reading& reading);

}  // namespace hp32
