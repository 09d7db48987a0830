#include "keypad/terminal/app.h"

#include <cstdlib>
#include <filesystem>

#include "emulator/listing/printer.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/samples.h"
#include "tests/fuzz/targets/targets.h"

namespace hp32::fuzz {

namespace {

/// A new temporary folder that is the working directory for as long as this lives.
class OwnFolder {
  public:
    OwnFolder() : path_{(std::filesystem::temp_directory_path() / "hp32-fuzz-XXXXXX").string()} {
        require(mkdtemp(path_.data()) != nullptr, "there is a temporary folder", path_);
        std::filesystem::current_path(path_);
    }
    OwnFolder(const OwnFolder&) = delete;
    OwnFolder& operator=(const OwnFolder&) = delete;
    ~OwnFolder() {
        std::error_code error;
        std::filesystem::current_path(before_, error);
        std::filesystem::remove_all(path_, error);
    }

  private:
    std::filesystem::path before_ = std::filesystem::current_path();
    std::string path_;
};

/// Someone at a terminal, whose every move is read from bytes. A byte below 32 is Ctrl and a
/// letter, or Enter; one from F0 up is a special key, a click, a paste or a new size, which UTF-8
/// can nearly do without; any other is typed.
class Visitor {
  public:
    explicit Visitor(std::string_view bytes)
        : rest_{bytes},
          app_{sample_calculator(take_byte()), {.run_limit = 500, .unattended_limit = 500}} {}

    void visit() {
        while (!rest_.empty() && !app_.is_done()) {
            const InputEvent event = take_event();
            // Drawing is the slow part, so it is rare but for clicks, which aim at what is drawn.
            if (event.kind == InputEvent::Kind::click || rest_.size() % 16 == 15) draw();
            now_ += Time{70};
            app_.handle(app_.asks_for_path() ? harmless(event) : event, now_);
            app_.tick(now_);
        }
        draw();
        require_memory_survives(app_.controller().calculator());
    }

  private:
    /// A dialog's text may become a path. It is only ever given these names, so whatever is made of
    /// them has no slash and no `..`, and lies in the working directory.
    static InputEvent harmless(const InputEvent& event) {
        if (event.kind != InputEvent::Kind::character && event.kind != InputEvent::Kind::paste) {
            return event;
        }
        constexpr std::array names{"a.hp32", "b", "hanoi", "2", "漢é\x1B"};
        return {.kind = InputEvent::Kind::paste,
                .text = names[static_cast<unsigned char>(event.letter()) % names.size()]};
    }

    int take_byte() { return rest_.empty() ? 0 : static_cast<unsigned char>(take(1)[0]); }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    InputEvent take_event() {
        using enum InputEvent::Kind;
        constexpr std::array specials{backspace, escape,  tab,       up,          down, left,
                                      right,     page_up, page_down, home,        end,  function,
                                      click,     paste,   paste,     broken_paste};
        const int byte = take_byte();
        if (byte == '\n' || byte == '\r') return {enter};
        if (byte < ' ') return {control, {static_cast<char>(byte + '@')}};
        if (byte < 0xF0) return {character, {static_cast<char>(byte)}};
        InputEvent event{specials[byte - 0xF0]};
        if (event.kind == function) event.x = 1 + take_byte() % 6;
        if (event.kind == click) {
            event.x = take_byte() % width_;
            event.y = take_byte() % height_;
        }
        if (byte == 0xFD) event.text = take(take_byte());
        if (byte == 0xFE) event.text = sample_text(take_byte());
        if (event.kind == broken_paste) {
            take_size();
            return {home};
        }
        return event;
    }

    static std::string sample_text(std::size_t choice) {
        return print_listing(sample_listings()[choice % sample_listings().size()]);
    }

    void take_size() {
        width_ = 1 + take_byte();
        const int rows = take_byte();
        height_ = 1 + rows % 64;
        is_unicode_ = rows < 128;
    }

    void draw() {
        Canvas canvas{width_, height_, is_unicode_};
        app_.draw(canvas);
        if (!rest_.empty()) return;
        for (int y = 0; y < height_; ++y) require_printable(canvas.row_text(y));
    }

    std::string_view rest_;
    App app_;
    Time now_{};
    int width_ = 80;
    int height_ = 24;
    bool is_unicode_ = true;
};

}  // namespace

void try_app(std::string_view bytes) {
    const OwnFolder folder;
    Visitor{bytes}.visit();
}

std::vector<std::string> app_seeds() {
    // The first character chooses the sample: 2 has equations, 4 loops, 6 Hanoi and 9 nothing.
    const auto ctrl = [](char letter) { return std::string(1, static_cast<char>(letter - '@')); };
    const auto size = [](int width, int height) {
        return std::string{'\xFF', static_cast<char>(width - 1), static_cast<char>(height - 1)};
    };
    const std::string escape = "\xF1";
    const std::string tab = "\xF2";
    const std::string up = "\xF3";
    const std::string down = "\xF4";
    const std::string left = "\xF5";
    const std::string click = "\xFC\x10\x10";
    const std::string paste_script = "\xFD\x05" + std::string{"2 SIN"};
    const std::string paste_listing = "\xFE\x01";
    return {
        "2XEQ A 2 R/S " + ctrl('G') + " " + ctrl('Z') + ctrl('Y') + " R/S 3 R/S " + ctrl('G'),
        "2" + size(140, 40) + "EQN x^2=2\n SOLVE X " + ctrl('G') + " si" + tab + click,
        "4" + ctrl('D') + "xAsssnobwXcSNC" + left + down + "gp+q" + ctrl('N') + "2" + ctrl('Q'),
        "6" + size(120, 33) + ctrl('T') + "mmclMCL3ftg" + tab + "ei " + escape,
        "6XEQ H 2 R/S 1 R/S 3 R/S R/S " + ctrl('D') + "SS" + escape + ctrl('T') + up + "e",
        "2PRGM LBL Z 1.5 " + ctrl('S') + "d\n" + ctrl('O') + "d\nr" + ctrl('O') + down + "\n",
        "9" + paste_listing + paste_script + size(20, 8) + "help " + tab + escape + ctrl('Q') + "s",
    };
}

}  // namespace hp32::fuzz
