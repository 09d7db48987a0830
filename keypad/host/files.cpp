#include "keypad/host/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "emulator/text/text.h"
#include "keypad/host/failure.h"

namespace hp32 {

namespace {

/// After a failed read or write. A descriptor that its owner has made non-blocking is waited for.
bool can_try_again(int descriptor, short event) {
    pollfd waited{descriptor, event, 0};
    return errno == EINTR || (errno == EAGAIN && (poll(&waited, 1, -1) >= 0 || errno == EINTR));
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (is_open()) close(number_);
}

std::string system_complaint(const std::filesystem::path& path, std::string_view action) {
    const char* cause = std::strerror(errno);
    return fmt::format("{}: cannot {}: {}", printable(path.string()), action, cause);
}

std::string read_file(const std::string& path, std::size_t limit) {
    const Descriptor file{path == "-" ? dup(STDIN_FILENO)
                                      : open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file.is_open()) throw Failure{system_complaint(path, "read it")};
    std::string text;
    std::array<char, 65536> chunk;
    for (ssize_t count = 0; (count = read(file.number(), chunk.data(), chunk.size())) != 0;) {
        if (count < 0 && can_try_again(file.number(), POLLIN)) continue;
        if (count < 0) throw Failure{system_complaint(path, "read it")};
        text.append(chunk.data(), static_cast<std::size_t>(count));
        if (text.size() > limit) {
            throw Failure{
                fmt::format("{}: it is over the limit of {} MiB", printable(path), limit >> 20)};
        }
    }
    return text;
}

bool write_all(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = write(descriptor, text.data(), text.size());
        if (count < 0 && !can_try_again(descriptor, POLLOUT)) return false;
        if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

std::filesystem::path final_target(std::filesystem::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links && std::filesystem::is_symlink(path, error); ++links) {
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
}

std::optional<FileStamp> stamp_of(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    return error ? std::nullopt
                 : std::optional{FileStamp{std::filesystem::last_write_time(path, error), size}};
}

bool is_same_place(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code error;
    const auto place = [&](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(
            std::filesystem::absolute(final_target(path), error), error);
    };
    return place(first) == place(second);
}

std::string expanded_path(const std::string& typed) {
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? home + typed.substr(1) : typed;
}

std::vector<std::string> paths_starting(const std::string& typed) {
    const std::string folder = typed.substr(0, typed.rfind('/') + 1);
    const std::string start = typed.substr(folder.size());
    std::vector<std::string> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator
             file{folder.empty() ? "." : expanded_path(folder), error},
         end;
         !error && file != end; file.increment(error)) {
        const std::string name = file->path().filename().string();
        if (!name.starts_with(start) || (name.starts_with('.') && start.empty())) continue;
        std::error_code ignored;
        paths.push_back(folder + name + (file->is_directory(ignored) ? "/" : ""));
    }
    std::ranges::sort(paths);
    return paths;
}

void write_file(const std::filesystem::path& path, std::string_view text) {
    const std::filesystem::path target = final_target(path);
    struct stat old {};
    const bool existed = stat(target.c_str(), &old) == 0;
    if (existed && !S_ISREG(old.st_mode)) {
        throw Failure{printable(path.string()) + ": cannot write it: it is not an ordinary file"};
    }
    if (existed && access(target.c_str(), W_OK) != 0) {
        throw Failure{system_complaint(path, "write it")};
    }

    // One name for every draft, so that those a kill leaves behind do not pile up.
    const std::filesystem::path draft =
        target.parent_path() / ("." + target.filename().string() + ".hp32-new");
    unlink(draft.c_str());
    const Descriptor file{open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (!file.is_open() || (existed && fchmod(file.number(), old.st_mode & 0777) != 0) ||
        !write_all(file.number(), text) || fsync(file.number()) != 0 ||
        rename(draft.c_str(), target.c_str()) != 0) {
        const std::string complaint = system_complaint(path, "write it");
        unlink(draft.c_str());
        throw Failure{complaint};
    }
    // Only then does the new name outlast a power cut. Some file systems cannot sync a folder.
    const Descriptor folder{
        open(target.has_parent_path() ? target.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC)};
    if (folder.is_open() && fsync(folder.number()) != 0 && errno != EINVAL) {
        throw Failure{system_complaint(path, "write it")};
    }
}

}  // namespace hp32
