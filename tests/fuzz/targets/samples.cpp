#include "tests/fuzz/targets/samples.h"

#include <algorithm>
#include <array>

#include "emulator/calculator/script/key_names.h"
#include "emulator/controller/shipped_programs.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/loader.h"
#include "emulator/text/text.h"

namespace hp32::fuzz {

namespace {

constexpr std::string_view with_equations = R"(; model: 32sii
; example: XEQ A 2 R/S => X=1.4142
A01 LBL A  ; solves, then integrates
A02 FN= F
A03 SOLVE X
A04 VIEW X
A05 FN= G
A06 0
A07 1.5
A08 ∫FN d X
A09 SF 10
A10 EQN: "ALL DONE, NO MORE"
A11 PSE
A12 CF 10
A13 RTN
F01 LBL F
F02 INPUT A
F03 EQN: X^2=A
F04 RTN
G01 LBL G
G02 SF 11
G03 EQN: SIN(X)×B
G04 RTN

EQUATION LIST
EQN: Y=SQRT(X)-2÷(i)
EQN: A×X^2+B
)";

constexpr std::string_view with_loops = R"(; model: 32s
A01 LBL A
A02 1.02601
A03 STO i
B01 LBL B
B02 RANDOM
B03 STO+(i)
B04 Σ+
B05 VIEW(i)
B06 PSE
B07 ISG i
B08 GTO B
B09 FN= F
B10 SOLVE X
B11 STOP
B12 XEQ A
F01 LBL F
F02 RCL X
F03 eˣ
F04 RCL- A
F05 RTN
)";

Listing loaded_sample(std::string_view text) { return load_listing(text).listing.value(); }

Listing every_instruction() {
    Listing listing;
    for (const Op function : all_ops()) {
        const OperandKind kind = spec(function).operand;
        if (!has_name(function) || !model_has(model_32sii, function)) continue;
        listing.lines.push_back({function, kind == OperandKind::none ? Operand{0} : Operand{1}});
    }
    return listing;
}

std::vector<std::string> vocabulary() {
    std::vector<std::string> words = key_names(Family::hp32sii);
    for (const Op function : all_ops()) words.emplace_back(spec(function).name);
    for (const std::string_view word : words_of(
             "0 1 -1 7 12 27 28 33 34 99 255 256 4095 65535 4294967295 18446744073709551615 "
             "9.99999999999E499 1E-499 -1E499 1E500 0.5 999999999999 1.2.3 0.99901 34359738367 "
             "nan inf yes no none search (i) i A01 A.00 Z,99 ( ) = ^ ! ; ;= \" \\ EQ[ ] EQN: "
             "SQRT( SQ( XROOT( Cn,r( %CHG( CK=1234 <pre> <br> <tr> <td> <sup> &amp; \u00A0 \u0304 "
             "\u202E 漢 \x1B[2J \r")) {
        words.emplace_back(word);
    }
    return words;
}

/// The stretch around `at` that holds none of `separators`.
std::pair<std::size_t, std::size_t> stretch_at(const std::string& text, std::size_t at,
                                               const char* separators) {
    const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
    const std::size_t first = end == 0 ? 0 : text.find_last_of(separators, end - 1) + 1;
    return {first, end - first};
}

void mutate_once(std::string& bytes, std::minstd_rand& random) {
    static const std::vector<std::string> words = vocabulary();
    const std::string& word = words[random() % words.size()];
    const std::size_t at = random() % (bytes.size() + 1);
    const auto [word_start, word_size] = stretch_at(bytes, at, " \n");
    const auto [row_start, row_size] = stretch_at(bytes, random() % (bytes.size() + 1), "\n");
    switch (random() % 8) {
        case 0: bytes.replace(at, 1, 1, static_cast<char>(random())); break;
        case 1: bytes.erase(at, 1 + random() % 8); break;
        case 2: bytes.insert(at, word); break;
        case 3: bytes.insert(word_start, word + ' '); break;
        case 4: bytes.erase(row_start, row_size); break;
        case 5: bytes.insert(word_start, bytes.substr(row_start, row_size + 1)); break;
        default: bytes.replace(word_start, word_size, word);
    }
}

}  // namespace

const std::vector<Listing>& sample_listings() {
    static const std::vector<Listing> samples = [] {
        std::vector<Listing> listings{loaded_sample(with_equations), loaded_sample(with_loops),
                                      every_instruction()};
        for (const ShippedFile& program : shipped_programs()) {
            listings.push_back(loaded_sample(program.text));
        }
        return listings;
    }();
    return samples;
}

const Calculator& sample_calculator(std::size_t choice) {
    static const auto samples = std::to_array<Calculator>({
        {loaded_sample(with_equations), model_32sii},
        {loaded_sample(with_equations), model_expanded},
        {loaded_sample(with_loops), model_32s},
        {loaded_sample(with_loops), model_32sii},
        {loaded_sample(shipped_file("hanoi.hp32").value()), model_32s},
        {loaded_sample(shipped_file("hanoi-iterative.hp32").value()), model_expanded},
        {every_instruction(), model_32sii},
        Calculator{model_32s},
        Calculator{model_32sii},
        Calculator{model_expanded},
    });
    return samples[choice % samples.size()];
}

void mutate(std::string& bytes, std::minstd_rand& random) {
    for (auto changes = 1 + random() % 3; changes > 0; --changes) mutate_once(bytes, random);
}

}  // namespace hp32::fuzz
