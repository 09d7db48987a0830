#include "emulator/controller/stored_memory.h"

#include <fmt/format.h>

#include "emulator/listing/loader.h"
#include "emulator/memory/memory_file.h"

namespace hp32 {

ReadDm32State StoredMemory::read(std::string_view text) {
    if (!is_state_text(text) && (is_d32() || is_dm32_state(text))) {
        d32_original_ = text;
        return read_dm32_state(text);
    }
    d32_original_.reset();
    ReadState state = read_state(text);
    if (!state.calculator) return {std::nullopt, {state.fault}};
    return {std::move(state.calculator), {}};
}

D32File StoredMemory::write(const Calculator& calculator) const {
    D32File file = is_d32() ? write_dm32_state(calculator, *d32_original_)
                            : D32File{write_state(calculator), {}};
    if (file.text.size() > max_listing_bytes) {
        file.diagnostics.push_back(
            {.message = fmt::format("memory with its comments is over the limit of {} MiB",
                                    max_listing_bytes >> 20)});
    }
    if (has_error(file.diagnostics)) {
        std::erase_if(file.diagnostics,
                      [](const Diagnostic& each) { return each.severity != Severity::error; });
    }
    return file;
}

}  // namespace hp32
