#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hp32 {

/// Owns a file descriptor.
class Descriptor {
  public:
    explicit Descriptor(int number = -1) : number_{number} {}
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }

  private:
    int number_;
};

// These throw `Failure`, naming the file and the cause.

/// All of a file, or of standard input for `-`. More than `limit` bytes are refused.
std::string read_file(const std::string& path, std::size_t limit);

/// Replaces a file in one step: whatever happens, it holds the old text or the new.
void write_file(const std::filesystem::path& path, std::string_view text);

/// Writes all of `text`, or gives false and leaves the cause in `errno`.
[[nodiscard]] bool write_all(int descriptor, std::string_view text);

/// The file that `path` leads to through any symbolic links, whether or not it exists yet.
std::filesystem::path final_target(std::filesystem::path path);

/// What changes when a file is edited: its time and size. Nothing unless it is an ordinary file.
using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

/// True if both lead to one file, or would once it exists.
bool is_same_place(const std::filesystem::path& first, const std::filesystem::path& second);

/// A path that was typed where no shell has seen it, so that `~/` is still there.
std::string expanded_path(const std::string& typed);

/// The ways in which a typed path can go on, in order. A folder ends in a slash.
std::vector<std::string> paths_starting(const std::string& typed);

/// `PATH: cannot ACTION: ` and the text of `errno`.
std::string system_complaint(const std::filesystem::path& path, std::string_view action);

}  // namespace hp32
