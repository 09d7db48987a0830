#pragma once

#include <string>
#include <string_view>

#include "keypad/terminal/app.h"
#include "tests/support/fixtures.h"

namespace hp32 {

/// The keypad without a terminal.
class KeypadDriver {
  public:
    explicit KeypadDriver(Calculator calculator = Calculator{})
        : app_{bench_for(std::move(calculator)), {}} {}

    void send(const Event& event) {
        app_.handle(event);
        // Lets a run come to its halt, without waiting for anything that is timed.
        for (int slice = 0; slice < 50; ++slice) {
            const std::optional<Time> due = app_.tick();
            if (!due || *due > Clock::now()) break;
        }
    }
    /// A line end is Enter, and a tab is Tab.
    void type(std::string_view text) {
        using Kind = Event::Kind;
        for (const char c : text) {
            send({c == '\n' ? Kind::enter : c == '\t' ? Kind::tab : Kind::character, c});
        }
    }
    /// As one burst, with no time for a run to go on between its characters.
    void type_at_once(std::string_view text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            app_.handle(
                {.kind = Event::Kind::character, .character = text[at], .is_typed_ahead = at > 0});
        }
        send({Event::Kind::resize});
    }
    void control(char letter) { send({Event::Kind::control, letter}); }
    void paste(std::string text) { send({.kind = Event::Kind::paste, .pasted = std::move(text)}); }

    std::string screen(int width = 80, int height = 24, bool unicode = true) {
        Canvas canvas{width, height, unicode};
        app_.draw(canvas);
        std::string text;
        for (int y = 0; y < height; ++y) text += canvas.row_text(y) + "\n";
        return text;
    }
    bool shows(std::string_view text) { return screen().find(text) != std::string::npos; }

    [[nodiscard]] const Calculator& calculator() const { return app_.desk().calculator(); }
    [[nodiscard]] std::string display() const { return calculator().display().text; }
    [[nodiscard]] const App& app() const { return app_; }

  private:
    static Workbench bench_for(Calculator calculator) {
        Workbench bench;
        bench.calculator = std::move(calculator);
        return bench;
    }

    App app_;
};

}  // namespace hp32
