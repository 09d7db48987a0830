#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace hp32 {

/// Keeps its members in the order in which they were added.
using Json = nlohmann::ordered_json;

/// On one row. A byte that is not UTF-8 becomes U+FFFD.
inline std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hp32
