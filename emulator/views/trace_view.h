#pragma once

#include "emulator/calculator/calculator.h"

namespace hp32 {

/// A row of text or JSON for each line that a calculator executes. A row lasts until the next.
class TraceView {
  public:
    TraceView(const Calculator& calculator, bool as_json)
        : calculator_{calculator}, json_{as_json} {}

    /// For the line at `address`, just after it. The first row of text has the heading above it.
    std::string_view line_row(Address address);
    /// Empty in JSON.
    std::string_view shown_row(const Shown& shown);

  private:
    void start_row();
    void add_value(Number value, std::string_view json_after);
    /// What depends only on the line is put together once.
    const std::string& line_part(Address address);

    const Calculator& calculator_;
    bool json_;
    bool has_heading_ = false;
    std::shared_ptr<const Program> program_;
    std::vector<std::string> parts_;
    std::string row_;
};

}  // namespace hp32
