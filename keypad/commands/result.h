#pragma once

#include <optional>

#include "keypad/commands/workbench.h"
#include "keypad/host/output.h"

namespace hp32 {

/// The JSON object of `run` and `keys`. What is shown goes out as it comes, so that a run of any
/// length needs no more memory; the other members follow.
class JsonResult {
  public:
    explicit JsonResult(Output& output) : output_{output} {}

    void add(const Shown& shown);
    void finish(const Calculator& calculator);

  private:
    Output& output_;
    bool is_begun_ = false;
};

/// `X: 1.0000`.
std::string closing_row(const Calculator& calculator);

/// Tells standard error why the calculator stopped, if it was for an error or for `fault`.
ExitStatus report_ending(const Workbench& bench, const std::optional<ScriptFault>& fault);

}  // namespace hp32
