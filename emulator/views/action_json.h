#pragma once

#include "emulator/controller/actions.h"
#include "emulator/views/json.h"

// Actions and requests as the page writes them; see keypad/web/src/engine/protocol.ts.

namespace hp32 {

/// A member that is missing, or of another type, counts as empty, zero or false.
std::string text_in(const Json& object, const char* name);
std::int64_t number_in(const Json& object, const char* name);
bool flag_in(const Json& object, const char* name);
const Json& member_of(const Json& object, const char* name);

/// Nothing if it is no action. `file` is the text of `open_text`, which need not be UTF-8.
std::optional<Action> action_from(const Json& json, std::string_view file = {});

/// For the actions that hints offer: keys, typing and tasks. Null for advice and any other.
Json action_json(const Action& action);

/// Null for one that a page has no part in, such as quitting.
Json request_json(const Request& request);

}  // namespace hp32
