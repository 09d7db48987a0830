#include "keypad/host/continuous_memory.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <thread>

#include "emulator/controller/opening.h"
#include "emulator/text/text.h"
#include "keypad/host/failure.h"
#include "keypad/host/output.h"

namespace hp32 {

namespace {

/// A lock on a file that its last holder has since removed guards nothing.
bool is_still_named(const Descriptor& file, const std::string& path) {
    struct stat held {};
    struct stat named {};
    return fstat(file.number(), &held) == 0 && stat(path.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
}

}  // namespace

std::filesystem::path default_memory_path() {
    const char* state_home = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    // The XDG specification has a relative path ignored.
    const bool has_state_home = state_home != nullptr && state_home[0] == '/';
    if (!has_state_home && (home == nullptr || home[0] == '\0')) {
        throw Failure{"hp32: HOME is not set; name a file for continuous memory with --state"};
    }
    const std::filesystem::path folder =
        (has_state_home ? state_home : std::filesystem::path{home} / ".local/state") / "hp32";
    std::error_code error;
    if (std::filesystem::create_directories(folder, error)) chmod(folder.c_str(), 0700);
    if (error) {
        throw Failure{fmt::format("{}: cannot make the folder: {}", printable(folder.string()),
                                  error.message())};
    }
    return folder / "memory";
}

ContinuousMemory::ContinuousMemory(std::filesystem::path path)
    : path_{std::move(path)}, stored_{is_spelt(path_.extension().string(), ".D32")} {}

ContinuousMemory::~ContinuousMemory() {
    if (!unsaved_.empty()) tell(located_rows(path_.string(), unsaved_));
    if (lock_.is_open()) unlink(lock_path().c_str());
}

std::string ContinuousMemory::lock_path() const {
    const std::filesystem::path target = final_target(path_);
    return target.parent_path() / ("." + target.filename().string() + ".hp32-lock");
}

bool ContinuousMemory::lock(std::chrono::milliseconds patience) {
    std::error_code error;
    if (std::filesystem::exists(path_, error) && !std::filesystem::is_regular_file(path_, error)) {
        throw Failure{printable(path_.string()) + ": memory has to be an ordinary file"};
    }
    const auto deadline = std::chrono::steady_clock::now() + patience;
    const std::string path = lock_path();
    for (;;) {
        Descriptor file{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)};
        if (!file.is_open()) throw Failure{system_complaint(path_, "write in its folder")};
        if (flock(file.number(), LOCK_EX | LOCK_NB) == 0) {
            if (!is_still_named(file, path)) continue;
            lock_ = std::move(file);
            return true;
        }
        if (errno != EWOULDBLOCK) throw Failure{system_complaint(path_, "lock it")};
        if (std::chrono::steady_clock::now() >= deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
}

std::optional<std::string> ContinuousMemory::text_on_disk() const {
    if (access(path_.c_str(), F_OK) != 0 && errno == ENOENT) return std::nullopt;
    return read_file(std::filesystem::absolute(path_), 2 * max_listing_bytes);
}

std::optional<Calculator> ContinuousMemory::load() {
    std::optional<std::string> text = text_on_disk();
    if (!text) return std::nullopt;
    ReadDm32State read = stored_.read(*text);
    if (!read.calculator) {
        throw Failure{
            located_rows(path_.string(), read.diagnostics) +
            ". The file has been left as it is; mend it, or move it away to start afresh."};
    }
    for (const Diagnostic& each : read.diagnostics) {
        notices_.push_back(located(path_.string(), each));
    }
    saved_ = stored_.is_d32() ? stored_.write(*read.calculator).text : *text;
    on_disk_ = std::move(*text);
    return std::move(read.calculator);
}

void ContinuousMemory::save(const Calculator& calculator) {
    D32File file = stored_.write(calculator);
    if (has_error(file.diagnostics)) {
        throw Failure{located_rows(path_.string(), file.diagnostics) +
                      ", so the file was not saved"};
    }
    unsaved_ = std::move(file.diagnostics);
    if (file.text == saved_ && text_on_disk() == on_disk_) return;
    // Its folder may have been deleted too.
    std::error_code error;
    std::filesystem::create_directories(path_.parent_path(), error);
    write_file(path_, file.text);
    on_disk_ = saved_ = std::move(file.text);
}

std::string ContinuousMemory::rescue(const Calculator& calculator) {
    const char* temporary = std::getenv("TMPDIR");
    for (const char* folder : {temporary == nullptr ? "/tmp" : temporary, "/dev/shm"}) {
        std::string path = fmt::format("{}/hp32-memory-XXXXXX", folder);
        const Descriptor file{mkstemp(path.data())};
        if (!file.is_open()) continue;
        if (write_all(file.number(), StoredMemory{}.write(calculator).text)) {
            return fmt::format("A copy of the memory is in {}; open it with --state.",
                               printable(path));
        }
        unlink(path.c_str());
    }
    return "It could not be written anywhere else either. Here it is:\n" +
           StoredMemory{}.write(calculator).text;
}

}  // namespace hp32
