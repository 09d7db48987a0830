#pragma once

#include <string>
#include <string_view>

#include "tests/support/fixtures.h"

namespace hp32 {

struct CommandResult {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs shell commands in a scratch folder, which is also their home, with the built hp32 on the
/// path.
class Shell {
  public:
    CommandResult run(const std::string& commands);

    ScratchFolder folder;
};

/// The real program in a tmux server of its own.
class Tmux {
  public:
    Tmux(Shell& shell, const std::string& command, int width = 80, int height = 24);
    Tmux(const Tmux&) = delete;
    Tmux& operator=(const Tmux&) = delete;
    ~Tmux();

    /// A tmux command, such as `send-keys Enter`.
    std::string ask(const std::string& command);
    void type(std::string_view text);
    /// Clicks on the first place where `text` stands, `rows_below` it.
    void click(std::string_view text, int rows_below = 0);
    /// Waits until the screen has `text`. If it never does, the test fails and shows the screen.
    void expect(std::string_view text);
    void signal(std::string_view name);

  private:
    Shell& shell_;
    std::string socket_;
};

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace hp32
