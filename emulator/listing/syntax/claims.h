#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

/// The size and checksum that `text` gives in words, as in `015.0 Bytes; CHKSUM = 0194` or
/// `W: LN=54; CK=C232`. The label is set only if the text names one. Text with
/// several checksums gives nothing.
std::optional<Claim> read_claim(std::string_view text);

/// True for a row that is a claim and little else: `LN=54`, `CK=E02C 007.5`, `S  291E, 15`.
bool is_bare_claim(std::string_view text);

/// True if other words come first, as in `Squares it, CK=1A2B`.
bool is_titled_claim(std::string_view text);

/// False for a claim that nothing ties to a routine, as in `My checksum is 1234 on the old unit.`,
/// or a size in a sentence about memory.
bool is_tied(const Claim& claim, std::string_view text);

/// True for `384 bytes`, which may be the size of anything: it has no label, checksum, word such as
/// `size`, or decimal as the calculator shows one.
bool is_loose_size(const Claim& claim, std::string_view text);

/// Reads row after row for claims in words and in tables, such as `S  291E, 15` or `A=0194 B=48EB`
/// after a mention of checksums.
class ClaimReader {
  public:
    std::vector<Claim> read(std::string_view row);

  private:
    /// How many more rows may go on with a table.
    int table_rows_ = 0;
    bool follows_head_ = false;
};

/// A note for text with several checksums that it does not give to labels.
std::optional<std::string> doubt_about_checksums(std::string_view text);

/// `15.0 bytes, checksum 0194`, which `read_claim` reads.
std::string claim_text(const Claim& claim);

/// By label; the first is for the lines before any label.
using Claims = std::array<Claim, letter_count + 1>;

/// The claims that the comments of a listing make, each about its own routine unless it names one.
std::vector<Claim> claims_in_comments(const Listing& listing);

/// Those of a routine on the 32S and on the 32SII.
using EitherChecksum = std::array<std::uint16_t, 2>;
EitherChecksum either_checksum(std::span<const Line> lines);

/// One claim for each routine, from `listing.claims`. A page may give a checksum for each model, or
/// quote a reader's wrong one, so of several a right one counts.
Claims published_claims(const Listing& listing);

/// A checksum as four hex digits in either case.
std::optional<std::uint16_t> parse_checksum(std::string_view text);

}  // namespace hp32
