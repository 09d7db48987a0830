#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/calculator.h"
#include "keypad/host/files.h"

namespace hp32 {

/// `hp32/memory` in the XDG state folder, which is made if need be. Throws `Failure`.
std::filesystem::path default_memory_path();

/// A memory file or a DM32's state file. Only the process that has locked it may save, so none can
/// undo another's work.
class ContinuousMemory {
  public:
    explicit ContinuousMemory(std::filesystem::path path) : path_{std::move(path)} {}
    ContinuousMemory(const ContinuousMemory&) = delete;
    ContinuousMemory& operator=(const ContinuousMemory&) = delete;
    /// Says on standard error what a .d32 file had no place for at the last save.
    ~ContinuousMemory();

    /// False if another process still has the file after `patience`. Throws `Failure`.
    bool lock(std::chrono::milliseconds patience);

    /// Nothing if there is no file yet. Throws `Failure` for one that cannot be read whole.
    std::optional<Calculator> load();

    /// Requires the lock. Writes only if something has changed. Throws `Failure`.
    void save(const Calculator& calculator);

    /// The last resort when `save` fails: writes to the temporary folder and says how that went.
    static std::string rescue(const Calculator& calculator);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    // These hold after `load`.

    [[nodiscard]] bool is_d32() const { return d32_original_.has_value(); }
    /// What there was to say about the file, ready to print.
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

  private:
    [[nodiscard]] std::string lock_path() const;
    Calculator load_d32();
    std::string text_of(const Calculator& calculator);

    std::filesystem::path path_;
    Descriptor lock_;
    /// The text that needs no saving.
    std::string saved_;
    /// For a .d32 file, its text as it was loaded, which has what a calculator cannot hold.
    std::optional<std::string> d32_original_;
    std::vector<std::string> notices_;
    std::vector<Diagnostic> unsaved_;
};

}  // namespace hp32
