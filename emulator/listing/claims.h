#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

/// The size and checksum that `text` gives in words, as in `015.0 Bytes; CHKSUM = 0194` or
/// `W: LN=54; CK=C232`. The label is set only if the text starts by naming one.
std::optional<Claim> read_claim(std::string_view text);

/// True if `text` speaks of a checksum, as the head of a table does.
bool mentions_checksum(std::string_view text);

/// The labels, checksums and sizes with which a row of a table ends: `S  291E, 15`, `A=0194 B=48EB`.
std::vector<Claim> read_table_claims(std::string_view text);

/// `15.0 bytes, checksum 0194`, which `read_claim` reads.
std::string claim_text(const Claim& claim);

/// What the comments of a routine say of it.
Claim published_claim(const Routine& routine);

/// A checksum as four hex digits in either case.
std::optional<std::uint16_t> parse_checksum(std::string_view text);

}  // namespace hp32
