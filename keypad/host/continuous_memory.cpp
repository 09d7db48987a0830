#include "keypad/host/continuous_memory.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <thread>

#include "emulator/listing/loader.h"
#include "emulator/memory/dm32_state.h"
#include "emulator/memory/memory_file.h"
#include "emulator/text/text.h"
#include "keypad/host/failure.h"
#include "keypad/host/output.h"

namespace hp32 {

namespace {

constexpr std::string_view left_as_it_is =
    ". The file has been left as it is; mend it, or move it away to start afresh.";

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

std::optional<Calculator> ContinuousMemory::load() {
    const bool is_named_d32 = is_spelt(path_.extension().string(), ".D32");
    if (access(path_.c_str(), F_OK) != 0 && errno == ENOENT) {
        if (is_named_d32) d32_original_ = "";
        return std::nullopt;
    }
    saved_ = read_file(std::filesystem::absolute(path_), 2 * max_listing_bytes);
    if (!is_state_text(saved_) && (is_named_d32 || is_dm32_state(saved_))) return load_d32();
    ReadState read = read_state(saved_);
    if (read.calculator) return std::move(read.calculator);
    throw Failure{located(path_.string(), read.fault).append(left_as_it_is)};
}

Calculator ContinuousMemory::load_d32() {
    ReadDm32State read = read_dm32_state(saved_);
    if (!read.calculator) {
        throw Failure{located_rows(path_.string(), read.diagnostics).append(left_as_it_is)};
    }
    for (const Diagnostic& each : read.diagnostics) {
        notices_.push_back(located(path_.string(), each));
    }
    d32_original_ = saved_;
    saved_ = write_dm32_state(*read.calculator, *d32_original_).text;
    return std::move(*read.calculator);
}

std::string ContinuousMemory::text_of(const Calculator& calculator) {
    if (!d32_original_) return write_state(calculator);
    D32File file = write_dm32_state(calculator, *d32_original_);
    if (has_error(file.diagnostics)) {
        std::erase_if(file.diagnostics,
                      [](const Diagnostic& each) { return each.severity != Severity::error; });
        throw Failure{located_rows(path_.string(), file.diagnostics) +
                      ", so the file was not saved"};
    }
    unsaved_ = std::move(file.diagnostics);
    return std::move(file.text);
}

void ContinuousMemory::save(const Calculator& calculator) {
    std::string text = text_of(calculator);
    if (text == saved_) return;
    if (text.size() > max_listing_bytes) {
        throw Failure{fmt::format("{}: memory with its comments is over the limit of {} MiB",
                                  printable(path_.string()), max_listing_bytes >> 20)};
    }
    write_file(path_, text);
    saved_ = std::move(text);
}

std::string ContinuousMemory::rescue(const Calculator& calculator) {
    const char* temporary = std::getenv("TMPDIR");
    for (const char* folder : {temporary == nullptr ? "/tmp" : temporary, "/dev/shm"}) {
        std::string path = fmt::format("{}/hp32-memory-XXXXXX", folder);
        const Descriptor file{mkstemp(path.data())};
        if (!file.is_open()) continue;
        if (write_all(file.number(), write_state(calculator))) {
            return fmt::format("A copy of the memory is in {}; open it with --state.",
                               printable(path));
        }
        unlink(path.c_str());
    }
    return "It could not be written anywhere else either. Here it is:\n" + write_state(calculator);
}

}  // namespace hp32
