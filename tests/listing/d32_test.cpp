#include "emulator/listing/formats/d32.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/memory/dm32_state.h"
#include "emulator/memory/program_memory.h"
#include "emulator/number/format.h"
#include "emulator/number/parse.h"
#include "emulator/text/escapes.h"
#include "tests/dm32/d32_rules.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

constexpr auto d32_samples = HP32_SOURCE_DIR "/../shared/listings";

/// Every kind of row, laid out as a DM32 saves it.
constexpr std::string_view full_d32 = R"(# STACK
SX: 0.3333333333333333333333333333333333
SY: -7
SZ: 1.E-6000
ST: 2.5E-20
SL: 2

# REGS
Ri: 4
RA: 3.141592653589793238462643383279503
RI: 9

# EREGS
R100: 1.5E3000
R999: 16

# FLAGS
F1
F8

# SEED
RANDSEED: 0.731362440213137

# MODE
MTRIG: GRAD
MFMT: SCI 6
M/C: 60
MDOTINV
FN= A

# EQUATION LIST
EQNPTR: 2
EQN
 L = D \mul; SQ( P )
 1.50 \mul; - 2 + 1.1.2
EQNEND

# PROGRAM
PTR: 3
PGM
  LBL A
  1.2.3
  1.2345678901234567
  EQN: %CHG( A _ B )
  STO\blpar;i\brpar;
  \xbar;w
  EQN: N O _ R O O T
PGMEND
)";

Calculator dm32_with(std::string_view file) {
    const ReadDm32State read = read_dm32_state(file);
    REQUIRE_MESSAGE(read.calculator.has_value(), diagnostics_text(read.diagnostics));
    return read.calculator.value_or(Calculator{});
}

/// What a file becomes when these keys are pressed on it.
std::string d32_after(std::string_view file, std::string_view keys) {
    Calculator calculator = dm32_with(file);
    play(calculator, keys);
    std::string written = write_dm32_state(calculator, file).text;
    CHECK(dm32_objection(written) == "");
    return written;
}

/// The value of an equation in a DM32's words, with A = 3.
std::string value_of_words(const std::string& words) {
    Calculator calculator = dm32_with("RA: 3\nPGM\nLBL A\nEQN: " + words + "\nPGMEND");
    play(calculator, "XEQ A");
    return calculator.error() == Status::ok ? to_text(calculator.machine().stack.x) : "error";
}

D32File d32_of_equation(const std::string& equation) {
    Listing listing;
    listing.lines = {{.op = op("equation"), .equation = equation}};
    return print_d32(listing);
}

std::string words_for(const std::string& equation) {
    const std::string text = d32_of_equation(equation).text;
    const std::size_t start = text.find("EQN: ");
    if (start == std::string::npos) return "refused";
    return text.substr(start + 5, text.find("\nPGMEND") - start - 5);
}

std::string random_equation(Random& random) {
    const std::vector<std::string> others{"A", "Z", "E", "i",  "(i)",  "(",   ")",    "=", " ",
                                          "-", "⁻", "7", ".5", "1E-9", "300", "0.25", "!", "?"};
    std::string equation;
    for (std::size_t count = 1 + below(random, below(random, 8) == 0 ? 70 : 7); count > 0;
         --count) {
        const Op name = all_ops()[below(random, all_ops().size())];
        const bool is_named = below(random, 2) == 0 && model_has(model_32sii, name);
        equation += is_named ? spec(name).equation_name : "";
        equation += others[below(random, others.size() - (below(random, 9) == 0 ? 0 : 2))];
    }
    return equation;
}

SavedState random_saved_state(Random& random) {
    const auto number = [&] {
        const int exponent = static_cast<int>(below(random, below(random, 2) == 0 ? 20 : 960));
        const std::string text =
            fmt::format("{}{}E{}", below(random, 2) == 0 ? "-" : "", random() % 4 * random(),
                        exponent > 20 ? exponent - 490 : exponent - 12);
        return parse_number(text).value_or(ParsedNumber{}).outcome.value;
    };
    SavedState state{.stack = {number(), number(), number(), number(), number()}};
    for (Register place{1}; place <= index_register; ++place) state.variables[place] = number();
    state.modes.angle = static_cast<AngleMode>(below(random, 3));
    state.modes.display = {static_cast<Notation>(below(random, 4)), 4, below(random, 2) == 0};
    if (state.modes.display.notation != Notation::all) {
        state.modes.display.places = static_cast<std::uint8_t>(below(random, 12));
    }
    state.modes.denominator_limit = static_cast<std::uint16_t>(2 + below(random, 4094));
    state.modes.flags = static_cast<std::uint16_t>(below(random, 4096));
    state.seed = seed_from(number(), {});
    state.function = as_label(static_cast<std::uint8_t>(below(random, 27)));
    return state;
}

