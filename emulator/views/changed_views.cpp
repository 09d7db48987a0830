#include "emulator/views/changed_views.h"

#include <algorithm>

#include "emulator/listing/printer.h"
#include "emulator/views/action_json.h"
#include "emulator/views/views_json.h"

namespace hp32 {

Json ChangedViews::take(const Controller& controller, const Json& wanted) {
    Json views = all(controller, wanted);
    Json changed = Json::object();
    for (auto view = views.begin(); view != views.end(); ++view) {
        const auto old = last_.find(view.key());
        if (old == last_.end() || *old != *view) changed[view.key()] = *view;
    }
    last_ = std::move(views);
    return changed;
}

Json ChangedViews::all(const Controller& controller, const Json& wanted) {
    const auto count = [&](const char* view, const char* name) {
        constexpr auto limit = static_cast<std::int64_t>(max_listing_lines);
        return static_cast<int>(
            std::clamp(number_in(member_of(wanted, view), name), -limit, limit));
    };
    const auto reach = [&](const char* view) { return std::max(count(view, "reach"), 0); };
    Json views = object_of({{"faceplate", faceplate_view(controller.calculator().model().family)},
                            {"keypad", keypad_json(controller)},
                            {"hints", hints_view(controller)},
                            {"question", or_null(controller.question())},
                            {"has_unsaved_work", controller.has_unsaved_work()},
                            {"has_unsaved_programs", controller.has_unsaved_programs()}});
    const auto add = [&](const char* name, auto view) {
        views[name] =
            flag_in(wanted, name) || member_of(wanted, name).is_object() ? Json(view()) : Json{};
    };
    add("registers", [&] { return registers_view(controller); });
    add("tape", [&] { return tape_view(controller); });
    add("plot", [&] { return or_null(plot_view(controller)); });
    add("source", [&] { return source(controller.calculator()); });
    add("debugger", [&] { return debugger_view(controller); });
    add("listing",
        [&] { return listing_view(controller, count("listing", "offset"), reach("listing")); });
    add("equations", [&] { return equations_view(controller, reach("equations")); });
    add("hanoi", [&] {
        return controller.visualiser() ? Json(hanoi_view(*controller.visualiser(), reach("hanoi")))
                                       : Json{};
    });
    return views;
}

const std::string& ChangedViews::source(const Calculator& calculator) {
    if (std::exchange(printed_, calculator.state().program) != calculator.state().program) {
        source_ =
            print_listing(listing_of(calculator.program()), {.sizes = false, .numbers = false});
    }
    return source_;
}

}  // namespace hp32
