#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "keypad/terminal/desk.h"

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
    /// A name that was keyed where an equation could begin, until the word after it is known.
    struct Opening {
        std::string word;
        Desk::Bookmark before;
    };

    [[nodiscard]] bool acts_at_once(char character) const;
    [[nodiscard]] bool is_equation_text(bool is_known) const;
    bool grow_acted_word(char character);
    void start_word(char character);
    std::optional<std::string> finish_name();
    std::optional<std::string> key_name();
    bool reopen_as_text(const Opening& opening);
    void add_to_name(char character);
    [[nodiscard]] bool is_in_brackets() const;
    [[nodiscard]] bool is_half_of_spelling() const;
    [[nodiscard]] std::optional<std::string> own_word(const std::string& word) const;
    void end_word();
    void type_text(std::string_view text);
    void key_word(std::string_view word);

    Desk& desk_;
    std::vector<std::string> own_words_;
    std::string word_;
    bool has_acted_ = false;
    /// No space or Enter came before the word, so it cannot be part of a longer one.
    bool is_glued_ = false;
    /// The desk before the word began to act.
    std::optional<Desk::Bookmark> start_;

    std::optional<Opening> opening_;
};

}  // namespace hp32
