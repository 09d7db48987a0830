#include "emulator/views/action_json.h"

#include <algorithm>
#include <array>

namespace hp32 {
namespace {

template <class Value>
using Named = std::pair<std::string_view, Value>;

constexpr auto edit_key_names = std::to_array<Named<EditKey>>({{"enter", EditKey::enter},
                                                               {"backspace", EditKey::backspace},
                                                               {"cancel", EditKey::cancel},
                                                               {"complete", EditKey::complete},
                                                               {"run_stop", EditKey::run_stop},
                                                               {"up", EditKey::up},
                                                               {"down", EditKey::down},
                                                               {"left", EditKey::left},
                                                               {"right", EditKey::right}});
constexpr auto task_names = std::to_array<Named<Task>>({{"undo", Task::undo},
                                                        {"redo", Task::redo},
                                                        {"cure", Task::cure},
                                                        {"choose_model", Task::choose_model},
                                                        {"open", Task::open},
                                                        {"save", Task::save},
                                                        {"help", Task::help},
                                                        {"debug", Task::debug},
                                                        {"hanoi", Task::hanoi},
                                                        {"graph", Task::graph},
                                                        {"replay", Task::replay},
                                                        {"heat", Task::heat},
                                                        {"check", Task::check},
                                                        {"shrink", Task::shrink},
                                                        {"leave", Task::leave},
                                                        {"remove_hanoi", Task::remove_hanoi}});
constexpr auto screen_names = std::to_array<Named<Screen>>({{"keypad", Screen::keypad},
                                                            {"help", Screen::help},
                                                            {"graph", Screen::graph},
                                                            {"debugger", Screen::debugger},
                                                            {"hanoi", Screen::hanoi},
                                                            {"check", Screen::check},
                                                            {"shrink", Screen::shrink}});
constexpr auto clash_names = std::to_array<Named<OnClash>>({{"replace", OnClash::replace},
                                                            {"replace_all", OnClash::replace_all},
                                                            {"rename", OnClash::rename}});
constexpr auto goal_names = std::to_array<Named<Goal::Kind>>({{"into", Goal::Kind::into},
                                                              {"over", Goal::Kind::over},
                                                              {"out", Goal::Kind::out},
                                                              {"line", Goal::Kind::line},
                                                              {"onward", Goal::Kind::onward}});
constexpr auto stride_names = std::to_array<Named<Stride>>({{"move", Stride::move},
                                                            {"call", Stride::call},
                                                            {"line", Stride::line},
                                                            {"whole", Stride::whole}});

template <class Value, std::size_t count>
std::optional<Value> value_named(const std::array<Named<Value>, count>& names,
                                 std::string_view name) {
    const auto found = std::ranges::find(names, name, &Named<Value>::first);
    return found == names.end() ? std::nullopt : std::optional{found->second};
}

template <class Value, std::size_t count>
Json naming_json(std::string_view type, const char* member,
                 const std::array<Named<Value>, count>& names, Value value) {
    const auto found = std::ranges::find(names, value, &Named<Value>::second);
    return found == names.end() ? Json{} : Json{{"type", type}, {member, found->first}};
}

/// Small enough for any sum of two to be an `int`.
int count_in(const Json& object, const char* name) {
    constexpr std::int64_t limit = 1'000'000;
    return static_cast<int>(std::clamp(number_in(object, name), -limit, limit));
}

Address address_in(const Json& object) {
    constexpr std::int64_t last = std::numeric_limits<Address>::max();
    return static_cast<Address>(std::clamp<std::int64_t>(number_in(object, "line"), 0, last));
}

/// An empty name is `no_register`.
std::optional<Register> register_in(const Json& object, const char* member, std::uint8_t last) {
    const std::string name = text_in(object, member);
    if (name.empty()) return no_register;
    for (Register number{1}; number <= last; ++number) {
        if (register_name(number) == name) return number;
    }
    return std::nullopt;
}

std::optional<Action> keypad_action(const std::string& type, const Json& json) {
    if (type == "press") {
        const auto key = static_cast<std::size_t>(count_in(json, "key"));
        if (key < key_count) return Press{static_cast<Key>(key)};
    }
    if (type == "type") return Type{text_in(json, "text")};
    if (type == "paste") return Paste{text_in(json, "text")};
    if (type == "edit_key") return value_named(edit_key_names, text_in(json, "key"));
    if (type == "task") return value_named(task_names, text_in(json, "task"));
    if (type == "report") return Report{text_in(json, "title"), text_in(json, "text")};
    if (type == "answer") {
        return json.contains("choice") ? Answer{count_in(json, "choice")} : Answer{};
    }
    return std::nullopt;
}

std::optional<Action> memory_action(const std::string& type, const Json& json,
                                    std::string_view file) {
    if (type == "open_text") {
        return OpenText{
            text_in(json, "name"), std::string{file},
            json.contains("version") ? std::optional{count_in(json, "version")} : std::nullopt,
            value_named(clash_names, text_in(json, "on_clash")).value_or(OnClash::ask),
            flag_in(json, "is_edit")};
    }
    const std::optional<Register> letter = register_in(json, "label", letter_count);
    if (type == "run_label" && letter) return RunLabel{as_label(*letter)};
    if (type == "start_at" && letter) return StartAt{as_label(*letter)};
    return std::nullopt;
}

std::optional<Action> stepping_action(const std::string& type, const Json& json) {
    const bool backwards = flag_in(json, "backwards");
    const std::optional<Goal::Kind> goal = value_named(goal_names, text_in(json, "kind"));
    if (type == "goal" && goal) return Goal{*goal, backwards, address_in(json)};
    if (type == "seek") {
        return Seek{static_cast<Steps>(std::max<std::int64_t>(number_in(json, "step"), 0))};
    }
    if (type == "give_value") return GiveValue{text_in(json, "text")};
    if (type == "toggle_breakpoint") return ToggleBreakpoint{address_in(json)};
    const Register variable = register_in(json, "variable", last_register).value_or(no_register);
    if (type == "toggle_watch" && variable != no_register) return ToggleWatch{variable};
    if (type == "clear_breakpoints") return ClearBreakpoints{};
    if (type == "play") return Play{backwards};
    if (type == "change_pace") return ChangePace{count_in(json, "levels")};
    if (type == "step_hanoi") {
        return StepHanoi{value_named(stride_names, text_in(json, "stride")), backwards};
    }
    if (type == "set_puzzle") {
        const Json& puzzle = member_of(json, "puzzle");
        return SetPuzzle{
            {count_in(puzzle, "discs"), count_in(puzzle, "from"), count_in(puzzle, "to")}};
    }
    if (type == "set_language") {
        return SetLanguage{static_cast<std::size_t>(count_in(json, "index"))};
    }
    if (type == "swap_method") return SwapMethod{};
    return std::nullopt;
}

}  // namespace

const Json& member_of(const Json& object, const char* name) {
    static const Json none;
    const auto found = object.find(name);
    return found == object.end() ? none : *found;
}

std::string text_in(const Json& object, const char* name) {
    const Json& member = member_of(object, name);
    return member.is_string() ? member.get<std::string>() : "";
}

std::int64_t number_in(const Json& object, const char* name) {
    constexpr double limit = 0x1p53;
    const Json& member = member_of(object, name);
    return member.is_number()
               ? static_cast<std::int64_t>(std::clamp(member.get<double>(), -limit, limit))
               : 0;
}

bool flag_in(const Json& object, const char* name) {
    const Json& member = member_of(object, name);
    return member.is_boolean() && member.get<bool>();
}

std::optional<Action> action_from(const Json& json, std::string_view file) {
    const std::string type = text_in(json, "type");
    std::optional<Action> action = keypad_action(type, json);
    if (!action) action = memory_action(type, json, file);
    return action ? std::move(action) : stepping_action(type, json);
}

Json action_json(const Action& action) {
    if (const auto* press = std::get_if<Press>(&action)) {
        return {{"type", "press"}, {"key", static_cast<int>(press->key)}};
    }
    if (const auto* type = std::get_if<Type>(&action); type != nullptr && !type->text.empty()) {
        return {{"type", "type"}, {"text", type->text}};
    }
    if (const auto* key = std::get_if<EditKey>(&action)) {
        return naming_json("edit_key", "key", edit_key_names, *key);
    }
    if (const auto* task = std::get_if<Task>(&action)) {
        return naming_json("task", "task", task_names, *task);
    }
    return {};
}

Json request_json(const Request& request) {
    if (const auto* screen = std::get_if<Screen>(&request)) {
        return naming_json("show", "screen", screen_names, *screen);
    }
    if (const auto* listing = std::get_if<ShowListing>(&request)) {
        return {{"type", "show_listing"}, {"text", listing->text}};
    }
    const auto* choice = std::get_if<ChooseFile>(&request);
    if (choice == nullptr) return {};
    return {{"type", "choose_file"}, {"is_for_saving", choice->is_for_saving}};
}

}  // namespace hp32
