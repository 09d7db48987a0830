#pragma once

#include "emulator/checker/sheet.h"
#include "emulator/views/debugger_view.h"
#include "emulator/views/hanoi_view.h"
#include "emulator/views/help_view.h"
#include "emulator/views/json.h"
#include "emulator/views/keypad_view.h"
#include "emulator/views/plot_view.h"

// The JSON forms of the views that no command prints; keypad/web/src/engine/views.ts has their
// types. The library finds `to_json` by its name, so `Json(view)` works, for a vector of them too.

namespace hp32 {

struct JsonMember {
    const char* name;
    /// It is moved out of a list, whose elements are constant.
    mutable Json value;
};

/// The library's own braces take several times the code, which the page has no room for.
Json object_of(std::initializer_list<JsonMember> members);

void to_json(Json& json, const Model& model);
void to_json(Json& json, const KeyView& key);
void to_json(Json& json, const Offer& hint);
void to_json(Json& json, const Question& question);
void to_json(Json& json, const RegistersView& view);
void to_json(Json& json, const ListingView& view);
void to_json(Json& json, const TapeRow& row);
void to_json(Json& json, const PlotView& view);
void to_json(Json& json, const DebuggerView& view);
void to_json(Json& json, const HanoiView& view);
void to_json(Json& json, const HelpTopic& topic);
void to_json(Json& json, const SheetRow& row);

/// The keypad's view, with the display cell by cell, and with an open menu's items in it.
Json keypad_json(const Controller& controller);

template <class Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json{};
}

}  // namespace hp32
