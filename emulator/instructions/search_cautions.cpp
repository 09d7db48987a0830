#include "emulator/instructions/search_cautions.h"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>

namespace hp32 {

namespace {

template <class Kind>
using CautionText = std::pair<Kind, std::string_view>;

constexpr auto verdict_sentences = std::to_array<CautionText<numerical::Verdict>>({
    {numerical::Verdict::pole,
     "SOLVE gave a pole, not a root: the function changes sign through infinity."},
    {numerical::Verdict::jump,
     "SOLVE gave a jump, not a root: the function changes sign without being 0."},
    {numerical::Verdict::flat,
     "SOLVE's answer may be an underflow, not a root: the function comes out as 0 over a whole "
     "stretch."},
});

constexpr auto flaw_sentences = std::to_array<CautionText<Integrator::Flaw>>({
    {Integrator::Flaw::level,
     "The function had the same value, or nearly, at every sample of the integral. If it has a "
     "very narrow peak, that was missed: bring the limits nearer to it."},
    {Integrator::Flaw::unsettled,
     "The integral did not settle to the accuracy of the display. Y holds its uncertainty."},
    {Integrator::Flaw::clamped,
     "The function overflowed between the limits, so the number shown is not its integral."},
    {Integrator::Flaw::diverges,
     "The integral does not converge, so the number shown is not its value."},
});

template <class Kind>
std::uint8_t bit_for(Kind kind) {
    return static_cast<std::uint8_t>(1U << (static_cast<unsigned>(kind) % 8));
}

}  // namespace

void add_caution(Cautions& cautions, numerical::Verdict verdict, Status avoided) {
    cautions.verdicts |= bit_for(verdict);
    if (cautions.avoided == Status::ok) cautions.avoided = avoided;
}

void add_caution(Cautions& cautions, Integrator::Flaw flaw) { cautions.flaws |= bit_for(flaw); }

std::vector<std::string> sentences_of(Cautions cautions) {
    std::vector<std::string> sentences;
    const auto add = [&](std::uint8_t bits, const auto& table) {
        for (const auto& [kind, sentence] : table) {
            if ((bits & bit_for(kind)) != 0) sentences.emplace_back(sentence);
        }
    };
    add(cautions.verdicts, verdict_sentences);
    add(cautions.flaws, flaw_sentences);
    if (cautions.avoided != Status::ok) {
        sentences.push_back(
            fmt::format("SOLVE met {} on its way and stepped back. A real calculator may stop with "
                        "that error from the same guesses.",
                        message_of(cautions.avoided)));
    }
    return sentences;
}

}  // namespace hp32
