#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/calculator.h"

// What one whole word of a key script means. word_reader.h decides where words end.

namespace hp32 {

/// One way to read plain text that has several.
struct Interpretation {
    std::string meaning;
    /// Exactly the calculator's text.
    std::string equation;
};

/// Why a word cannot be keyed now.
struct Refusal {
    std::string reason;
    /// A model on which it could be.
    const Model* model = nullptr;
    /// For plain text that is not guessed at: what it may mean.
    std::vector<Interpretation> interpretations{};
    /// No key has this name, on any model.
    bool is_unknown = false;
};

struct Word {
    enum class Kind : std::uint8_t {
        space,
        /// A function, a menu item or an operand.
        keys,
        number,
        /// `[STO]`: a physical key, whatever it means at the time.
        physical,
        /// Plain text for the equation that is being typed.
        text,
        /// A whole equation in the calculator's own text, or the end of the plain text.
        equation,
        text_end,
    };

    Kind kind = Kind::keys;
    std::vector<Command> commands{};
    Key key{};
    std::string equation{};
    std::optional<Refusal> refusal{};
    /// Set if the calculator will ignore some of its keys: why, and what that leaves.
    std::string caution{};
    /// How many bytes of the script it takes up.
    std::size_t length = 0;

    [[nodiscard]] bool is_unknown() const { return refusal && refusal->is_unknown; }
};

inline Word refused(Refusal refusal) { return {.refusal = std::move(refusal)}; }

/// Refuses `what`, naming a model that has it.
Word lacked_by(const Model& model, std::string_view what, const Model* other = &model_32sii);

/// An equation's numbers are decimal in any base.
Base keying_base(const State& state);

/// A function, a number, a menu or an item of the open one.
Word meaning_of_word(std::string_view word, const State& state);

/// The word after an instruction that is waiting for its letter, digits or line number.
Word meaning_of_operand(std::string_view word, const OperandEntry& entry, const Model& model);

/// A value for a prompt or the stack. A long decimal is rounded to 12 digits, and any other value
/// that the keys would cut short is refused.
Word meaning_of_value(std::string_view text, const State& state);

}  // namespace hp32
