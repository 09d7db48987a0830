#include "emulator/views/views_json.h"

#include "emulator/views/action_json.h"

namespace hp32 {
namespace {

/// `names` are in the order of the enum.
template <class Enum>
std::string_view name_among(std::initializer_list<std::string_view> names, Enum value) {
    return names.begin()[static_cast<std::size_t>(value)];
}

std::string_view family_name(Family family) { return name_among({"32s", "32sii", "33s"}, family); }

}  // namespace

Json object_of(std::initializer_list<JsonMember> members) {
    Json::object_t object;
    object.reserve(members.size());
    for (const JsonMember& member : members) {
        object.emplace_back(member.name, std::move(member.value));
    }
    return object;
}

// The parts of views. They are outside the unnamed namespace, where the library would not look.

static void to_json(Json& json, const Tower& tower) {
    const Puzzle& puzzle = tower.puzzle();
    json = object_of(
        {{"puzzle", object_of({{"discs", puzzle.discs}, {"from", puzzle.from}, {"to", puzzle.to}})},
         {"pegs", Json::array({tower.discs_on(1), tower.discs_on(2), tower.discs_on(3)})},
         {"moves", tower.moves()},
         {"fewest_moves", puzzle.fewest_moves()},
         {"lifted_from", tower.lifted_from()},
         {"complaint", tower.is_broken() ? Json(tower.complaint()) : Json{}}});
}

static void to_json(Json& json, const RegisterView& view) {
    json = object_of({{"name", view.name},
                      {"value", view.value},
                      {"has_changed", view.has_changed},
                      {"is_indexed", view.is_indexed},
                      {"is_watched", view.is_watched}});
}

static void to_json(Json& json, const LineView& line) {
    json = object_of({{"address", line.address},
                      {"name", line.name},
                      {"instruction", line.instruction},
                      {"comment", line.comment},
                      {"heading", line.heading},
                      {"is_label", line.is_label},
                      {"has_breakpoint", line.has_breakpoint},
                      {"heat", line.heat},
                      {"count", line.count}});
}

static void to_json(Json& json, const Call& call) {
    json = object_of({{"site", call.site}, {"depth", call.depth}, {"pending", call.pending}});
}

static void to_json(Json& json, const SlotView& slot) {
    json = object_of({{"site", slot.site},
                      {"call", slot.call},
                      {"is_innermost", slot.is_innermost},
                      {"is_overflow", slot.is_overflow}});
}

static void to_json(Json& json, const FrameView& frame) {
    json = object_of(
        {{"variables", frame.variables}, {"is_open", frame.is_open}, {"is_live", frame.is_live}});
}

static void to_json(Json& json, const TreeRowView& row) {
    json = object_of({{"call", row.call}, {"lasts", row.lasts}, {"is_pending", row.is_pending}});
}

static void to_json(Json& json, const Move& move) {
    json = object_of(
        {{"number", move.number}, {"disc", move.disc}, {"from", move.from}, {"to", move.to}});
}

void to_json(Json& json, const Model& model) {
    json = object_of({{"name", model.name}, {"title", model.title}});
}

void to_json(Json& json, const KeyView& key) {
    json = object_of({{"key", static_cast<int>(key.key)},
                      {"row", key.row},
                      {"columns", key.columns},
                      {"role", name_among({"function", "digit", "left_shift", "right_shift",
                                           "run_stop", "cancel"},
                                          key.role)},
                      {"legend", key.legend},
                      {"left_legend", key.left_legend},
                      {"right_legend", key.right_legend},
                      {"letter", key.letter}});
}

void to_json(Json& json, const Offer& hint) {
    json = object_of({{"phrase", hint.phrase}, {"action", action_json(hint.action)}});
}

void to_json(Json& json, const Question& question) {
    json =
        object_of({{"title", question.title}, {"text", question.text}, {"choices", Json::array()}});
    for (const Offer& choice : question.choices) {
        json["choices"].push_back(object_of({{"phrase", choice.phrase}, {"name", choice.name}}));
    }
}

Json keypad_json(const Controller& controller) {
    const Calculator& calculator = controller.calculator();
    const KeypadView view = keypad_view(controller);
    const DisplayView& display = view.display;
    const std::string text = display.menu.empty() ? display.text : calculator.display().text;
    const Notice& notice = view.notice;
    return object_of(
        {{"model", view.model},
         {"model_name", calculator.model().name},
         {"family", family_name(view.family)},
         {"is_scratch", view.is_scratch},
         {"is_running", calculator.running()},
         {"display", object_of({{"text", text},
                                {"cells", cells_of(text)},
                                {"is_right_aligned", display.is_right_aligned},
                                {"annunciators", display.annunciators},
                                {"menu", display.menu}})},
         {"lit_key", view.lit_key ? Json(static_cast<int>(*view.lit_key)) : Json{}},
         {"occupation",
          name_among({"calculating", "programming", "equations", "reading_plot"}, view.occupation)},
         {"typed", view.typed},
         {"after_cursor", view.after_cursor},
         {"meaning", view.meaning},
         {"completions", view.completions},
         {"notice", object_of({{"text", notice.text},
                               {"is_error", notice.is_error},
                               {"cure", notice.cure ? Json(notice.cure->phrase) : Json{}}})},
         {"tower", or_null(view.tower)}});
}

void to_json(Json& json, const RegistersView& view) {
    json = object_of({{"stack", view.stack},
                      {"lifts", view.lifts},
                      {"variables", view.variables},
                      {"indexed", view.indexed},
                      {"free_bytes", view.free_bytes},
                      {"returns", view.returns},
                      {"return_levels", view.return_levels}});
}

void to_json(Json& json, const ListingView& view) {
    json = object_of({{"lines", view.lines},
                      {"current", view.current},
                      {"last", view.last},
                      {"bytes", view.bytes},
                      {"heat_remarks", view.heat_remarks}});
}

void to_json(Json& json, const TapeRow& row) {
    json =
        object_of({{"text", row.text}, {"operation", row.operation}, {"is_input", row.is_input}});
}

void to_json(Json& json, const PlotView& view) {
    json = object_of({{"title", view.title},
                      {"caption", view.caption},
                      {"left", view.left},
                      {"right", view.right},
                      {"top", view.top},
                      {"bottom", view.bottom},
                      {"heights", Json::array()},
                      {"axis", view.axis},
                      {"root", or_null(view.root)},
                      {"area", or_null(view.area)}});
    for (const std::optional<double>& height : view.heights) {
        json["heights"].push_back(or_null(height));
    }
}

void to_json(Json& json, const DebuggerView& view) {
    json = object_of({{"step", view.step},
                      {"earliest_step", view.earliest_step},
                      {"latest_step", view.latest_step},
                      {"display", view.display},
                      {"cells", cells_of(view.display)},
                      {"narration", view.narration},
                      {"status", view.status},
                      {"is_error", view.is_error},
                      {"is_moving", view.is_moving},
                      {"wants_value", view.wants_value},
                      {"registers", view.registers},
                      {"call_stack", view.call_stack},
                      {"call_tree", view.call_tree}});
}

void to_json(Json& json, const HanoiView& view) {
    json = object_of({{"tower", view.tower},
                      {"outcome", name_among({"under_way", "solved", "failed"}, view.outcome)},
                      {"sentence", view.sentence},
                      {"display", view.display},
                      {"cells", cells_of(view.display)},
                      {"model", view.model},
                      {"step", view.step},
                      {"is_playing", view.is_playing},
                      {"stride", view.stride},
                      {"steps_a_second", view.steps_a_second},
                      {"is_recursive", view.is_recursive},
                      {"calls", view.calls},
                      {"registers", view.registers},
                      {"listing", view.listing},
                      {"slots", view.slots},
                      {"frames", view.frames},
                      {"frames_note", view.frames_note},
                      {"tree", view.tree},
                      {"moves", view.moves},
                      {"languages", view.languages},
                      {"language", view.language},
                      {"code", view.code},
                      {"code_row", or_null(view.code_row)}});
}

void to_json(Json& json, const HelpTopic& topic) {
    json = object_of({{"name", topic.name}, {"text", topic.text}});
}

void to_json(Json& json, const SheetRow& row) {
    json = object_of({{"line", row.line},
                      {"purpose", row.purpose},
                      {"keys", row.keys},
                      {"legends", row.legends}});
}

}  // namespace hp32
