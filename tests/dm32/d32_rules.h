#pragma once

#include <string>
#include <string_view>

namespace hp32::test {

/// Why a DM32 would refuse or misread this state file, as `ROW: reason`; empty if it would load it.
/// It follows the description of the firmware's reader, and shares no code or table with hp32.
std::string dm32_objection(std::string_view file);

}  // namespace hp32::test
