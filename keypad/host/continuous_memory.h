#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "emulator/controller/stored_memory.h"
#include "keypad/host/files.h"

namespace hp32 {

/// `hp32/memory` in the XDG state folder, which is made if need be. Throws `Failure`.
std::filesystem::path default_memory_path();

/// A memory file or a DM32's state file. Only the process that has locked it may save, so none can
/// undo another's work.
class ContinuousMemory {
  public:
    explicit ContinuousMemory(std::filesystem::path path);
    ContinuousMemory(const ContinuousMemory&) = delete;
    ContinuousMemory& operator=(const ContinuousMemory&) = delete;
    /// Says on standard error what a .d32 file had no place for at the last save.
    ~ContinuousMemory();

    /// False if another process still has the file after `patience`. Throws `Failure`.
    bool lock(std::chrono::milliseconds patience);

    /// Nothing if there is no file yet. Throws `Failure` for one that cannot be read whole.
    std::optional<Calculator> load();

    /// Requires the lock. Writes only if the calculator or the file has changed. Throws `Failure`.
    void save(const Calculator& calculator);

    /// The last resort when `save` fails: writes to the temporary folder and says how that went.
    static std::string rescue(const Calculator& calculator);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    // These hold after `load`.

    [[nodiscard]] bool is_d32() const { return stored_.is_d32(); }
    /// What there was to say about the file, ready to print.
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

  private:
    [[nodiscard]] std::string lock_path() const;
    [[nodiscard]] std::optional<std::string> text_on_disk() const;

    std::filesystem::path path_;
    Descriptor lock_;
    StoredMemory stored_;
    /// What was last read or written, and what that would be if it were written afresh.
    std::string on_disk_;
    std::string saved_;
    std::vector<std::string> notices_;
    std::vector<Diagnostic> unsaved_;
};

}  // namespace hp32
