#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/calculator/script/key_words.h"

namespace hp32 {

/// Whether more text may follow, as it may while a person types.
enum class TextEnd : std::uint8_t { open, closed };

/// The one reader of key scripts, pastes and typed text.
///
/// A name ends at white space. Numbers, + - * / and operands end where they can go no further, so
/// `2-3*` is four words. No word is given while more text could change it, and so text means the
/// same however it is cut into pieces.
class WordReader {
  public:
    /// The first word of `text`, which is plain text and not empty. Nothing if that depends on
    /// what comes next.
    [[nodiscard]] std::optional<Word> read(std::string_view text, TextEnd end,
                                           const State& state) const;

    /// Keys a word, unless it is refused. It must be told of every word, spaces included.
    void key_in(Calculator& calculator, const Word& word);

    /// A number that came now would be a new one.
    [[nodiscard]] bool is_after_number() const { return is_after_number_; }

  private:
    [[nodiscard]] std::optional<Word> read_keys(std::string_view text, TextEnd end,
                                                const State& state) const;
    /// Refuses a word that only looks like part of the one before it.
    void check_joint(Word& word, std::string_view text) const;
    [[nodiscard]] std::string caution_for(const Word& number, const State& state) const;

    bool is_after_number_ = false;
    /// No space has come since the last word.
    bool is_joined_ = false;
    /// The instruction whose letter that word was.
    std::optional<Op> lettered_;
};

/// `cannot key 'SQTR': no such key; did you mean SQRT?`. It holds no control characters.
std::string refusal_text(std::string_view word, const Refusal& refusal);

}  // namespace hp32