TEST_CASE("the strict checker refuses what a DM32 refuses") {
    CHECK(dm32_objection(full_d32) == "");
    for (const std::string row :
         {"EQN: LANDED", "EQN: A !", "EQN: (i)", "EQN: .5", "EQN: ?", "EQN: %( A _ B )", "\\x3C3;x",
          "STO (i)", "sto a", "x^2", "SF 12", "LBL A", "×", "GTO i"}) {
        CAPTURE(row);
        CHECK(dm32_objection("PGM\nLBL A\n" + row).starts_with("3: "));
    }
    for (const std::string row :
         {"R28: 1", "MTRIG:DEG", "M/C: 1", "SX: .5", "F12", "FN= i", "PGMEND"}) {
        CAPTURE(row);
        CHECK(dm32_objection(row).starts_with("1: "));
    }
    CHECK(dm32_objection("EQN\n" + repeated(" A", 67)) == "2: Row too long");
}

TEST_CASE("a .d32 file brings its stack, variables, flags, seed and modes") {
    const Loaded loaded = load_listing(full_d32);
    REQUIRE(loaded.listing);
    CHECK(steps_in(full_d32) ==
          "LBL A; 1.66666666667; 1.23456789012; %CHG(A B); STO(i); x̄w; NO ROOT");
    CHECK(loaded.listing->equations == std::vector<std::string>{"L=D×SQ(P)", "1.50×-2+1.5"});
    const Machine machine = Calculator{*loaded.listing, loaded.model}.machine();
    CHECK(to_text(machine.stack.x) == "0.333333333333");
    CHECK(to_text(machine.stack.y) == "-7");
    CHECK(to_text(machine.stack.t) == "2.5E-20");
    CHECK(to_text(machine.stack.last_x) == "2");
    CHECK(machine.variables[variable_named('A')] == pi);
    CHECK(to_text(machine.variables[index_register]) == "4");
    CHECK(to_text(machine.variables[variable_named('I')]) == "9");
    CHECK(machine.seed.state == 731'362'440'213'137);
    CHECK(machine.modes ==
          Modes{AngleMode::grads, Base::decimal, {Notation::sci, 6, true}, 60, 0x102});
    CHECK(machine.function == label_named('A'));
}

TEST_CASE("what a .d32 file cannot bring is named") {
    const std::string reports = reports_on(full_d32);
    CHECK(has(reports, "only 12 digits of RA, SX, SZ"));
    CHECK(has(reports, "`SZ: 1.E-6000` is taken as 0"));
    CHECK(has(reports, "R100 and 1 more"));
    CHECK(has(reports, "A03: `1.2345678901234567` is rounded"));
    CHECK(has(reports_on("RANDSEED: 0.5"), "cannot go on from the seed 0.5"));
    CHECK(has(reports_on("PGM\n-100\nSTO i\nRCL(i)\nPGMEND"), "only a DM32 has register -100"));
    CHECK(has(reports_on("PGM\nXEQ N:NAME\nPGMEND"), "calls into another file"));
}

TEST_CASE("a .d32 file is written back with all that hp32 did not change") {
    CHECK(d32_after(full_d32, "") == full_d32);
    CHECK(print_d32(listing_in(full_d32), full_d32).text == full_d32);
    CHECK(has(d32_after("RANDSEED: 0.5", "2"), "RANDSEED: 0.5\n"));

    const std::string moved = d32_after(full_d32, "5 RCL A STO B 1 STO+ A");
    CHECK(has(moved,
              "SX: 1\nSY: 3.141592653589793238462643383279503\nSZ: 5\nST: 0.3333333333333333333"));
    CHECK(has(moved, "RA: 4.14159265359\nRB: 3.141592653589793238462643383279503\n"));
    CHECK(has(moved, "R100: 1.5E3000\nR999: 16\n"));
    CHECK(has(d32_after("RA: 0.99999999999999999999", "1 STO B"), "\nRB: 1\n"));
}

