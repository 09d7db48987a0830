#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emulator/controller/opening.h"

namespace hp32 {

/// Standard output, buffered. A failed write throws `Failure`, which ends the command.
class Output {
  public:
    void write(std::string_view text) {
        buffer_ += text;
        flush_if_full();
    }
    /// Whole rows, which a terminal is shown at once.
    void write_rows(std::string_view text) {
        write(text);
        if (is_terminal_) flush();
    }

    void write_row(std::string_view text) {
        buffer_ += text;
        write_rows("\n");
    }

    void flush();

  private:
    void flush_if_full() {
        if (buffer_.size() >= 65536) flush();
    }

    static bool goes_to_terminal();

    std::string buffer_;
    bool is_terminal_ = goes_to_terminal();
};

/// One row on standard error.
void tell(std::string_view text);

/// `FILE:ROW: D09: message`, leaving out what is not known.
std::string located(std::string_view file, const Diagnostic& diagnostic);
/// The same for several, a row each.
std::string located_rows(std::string_view file, const std::vector<Diagnostic>& diagnostics);

}  // namespace hp32
