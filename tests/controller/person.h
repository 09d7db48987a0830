#pragma once

#include <doctest/doctest.h>

#include "emulator/text/text.h"
#include "emulator/views/keypad_view.h"
#include "emulator/views/memory_views.h"

namespace hp32 {

/// Someone at a controller, with a clock that moves only when it is told to.
class Person {
  public:
    explicit Person(Calculator calculator = Calculator{}, ControllerOptions options = {})
        : controller{std::move(calculator), std::move(options)} {}

    /// Then lets any run come to its halt, as far as no time need pass for that.
    void act(const Action& action) {
        controller.act(action, now);
        wait(Time{});
    }

    void wait(Time time) {
        now += time;
        for (int slice = 0; slice < 200 && controller.tick(now) == now; ++slice) {
        }
        std::ranges::move(controller.take_requests(), std::back_inserter(requests));
    }

    /// A character at a time. `\r` is Enter, `\t` Tab and `\b` Backspace.
    void type(std::string_view text) {
        while (!text.empty()) {
            const std::string character{take_character_text(text)};
            const std::size_t special = std::string_view{"\r\t\b"}.find(character);
            constexpr std::array keys{EditKey::enter, EditKey::complete, EditKey::backspace};
            special < keys.size() ? act(keys[special]) : act(Type{character});
        }
    }

    /// Picks the choice with this name.
    void answer(std::string_view name) {
        const std::vector<Offer> choices = controller.question().value().choices;
        const auto choice = std::ranges::find(choices, name, &Offer::name);
        REQUIRE(choice != choices.end());
        act(Answer{choice - choices.begin()});
    }

    [[nodiscard]] const Calculator& calculator() const { return controller.calculator(); }
    [[nodiscard]] std::string display() const { return keypad_view(controller).display.text; }
    [[nodiscard]] std::string notice() const { return keypad_view(controller).notice.text; }
    [[nodiscard]] bool is_told(std::string_view words) const {
        return notice().find(words) != std::string::npos;
    }

    /// `T Z Y X`.
    [[nodiscard]] std::string stack() const {
        const Stack& stack = calculator().machine().stack;
        return to_text(stack.t) + " " + to_text(stack.z) + " " + to_text(stack.y) + " " +
               to_text(stack.x);
    }

    /// The last request of a kind, if there has been one.
    template <class Kind>
    [[nodiscard]] std::optional<Kind> request() const {
        for (auto each = requests.rbegin(); each != requests.rend(); ++each) {
            if (const auto* found = std::get_if<Kind>(&*each)) return *found;
        }
        return std::nullopt;
    }

    Controller controller;
    Time now{};
    std::vector<Request> requests;
};

}  // namespace hp32
