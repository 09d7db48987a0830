#include <fmt/format.h>

#include <functional>

#include "emulator/calculator/key_script.h"
#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/memory/memory_file.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/samples.h"
#include "tests/fuzz/targets/targets.h"

namespace hp32::fuzz {

namespace {

/// Between them they stop in every mode, and in the middle of SOLVE and ∫.
constexpr auto sample_scripts = std::to_array<std::string_view>({
    "XEQ A 2 R/S R/S 3 R/S",
    "XEQ A",
    "1 ENTER 2 FN= G ∫FN X",
    "EQN SST SOLVE X 1 R/S",
    "EQ[X^3-2*X=5] ENTER 2 R/S 0 ENTER 1 EQN ∫FN X",
    "PRGM LBL Z 1.5E-7 STO+ (i) x<y? GTO Z EQ[HELLO] ENTER SHOW BST <-",
    "1.3.4 ENTER 16 /c FDISP SF 8 SF 9 RND STO A VIEW A",
    "255 HEX BIN +/- OCT 7 * DEC SCI 11 RADIX, SHOW",
    "1 ENTER 2 Σ+ 3 ENTER 5 Σ+ x̂ 1 CMPLX× 1E499 x² SINH MEM",
});

/// Most bytes are one key. The rest stand for all the presses that a function takes.
void press_byte(Calculator& calculator, char byte) {
    constexpr std::size_t single_keys = 3 * key_count;
    static const auto functions = all_ops();
    const auto code = static_cast<unsigned char>(byte);
    if (code < single_keys) {
        calculator.press(static_cast<Key>(code % key_count));
    } else {
        const Op function = functions[(code - single_keys) % functions.size()];
        for (const Keystroke& stroke : keystrokes_for(function, calculator.model().family)) {
            calculator.press(stroke.key);
        }
    }
    run_briefly(calculator);
    require_display_fits(calculator);
}

std::string random_bytes(std::size_t seed, std::size_t count) {
    std::minstd_rand random{seed};
    std::string bytes;
    while (bytes.size() < count) bytes += static_cast<char>(random() >> 8);
    return bytes;
}

/// Memory holds all but scrolling, so the same keys do the same with or without a restart.
void require_goes_on_alike(State state, std::string_view keys) {
    state.scroll = 0;
    state.scroll_keys = true;
    Calculator kept{std::move(state)};
    kept.settle();
    Calculator restarted = read_state(write_state(kept)).calculator.value();
    for (const char byte : keys) {
        press_byte(kept, byte);
        press_byte(restarted, byte);
    }
    const std::string expected = write_state(kept);
    const std::string actual = write_state(restarted);
    require(actual == expected, "a restart changes nothing", expected + actual);
}

void require_tokens_cover(const std::string& equation) {
    std::string joined;
    for (const Token& token : tokenize(equation)) joined += token.text;
    require(joined == equation, "the tokens cover an equation", joined);
    require(parse_equation(equation).fault.value_or(0) <= equation.size(),
            "a fault lies within its equation");
}

}  // namespace

void try_script(std::string_view bytes) {
    Calculator calculator = sample_calculator(bytes.size());
    play_briefly(calculator, bytes);
    require_memory_survives(calculator);
}

void try_equation(std::string_view bytes) {
    require_tokens_cover(std::string{bytes});
    require_tokens_cover(normalize_equation(bytes));
    Calculator calculator{bytes.size() % 2 == 0 ? model_32sii : model_expanded};
    const bool is_program_line = bytes.size() % 3 == 0;
    play_briefly(calculator, is_program_line ? "2 STO X PRGM LBL F" : "2 STO X");
    calculator.type_equation(bytes);
    require_display_fits(calculator);
    play_briefly(calculator, is_program_line ? "ENTER PRGM XEQ F FN= F SOLVE X SF 10 XEQ F"
                                             : "ENTER ENTER R/S 3 R/S C EQN SOLVE X R/S");
    require_memory_survives(calculator);
    play_briefly(calculator,
                 is_program_line ? "C CF 10 0 ENTER 1 ∫FN X" : "C C 0 ENTER 1 EQN ∫FN X R/S");
}

void try_memory(std::string_view bytes) {
    ReadState read = read_state(bytes);
    require_printable(read.fault.message);
    require(read.calculator.has_value() == read.fault.message.empty(), "a refusal has a reason");
    if (!read.calculator) return;
    require_display_fits(*read.calculator);
    Calculator resumed = *read.calculator;
    play_briefly(resumed, "R/S R/S SST");
    require_memory_survives(resumed);
    for (const char byte : random_bytes(bytes.size(), 12)) press_byte(*read.calculator, byte);
    require_memory_survives(*read.calculator);
}

void try_keys(std::string_view bytes) {
    if (bytes.empty()) return;
    Calculator calculator = sample_calculator(static_cast<unsigned char>(bytes[0]));
    for (const char byte : bytes.substr(1)) press_byte(calculator, byte);
    require_memory_survives(calculator);
    require_goes_on_alike(calculator.state(), bytes.substr(0, 16));
}

std::vector<std::string> script_seeds() { return {sample_scripts.begin(), sample_scripts.end()}; }

std::vector<std::string> equation_seeds() {
    return {"X^2-2",         "p*v = n*r*t",        "Y=-X^-2÷(1+SQRT(X))!", "XROOT(3 X)+Cn,r(5 2)",
            "%CHG(X -1E-9)", "SIN(π×X)=RANDOM×Σx", "(i)=i×EXP(-SQ(X))",    "TOO LOW, TRY AGAIN"};
}

std::vector<std::string> memory_seeds() {
    std::vector<std::string> seeds;
    for (const std::string_view script : sample_scripts) {
        for (const std::size_t choice : {0, 2}) {
            Calculator calculator = sample_calculator(choice);
            play_briefly(calculator, script);
            seeds.push_back(write_state(calculator));
        }
    }
    return seeds;
}

std::vector<std::string> keys_seeds() {
    std::vector<std::string> seeds;
    for (std::size_t seed = 1; seed <= 100; ++seed) seeds.push_back(random_bytes(seed << 16, 100));
    return seeds;
}

}  // namespace hp32::fuzz
