#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace hp32::fuzz {

// Each takes any bytes, and throws if the code under test breaks a promise.

/// Loads, checks, prints and runs a listing, a page or HTML.
void try_listing(std::string_view bytes);
/// The same for a .d32 file, which is also used as memory and written back.
void try_d32(std::string_view bytes);
/// The same for an Emu42 file.
void try_raw(std::string_view bytes);
void try_script(std::string_view bytes);
/// Parses an equation, then types, evaluates, solves and integrates it.
void try_equation(std::string_view bytes);
/// Reads a memory file, then runs and presses keys on what it accepts.
void try_memory(std::string_view bytes);
/// The first byte chooses a model and a program, and the rest are key presses.
void try_keys(std::string_view bytes);
/// The first byte chooses a model and a program, and the rest are a terminal's events.
void try_app(std::string_view bytes);

// Sound inputs to start from, made from the project's own programs.

std::vector<std::string> listing_seeds();
std::vector<std::string> d32_seeds();
std::vector<std::string> raw_seeds();
std::vector<std::string> script_seeds();
std::vector<std::string> equation_seeds();
std::vector<std::string> memory_seeds();
std::vector<std::string> keys_seeds();
std::vector<std::string> app_seeds();

struct Target {
    std::string_view name;
    void (*run)(std::string_view bytes);
    std::vector<std::string> (*seeds)();
};

inline constexpr auto targets = std::to_array<Target>({
    {"listing", try_listing, listing_seeds},
    {"d32", try_d32, d32_seeds},
    {"raw", try_raw, raw_seeds},
    {"script", try_script, script_seeds},
    {"equation", try_equation, equation_seeds},
    {"memory", try_memory, memory_seeds},
    {"keys", try_keys, keys_seeds},
    {"app", try_app, app_seeds},
});

}  // namespace hp32::fuzz
