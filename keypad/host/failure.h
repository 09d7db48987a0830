#pragma once

#include <stdexcept>
#include <string>

namespace hp32 {

/// Ends a command with exit status 2: wrong usage, or a file that cannot be read, loaded or
/// written. Its text is for standard error, one row per fault; it is empty if there is nobody left
/// to tell.
class Failure : public std::runtime_error {
  public:
    explicit Failure(const std::string& text) : std::runtime_error{text} {}
};

}  // namespace hp32
