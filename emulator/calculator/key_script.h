#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "emulator/calculator/script/word_reader.h"

namespace hp32 {

inline constexpr Steps no_step_limit = std::numeric_limits<Steps>::max();
/// The longest script that front ends accept.
inline constexpr std::size_t max_script_bytes = std::size_t{4} << 20;

/// Why a script was not played to its end.
struct ScriptFault {
    enum class Kind : std::uint8_t { bad_word, step_limit, unanswered, unused_value };

    Kind kind = Kind::bad_word;
    /// The row of the script, from 1.
    std::size_t row = 0;
    /// Holds no control characters.
    std::string message{};
    /// A model on which the word would be a key.
    const Model* model = nullptr;
};

/// A whole script, read a word at a time.
class Script {
  public:
    explicit Script(std::string_view text);

    /// The next word that is no space, or nothing at the end. Plain text that the script leaves
    /// unfinished gives a last word if it would be refused.
    std::optional<Word> next(WordReader& reader, Calculator& calculator);

    /// These are about the word that `next` gave last.
    [[nodiscard]] std::size_t row() const { return row_; }
    [[nodiscard]] ScriptFault fault(const Refusal& refusal) const;
    [[nodiscard]] std::string caution(const Word& word) const;

    /// What has not been read.
    [[nodiscard]] std::string_view rest() const { return std::string_view{text_}.substr(end_); }

  private:
    [[nodiscard]] std::string_view last_word() const {
        return std::string_view{text_}.substr(start_, end_ - start_);
    }

    std::string text_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    std::size_t row_ = 1;
    bool began_equation_ = false;
};

struct PlayOptions {
    /// The count of `Machine::steps` at which a run is interrupted and the script given up.
    Steps step_limit = no_step_limit;
    /// Told each VIEW, PSE, STOP and message.
    std::function<void(const Shown&)> on_shown{};
    /// Told the address of each executed line, just after it. Runs then go a line at a time.
    std::function<void(Address)> on_line{};
    /// Told what a person should know beside the display, such as that a digit was dropped or a
    /// root is a pole, with the row of the script that brought it about.
    std::function<void(std::size_t, const std::string&)> on_notice{};
};

/// Runs at most `budget` lines of a run. Gives false, having stopped it, if it has reached `limit`.
bool advance_within(Calculator& calculator, Steps budget, Steps limit);

/// Lets a run go on to its next halt, without waiting at a PSE.
std::optional<ScriptFault> run_to_halt(Calculator& calculator, const PlayOptions& options,
                                       std::size_t row = 0);

/// Keys each word, letting any run that it starts go on to its halt. If a word cannot be keyed, the
/// calculator is left as it was before the first.
std::optional<ScriptFault> play_script(Calculator& calculator, std::string_view script,
                                       const PlayOptions& options = {});

/// What to tell a person beside the display about something shown; usually nothing.
std::string notice_of(const Shown& shown);

}  // namespace hp32
