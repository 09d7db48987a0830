#include <algorithm>

#include "emulator/instructions/encoding.h"
#include "emulator/listing/formats/raw.h"
#include "emulator/listing/loader.h"
#include "emulator/memory/dm32_state.h"
#include "tests/dm32/d32_rules.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/samples.h"
#include "tests/fuzz/targets/targets.h"

namespace hp32::fuzz {

namespace {

/// Gives the file, which is empty if the calculator holds what a DM32 cannot.
std::string require_sound_d32(const Calculator& calculator, std::string_view original) {
    const D32File file = write_dm32_state(calculator, original);
    for (const Diagnostic& each : file.diagnostics) require_printable(each.message);
    require(file.text.empty() == has_error(file.diagnostics), "a .d32 file is written or refused");
    const std::string objection = test::dm32_objection(file.text);
    require(objection.empty(), "a DM32 accepts what is written", objection + '\n' + file.text);
    return file.text;
}

}  // namespace

void try_d32(std::string_view bytes) {
    if (is_dm32_state(bytes) && bytes.size() % 4 == 0) try_listing(bytes);
    ReadDm32State read = read_dm32_state(bytes);
    for (const Diagnostic& each : read.diagnostics) require_printable(each.message);
    require(read.calculator.has_value() != has_error(read.diagnostics),
            "a .d32 file is refused exactly when there is an error");
    if (!read.calculator) return;
    const std::string written = require_sound_d32(*read.calculator, bytes);
    if (written.empty()) return;
    const std::optional<Calculator> again = read_dm32_state(written).calculator;
    require(again.has_value(), "a written .d32 file loads", written);
    const Machine& before = read.calculator->machine();
    const Machine& after = again->machine();
    require(before.stack == after.stack && before.variables == after.variables &&
                before.seed == after.seed && before.modes.flags == after.modes.flags &&
                read.calculator->program().lines.size() == again->program().lines.size(),
            "a written .d32 file has the same memory", written);
    play_briefly(*read.calculator, "R/S 2 R/S");
    require_sound_d32(*read.calculator, bytes);
}

void try_raw(std::string_view bytes) {
    if (!is_raw(bytes)) return;
    try_listing(bytes);
    const Loaded loaded = load_listing(bytes);
    if (!loaded.listing) return;
    require(print_raw(*loaded.listing, loaded.model).bytes == bytes,
            "a RAW file is written back as it was");
}

std::vector<std::string> d32_seeds() {
    std::vector<std::string> seeds{
        "NAME: all\nSX: 1.E-50\nRA:0.12345678901234567\nR500: 1e5\nF0\nRANDSEED: "
        "0.731362440213137\n"
        "MFMT: ALL\nM/C: 60\nMDOTINV\nMFRAC\nFN= A\nEQNPTR: 1\nEQN\n - A ^ -2\\\n + XROOT( 3 _ "
        "1.2.3 )\n"
        "EQNEND\nPTR: 1\nPGM\n LBL A # note\n 1..3\n EQN: x!( \\blpar;i\\brpar; )\n "
        "\\xbar;w\nPGMEND\n"};
    for (const Listing& listing : sample_listings()) seeds.push_back(print_d32(listing).text);
    return seeds;
}

std::vector<std::string> raw_seeds() {
    std::vector<std::string> seeds;
    for (Listing listing : sample_listings()) {
        const Model model = listing.model.value_or(model_32sii);
        std::erase_if(listing.lines,
                      [&](const Line& line) { return !encode(line, model).is_certain(); });
        seeds.push_back(print_raw(listing, model).bytes);
    }
    return seeds;
}

}  // namespace hp32::fuzz
