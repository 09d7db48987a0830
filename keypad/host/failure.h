#pragma once

#include <stdexcept>
#include <string>

namespace hp32 {

/// Ends a command with exit status 2: wrong usage, or a file that cannot be read, loaded or
/// written. Its text is for standard error, one row per fault; it is empty if there is nobody left
/// to tell.
using Failure = std::runtime_error;

}  // namespace hp32
