#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "emulator/machine/program.h"

namespace hp32 {

/// The pending returns, oldest first.
struct ReturnStack {
    /// Stands in for an address where the return goes to SOLVE or ∫.
    static constexpr Address to_search = std::numeric_limits<Address>::max();

    std::array<Address, model_expanded.return_levels> addresses{};
    int depth = 0;

    void push(Address address) { addresses[depth++] = address; }
    [[nodiscard]] std::span<const Address> pending() const {
        return {addresses.data(), static_cast<std::size_t>(depth)};
    }
};

}  // namespace hp32
