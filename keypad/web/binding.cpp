// What the WebAssembly module exports; src/engine/core.ts is the other side.
//
// A parcel in either direction is one row of JSON, then the bytes of a file if there is one.

#include <fmt/format.h>

#include "emulator/controller/shipped_programs.h"
#include "emulator/controller/stored_memory.h"
#include "emulator/text/text.h"
#include "emulator/views/action_json.h"
#include "emulator/views/changed_views.h"
#include "emulator/views/page_calls.h"

namespace hp32 {
namespace {

enum class Keeping : std::uint8_t { continuous, copy, scratch };

struct Host {
    Host(Calculator calculator, Keeping keeping)
        : controller{std::move(calculator),
                     {.is_continuous = keeping == Keeping::continuous,
                      .is_copy = keeping == Keeping::copy,
                      .shows_pasted_listings = true,
                      .can_quit = false}} {}

    Controller controller;
    ChangedViews views{};
};

std::optional<Host> host;

Time time_in(const Json& json) { return Time{number_in(json, "now")}; }

/// Starts from stored memory, or as at a first visit. Says why stored memory cannot be read.
Parcel open_memory(const Parcel& given) {
    const ReadDm32State read = flag_in(given.json, "is_stored") ? StoredMemory{}.read(given.file)
                                                                : ReadDm32State{first_memory(), {}};
    const bool is_kept = flag_in(given.json, "is_kept") && read.calculator;
    host.emplace(read.calculator ? *read.calculator : first_memory(),
                 is_kept ? Keeping::continuous : Keeping::copy);
    return answer_with(read.calculator ? Json{} : Json(text_of(read.diagnostics)));
}

/// Why the link's model or shipped program does not exist, if it does not.
std::string fault_in_link(const Json& link) {
    const std::string name = text_in(link, "open");
    if (link.contains("open") && !shipped_file(name + ".hp32")) {
        return fmt::format("No program is shipped as {}; there are:{}", excerpt(name),
                           shipped_program_names());
    }
    if (!link.contains("model") || model_in(link)) return "";
    std::string fault =
        fmt::format("There is no model {}; there are:", excerpt(text_in(link, "model")));
    for (const Model& model : models) fault.append(" ").append(model.name);
    return fault;
}

/// Starts a scratch calculator, as `hp32 keys` would.
Parcel open_link(Parcel given) {
    const Json& link = given.json;
    if (const auto shipped = shipped_file(text_in(link, "open") + ".hp32")) given.file = *shipped;
    const std::string fault = fault_in_link(link);
    const Loaded loaded = !fault.empty()       ? Loaded{std::nullopt, {}, {{.message = fault}}}
                          : given.file.empty() ? Loaded{}
                                               : load_given(given, true);
    Controller& controller =
        host.emplace(scratch_calculator(loaded, link), Keeping::scratch).controller;
    const bool is_refused = has_error(loaded.diagnostics);
    if (!is_refused && link.contains("keys")) {
        controller.act(Paste{text_in(link, "keys")}, time_in(link));
    }
    if ((is_refused || flag_in(link, "tells_notes")) && !loaded.diagnostics.empty() &&
        !controller.question()) {
        controller.act(
            Report{is_refused ? "Not opened" : "Opened, with notes", text_of(loaded.diagnostics)},
            time_in(link));
    }
    return answer_with(!is_refused);
}

Parcel act(const Parcel& given) {
    const std::optional<Action> action = action_from(member_of(given.json, "action"), given.file);
    if (action) host->controller.act(*action, time_in(given.json));
    return answer_with(action.has_value());
}

Parcel import_memory(const Parcel& given) {
    Controller& controller = host->controller;
    const Time now = time_in(given.json);
    const ReadDm32State read = StoredMemory{}.read(given.file);
    if (read.calculator) controller.act(ReplaceMemory{*read.calculator}, now);
    if (read.diagnostics.empty()) return {};
    controller.act(
        Report{read.calculator ? "Imported, with notes" : "Not imported",
               printable(text_in(given.json, "name")) + '\n' + text_of(read.diagnostics)},
        now);
    return {};
}

/// Gives the memory file, and why it must not be stored if it must not.
Parcel export_memory() {
    D32File file = StoredMemory{}.write(host->controller.calculator());
    return answer_with(has_error(file.diagnostics) ? Json(text_of(file.diagnostics)) : Json{},
                       std::move(file.text));
}

/// The views that have changed since the last frame, and the requests.
Parcel frame(const Parcel& given) {
    Json changed = host->views.take(host->controller, member_of(given.json, "wanted"));
    Json requests = Json::array();
    bool must_keep = false;
    for (const Request& request : host->controller.take_requests()) {
        must_keep = must_keep || std::holds_alternative<KeepMemory>(request);
        if (Json json = request_json(request); !json.is_null()) requests.push_back(std::move(json));
    }
    return answer_with(
        {{"views", std::move(changed)}, {"requests", requests}, {"must_keep", must_keep}});
}

Parcel answer_to(const Parcel& given) {
    const std::string call = text_in(given.json, "call");
    if (call == "version") return answer_with(HP32_VERSION);
    if (call == "open_memory") return open_memory(given);
    if (call == "open_link") return open_link(given);
    if (call == "act") return act(given);
    if (call == "import_memory") return import_memory(given);
    if (call == "export_memory") return export_memory();
    return call == "frame" ? frame(given) : answer_call(given);
}

/// The parcel on its way in, and then the answer.
std::string buffer;

}  // namespace
}  // namespace hp32

extern "C" {

/// Gives the place for a parcel of `size` bytes.
[[clang::export_name("reserve")]] char* hp32_reserve(std::size_t size) {
    hp32::buffer.resize(size);
    return hp32::buffer.data();
}

/// Answers the parcel, and gives the answer's size. `reserve` with that size gives its place.
[[clang::export_name("answer")]] std::size_t hp32_answer() {
    using namespace hp32;
    const std::size_t row_end = buffer.find('\n');
    Parcel given;
    given.json = Json::parse(buffer.data(), buffer.data() + row_end, nullptr, false);
    given.file = buffer.substr(row_end + 1);
    const Parcel answer = answer_to(given);
    buffer = json_text(answer.json) + '\n' + answer.file;
    return buffer.size();
}

/// Runs up to `lines`. Gives the time in milliseconds at which it is next needed, or -1.
[[clang::export_name("tick")]] double hp32_tick(double now, std::uint32_t lines) {
    using namespace hp32;
    const std::optional<Time> due = host->controller.tick(Time{static_cast<Time::rep>(now)}, lines);
    return due ? static_cast<double>(due->count()) : -1;
}
}
