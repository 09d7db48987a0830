#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "keypad/screen/desk.h"

namespace hp32 {

/// Turns typed characters into the words of a key script.
///
/// A name waits for its space. Digits, + - * / and operands act at once; if they turn out to be the
/// start of a longer word, such as `1/x` or `-3`, they are taken back and that word is keyed.
class Typist {
  public:
    /// `own_words` are names that are not keys, such as `quit`.
    Typist(Desk& desk, std::vector<std::string> own_words)
        : desk_{desk}, own_words_{std::move(own_words)} {}

    /// These give one of `own_words` when it has been typed.
    std::optional<std::string> type(char character);
    std::optional<std::string> enter();
    void backspace();
    void escape();
    /// Extends the name as far as all its completions agree.
    void complete();
    /// Forgets the word, as another kind of input has come between.
    void reset();

    /// The name so far, which has not acted yet.
    [[nodiscard]] std::string_view pending() const {
        return has_acted_ ? std::string_view{} : word_;
    }
    /// The names that start with it, shortest first.
    [[nodiscard]] std::vector<std::string> completions() const;

  private:
    [[nodiscard]] bool acts_at_once(char character) const;
    [[nodiscard]] bool is_equation_text(bool is_known) const;
    bool grow_acted_word(char character);
    void start_word(char character);
    std::optional<std::string> finish_name();
    void key_word(std::string_view word);

    Desk& desk_;
    std::vector<std::string> own_words_;
    std::string word_;
    bool has_acted_ = false;
    /// No space or Enter came before the word, so it cannot be part of a longer one.
    bool is_glued_ = false;
    /// The desk before the word began to act.
    std::optional<Desk::Snapshot> start_;
    std::size_t start_mark_ = 0;
};

}  // namespace hp32
