#pragma once

#include "emulator/controller/opening.h"
#include "emulator/views/json.h"

// What the page asks that needs no calculator of its own: a check, a printout, help. `Calls` in
// keypad/web/src/engine/protocol.ts has their types.

namespace hp32 {

/// In either direction: some JSON, and the bytes of a file, which need not be UTF-8.
struct Parcel {
    Json json{};
    std::string file{};
};

/// `Parcel{json}` might wrap the value in an array.
Parcel answer_with(Json json, std::string file = {});

/// Answers the call that the member `call` names; null if there is none such.
Parcel answer_call(const Parcel& given);

/// The model that the member `model` names, if it does.
std::optional<Model> model_in(const Json& json);

/// Loads the file, with the members `model`, `version` and `renumber` as options.
Loaded load_given(const Parcel& given, bool must_fit);

/// Cleared memory with the listing, if one has loaded, and otherwise on the model in `json`.
Calculator scratch_calculator(const Loaded& loaded, const Json& json);

}  // namespace hp32
