#pragma once

#include "emulator/memory/dm32_state.h"

namespace hp32 {

/// A calculator's whole memory as text: hp32's own memory file, or a DM32's state file, which is
/// written back in its own format.
class StoredMemory {
  public:
    explicit StoredMemory(bool is_d32 = false)
        : d32_original_{is_d32 ? std::optional<std::string>{""} : std::nullopt} {}

    /// There is no calculator exactly when there is an error among the diagnostics.
    ReadDm32State read(std::string_view text);
    /// With an error among the diagnostics, the text must not be stored.
    [[nodiscard]] D32File write(const Calculator& calculator) const;

    [[nodiscard]] bool is_d32() const { return d32_original_.has_value(); }

  private:
    /// The text as it was read, which has what a calculator cannot hold.
    std::optional<std::string> d32_original_;
};

}  // namespace hp32
