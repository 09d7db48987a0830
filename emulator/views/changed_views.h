#pragma once

#include "emulator/controller/controller.h"
#include "emulator/views/json.h"

namespace hp32 {

/// The views for the page's frames. `Wanted` and `Views` in keypad/web/src/engine/protocol.ts have
/// their types.
class ChangedViews {
  public:
    /// An object of those that differ from what they were at the last call.
    Json take(const Controller& controller, const Json& wanted);

  private:
    Json all(const Controller& controller, const Json& wanted);
    const std::string& source(const Calculator& calculator);

    Json last_;
    /// The program that `source_` was printed from, as that takes too long for every frame.
    std::shared_ptr<const Program> printed_;
    std::string source_;
};

}  // namespace hp32