TEST_CASE("lines keep their digits when others are added round them") {
    const std::string file = "PGM\nLBL A\n1.00000000000001\nLBL B\n1.00000000000002\nRTN\nPGMEND";
    CHECK(has(d32_after(file, "PRGM LBL C 1 PRGM GTO B PRGM ▼ SIN"),
              "LBL C\n  1\n  LBL A\n  1.00000000000001\n  LBL B\n  1.00000000000002\n  SIN\n"));
    Calculator calculator = dm32_with(full_d32);
    REQUIRE_FALSE(add_listing(calculator, listing_in("LBL B ; doubles\n2\n×\nRTN"), model_32sii));
    const D32File written = write_dm32_state(calculator, full_d32);
    CHECK(has(written.text, "  LBL B\n  2\n  \\mul;\n  RTN\n"));
    CHECK(has(written.text, "  1.2.3\n  1.2345678901234567\n"));
    CHECK(has(diagnostics_text(written.diagnostics), "the comments are left out"));
}

TEST_CASE("a .d32 file written by hand may leave out any part, and keeps its comments") {
    CHECK(to_text(dm32_with("RA:1e5").machine().variables[variable_named('A')]) == "100000");
    CHECK(dm32_with("NAME: mine\r\nMFRAC\r\nF0\r\n").machine().modes.flags == 0x81);
    CHECK(steps_in("PGM\n LBL A # start\n 1..4\n *") == "LBL A; 0.25; ×");
    CHECK(listing_in("EQN\nA + B\nEQNEND").equations == std::vector<std::string>{"A+B"});
    const std::string written = d32_after(
        "NAME: mine\n# Of π\nPGM\n# Twice\nLBL A # start\nRTN # " + repeated("long ", 50), "");
    CHECK(written.starts_with("NAME: mine\n# Of PI\n# STACK\n"));
    CHECK(has(written, "PGM\n  # Twice\n  LBL A # start\n  RTN # long"));
}

TEST_CASE("a DM32's equations keep their values") {
    CHECK(value_of_words("%CHG( 2 _ 3 )") == "50");
    CHECK(value_of_words("x!( 5 )") == "120");
    CHECK(value_of_words("1.1.2") == "1.5");
    CHECK(value_of_words("XROOT( 3 _ -8 )") == "-2");
    CHECK(value_of_words("Cn,r( 5 2 )") == "10");
    CHECK(value_of_words("- A ^ 2") == "9");
    CHECK(value_of_words("-3 ^ 2") == "9");
    CHECK(value_of_words("- ( A + 1 ) ^ 2") == "16");
    CHECK(value_of_words("1 - A ^ 2") == "-8");
    CHECK(value_of_words("A \\mul; A\\\n + 1\\exp;\\neg;1") == "9.1");
}

TEST_CASE("equations and messages are written in a DM32's tokens") {
    CHECK(words_for("NO ROOT") == "N O _ R O O T");
    CHECK(words_for("A!") == "x!( A )");
    CHECK(words_for("(i)+.5") == "\\blpar;i\\brpar; + 0.5");
    CHECK(words_for("A×-B^-2-1") == "A \\mul; - B ^ -2 - 1");
    CHECK(words_for("XROOT(3 -8)") == "XROOT( 3 _ -8 )");
    CHECK(words_for("XROOT(3 -A+1)") == "XROOT( 3 _ ( - A ) + 1 )");
    CHECK(words_for("⁻3^2") == "-3 ^ 2");
    CHECK(words_for("-A^2") == "0 - A ^ 2");
    CHECK(words_for("x̂(σx)") == "\\xhat;( \\sig;x )");
    CHECK(words_for(repeated("A×", 19) + "A") ==
          repeated("A \\mul; ", 14) + "A\\\n \\mul; " + repeated("A \\mul; ", 4) + "A");
}

TEST_CASE("what a DM32 would refuse is not written, and what the file cannot hold is named") {
    for (const char* equation : {"WHY?", "%(A B)", "DONE!", "A#B"}) {
        CHECK(words_for(equation) == "refused");
    }
    CHECK(
        has(diagnostics_text(d32_of_equation("WHY?").diagnostics), "01: a DM32 does not have `?`"));
    Calculator calculator = calculator_with("LBL A\nINPUT B");
    play(calculator, "1 Σ+ HEX XEQ A");
    const std::string losses = diagnostics_text(write_dm32_state(calculator).diagnostics);
    for (const char* lost : {"statistics sums", "the base", "the prompt"}) CHECK(has(losses, lost));
}

TEST_CASE("the files that hp32 1.0 wrote still open") {
    CHECK(steps_in("PGM\n  EQN: LANDED\n  EQN: NO ROOT\n  EQN: A !\n  EQN: (i) + .5\n  \\x3C3;x\n"
                   "  EQN: Cn,r( A B )\n  EQN: XROOT(3 -8)\nPGMEND") ==
          "LANDED; NO ROOT; A!; (i)+0.5; σx; Cn,r(A B); XROOT(3 -8)");
}

