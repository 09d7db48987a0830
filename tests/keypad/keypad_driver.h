#pragma once

#include "emulator/text/text.h"
#include "keypad/terminal/app.h"
#include "keypad/terminal/input/decoder.h"

namespace hp32 {

/// The keypad without a terminal, and with a clock that stands still.
class KeypadDriver {
  public:
    explicit KeypadDriver(Calculator calculator = Calculator{}, ControllerOptions options = {})
        : app{std::move(calculator), std::move(options)} {}

    /// Lets any run come to its halt afterwards.
    void send(const InputEvent& event) {
        app.handle(event, {});
        for (int slice = 0; slice < 50 && app.tick({}) == Time{}; ++slice) {
        }
    }

    /// A terminal's bytes.
    void type(std::string_view bytes) {
        for (const InputEvent& event : Decoder{Time{}}.decode(bytes, {})) send(event);
    }

    void control(char letter) { send({InputEvent::Kind::control, {letter}}); }
    void paste(std::string text) { send({InputEvent::Kind::paste, std::move(text)}); }

    Canvas canvas(int width = 80, int height = 24, bool unicode = true) {
        Canvas drawn{width, height, unicode};
        app.draw(drawn);
        return drawn;
    }

    std::string screen(int width = 80, int height = 24, bool unicode = true) {
        const Canvas drawn = canvas(width, height, unicode);
        std::string text;
        for (int y = 0; y < height; ++y) text += std::string{trim_end(drawn.row_text(y))} + "\n";
        return text;
    }

    bool shows(std::string_view text) { return screen().find(text) != std::string::npos; }

    [[nodiscard]] const Calculator& calculator() const { return app.controller().calculator(); }
    [[nodiscard]] std::string display() const { return calculator().display().text; }

    App app;
};

}  // namespace hp32
