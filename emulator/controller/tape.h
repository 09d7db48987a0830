#pragma once

#include <memory>
#include <string>
#include <vector>

#include "emulator/calculator/state.h"

namespace hp32 {

/// One thing that was keyed or shown. Most are never looked at, so the words are left to the view.
struct TapeEntry {
    enum class Kind : std::uint8_t {
        input,
        /// The value that went to the prompt for `variable`.
        answer,
        instruction,
        result,
        /// A VIEW, a message or a notice, in `text`.
        shown,
    };

    Kind kind = Kind::shown;
    Number value{};
    Modes modes{};
    Op op{};
    Operand operand{};
    Register variable = no_register;
    std::string text{};
};

/// The latest few hundred entries. Copies share them, so a copy costs nothing.
class Tape {
  public:
    void add(TapeEntry entry) {
        latest_ = std::make_shared<const Link>(Link{std::move(entry), std::move(latest_)});
        if (++length_ < 4 * kept_length) return;
        Tape shorter;
        for (TapeEntry& kept : entries()) shorter.add(std::move(kept));
        *this = std::move(shorter);
    }

    /// Oldest first.
    [[nodiscard]] std::vector<TapeEntry> entries() const {
        std::vector<TapeEntry> found(std::min(length_, kept_length));
        const Link* link = latest_.get();
        for (auto place = found.rbegin(); place != found.rend(); ++place) {
            *place = link->entry;
            link = link->earlier.get();
        }
        return found;
    }

  private:
    struct Link {
        TapeEntry entry;
        std::shared_ptr<const Link> earlier;
    };
    static constexpr std::size_t kept_length = 200;

    std::shared_ptr<const Link> latest_;
    std::size_t length_ = 0;
};

}  // namespace hp32
