#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/script/key_words.h"

namespace hp32 {

inline constexpr Steps no_step_limit = std::numeric_limits<Steps>::max();

/// The longest script that front ends accept.
inline constexpr std::size_t max_script_bytes = std::size_t{4} << 20;

struct ScriptWord {
    std::string text;
    /// The row of the script, from 1.
    std::size_t row = 1;
};

/// Splits a script at white space. `EQ[…]` stays whole, and so does a spelling such as `Roll dn`.
std::vector<ScriptWord> split_script(std::string_view script);

/// Why a script was not played to its end.
struct ScriptFault {
    enum class Kind : std::uint8_t { bad_word, step_limit, unanswered };

    Kind kind = Kind::bad_word;
    std::size_t row = 0;
    /// Holds no control characters.
    std::string message{};
    /// The word would be a key on an HP-32SII.
    bool needs_32sii = false;
};

/// The first word that is no key in any state. Prose fails this, so it can be refused whole.
std::optional<ScriptFault> check_script(const std::vector<ScriptWord>& words);

struct PlayOptions {
    /// The count of `Machine::steps` at which a run is interrupted and the script given up.
    Steps step_limit = no_step_limit;
    /// Told each VIEW, PSE, STOP and message.
    std::function<void(const Shown&)> on_shown{};
    /// Told the address of each executed line, just after it. Runs then go a line at a time.
    std::function<void(Address)> on_line{};
    /// Told the row of each word whose keys are not all taken, and why.
    std::function<void(std::size_t, const std::string&)> on_caution{};
};

/// Lets a run go on to its next halt, without waiting at a PSE.
std::optional<ScriptFault> run_to_halt(Calculator& calculator, const PlayOptions& options);

/// Keys each word, letting any run that it starts go on to its halt.
std::optional<ScriptFault> play_script(Calculator& calculator, std::string_view script,
                                       const PlayOptions& options = {});

}  // namespace hp32