TEST_CASE("all 27 escapes are read") {
    CHECK(unescape(
              R"(\mul;\div;\pi;\sqr;\powx;\sqrt;\down;\up;\rarr;\le;\ge;\neq;\theta;\Sig;\integ;)"
              R"(\blpar;\brpar;\sig;\xbar;\ybar;\deg;\xhat;\yhat;\exp;\neg;\dots;\block;)") ==
          "×÷π²ˣ√↓↑→≤≥≠θΣ∫()σx̄ȳ°x̂ŷE-…■");
}

TEST_CASE("a wrong or cut-short .d32 file gets a clear error") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"R28: 1", "1 : cannot read `R28: 1`: a .d32 file has no such register"},
        {"RA: 1,5", "it needs a number"},
        {"MFMT: FIX 12", "`MFMT:` takes ALL, or"},
        {"M/C: 1", "2 to 4095"},
        {"F12", "the flags are 0 to 11"},
        {"PGM\nLBL A\nLBL A", "3 A01: duplicate label"},
        {"PGM\nLBL A\nPGMEND\nRTN", "`RTN` stands outside PGM"},
        {"PGM\nEQN: A +\\", "cut short in an equation"},
        {"LBL A\nRTN", "not a DM32 state file"}};
    for (const auto& [file, error] : cases) {
        const ReadDm32State read = read_dm32_state(file);
        CHECK_FALSE(read.calculator);
        CHECK_MESSAGE(has(diagnostics_text(read.diagnostics), error),
                      diagnostics_text(read.diagnostics));
    }
    for (std::size_t size = full_d32.find('\n'); size + 1 < full_d32.size(); ++size) {
        const Loaded loaded = load_listing(full_d32.substr(0, size));
        CHECK_MESSAGE((!loaded.listing || has(diagnostics_text(loaded.diagnostics), "cut short")),
                      size);
        if (size > full_d32.find("RANDSEED")) CHECK_FALSE(loaded.listing);
    }
}

TEST_CASE("a DM32 accepts random programs and memories, and they load back equal") {
    Random random{4};
    int written = 0;
    for (int round = 0; round < 150; ++round) {
        Listing listing;
        listing.lines = random_program(random, model_32sii);
        listing.lines.push_back({.op = op("equation"), .equation = random_equation(random)});
        listing.equations = {random_equation(random)};
        listing.saved = random_saved_state(random);
        const D32File file = print_d32(listing);
        CHECK(file.text.empty() == has_error(file.diagnostics));
        if (file.text.empty()) continue;
        ++written;
        CAPTURE(file.text);
        CHECK(dm32_objection(file.text) == "");
        const Listing again = listing_in(file.text);
        CHECK(again.saved == listing.saved);
        const std::size_t same = listing.lines.size() - (file.diagnostics.empty() ? 0 : 1);
        CHECK(std::ranges::equal(std::span{again.lines}.first(same),
                                 std::span{listing.lines}.first(same)));
        if (file.diagnostics.empty()) CHECK(again.equations == listing.equations);
    }
    CHECK(written > 100);
}

TEST_CASE("a DM32 accepts every shipped program") {
    for (const auto& entry : std::filesystem::directory_iterator{HP32_SOURCE_DIR "/programs"}) {
        if (entry.path().extension() != ".hp32") continue;
        const Listing listing = listing_in(project_file(entry.path()));
        const std::string file = print_d32(listing).text;
        CHECK(dm32_objection(file) == "");
        CHECK(steps_in(file) == steps_text(listing.lines));
    }
}

TEST_CASE("every file that a DM32 saved is written back as it was" *
          doctest::skip(!std::filesystem::exists(d32_samples))) {
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator{d32_samples}) {
        if (entry.path().extension() != ".d32") continue;
        ++files;
        std::string file = project_file(entry.path());
        if (!file.ends_with('\n')) file += '\n';
        CHECK(d32_after(file, "") == file);
        const Listing listing = listing_in(file);
        CHECK(print_d32(listing, file).text == file);
        const std::string afresh = print_d32(listing).text;
        CHECK(dm32_objection(afresh) == "");
        CHECK(listing_in(afresh).lines == listing.lines);
        CHECK(listing_in(afresh).equations == listing.equations);
    }
    CHECK(files >= 12);
}

}  // namespace
}  // namespace hp32::test
