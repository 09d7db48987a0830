#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "emulator/calculator/calculator.h"
#include "keypad/host/files.h"

namespace hp32 {

/// `hp32/memory` in the XDG state folder, which is made if need be. Throws `Failure`.
std::filesystem::path default_memory_path();

/// A memory file. Only the process that has locked it may save, so none can undo another's work.
class ContinuousMemory {
  public:
    explicit ContinuousMemory(std::filesystem::path path) : path_{std::move(path)} {}
    ContinuousMemory(const ContinuousMemory&) = delete;
    ContinuousMemory& operator=(const ContinuousMemory&) = delete;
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

  private:
    [[nodiscard]] std::string lock_path() const;

    std::filesystem::path path_;
    Descriptor lock_;
    std::string saved_;
};

}  // namespace hp32
