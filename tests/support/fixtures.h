#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/key_script.h"

namespace hp32 {

/// A calculator that holds a listing. A listing that does not load fails the test.
Calculator calculator_with(std::string_view listing, std::optional<Model> model = std::nullopt);
/// The same for a file of the project, such as `programs/hanoi.hp32`.
Calculator calculator_from(const std::filesystem::path& file,
                           std::optional<Model> model = std::nullopt);

/// Plays a key script that must be playable, and gives what it showed.
std::vector<std::string> play(Calculator& calculator, std::string_view script);

/// The text of a file, by its path from the top of the project.
std::string project_file(const std::filesystem::path& path);
std::string repeated(std::string_view text, std::size_t times);
/// The rows of a text.
std::vector<std::string> rows_of(std::string_view text);

/// A folder that is removed with all its files.
class ScratchFolder {
  public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] std::string path(std::string_view name = "") const { return path_ / name; }
    /// Gives the file's path.
    std::string write(std::string_view name, std::string_view text);

  private:
    std::filesystem::path path_;
};

}  // namespace hp32
