#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "emulator/calculator/keyboard/equation_draft.h"
#include "emulator/calculator/keyboard/keyboard.h"
#include "emulator/calculator/keyboard/number_entry.h"
#include "emulator/calculator/keyboard/operand_keys.h"
#include "emulator/machine/machine.h"
#include "emulator/machine/status.h"

namespace hp32 {

/// What the keys work on: the stack, the program or the equation list.
enum class Workspace : std::uint8_t { stack, program, equations };

enum class Activity : std::uint8_t { idle, running, paused };

/// HYP or CMPLX, waiting for its function.
struct PrefixEntry {
    Control prefix{};
};

struct VariableCatalogue {
    Register shown = no_register;
};

struct ProgramCatalogue {
    Label shown = no_label;
};

/// An open menu, prompt or catalogue. It is offered each key before the workspace is.
using Overlay = std::variant<std::monostate, MenuId, OperandEntry, PrefixEntry, VariableCatalogue,
                             ProgramCatalogue>;

/// Something that the display showed and that a tape would keep.
struct Shown {
    enum class Kind : std::uint8_t {
        view,
        pause,
        stop,
        message,
        /// OVERFLOW, which is only in the display for a moment.
        warning,
        /// Not in the display at all: a sentence to go beside it, such as that a root is a pole.
        notice,
    };

    Kind kind = Kind::message;
    std::string text{};
    /// For a VIEW, paused or not.
    Register variable = no_register;
    Number value{};
    /// A program showed it, and no key.
    bool from_run = false;
};

/// Text that covers the display until the next key.
struct Message {
    std::string text{};
    /// `ok` unless it is an error.
    Status error = Status::ok;
    /// More than the display can say, such as where an equation goes wrong.
    std::string detail{};
    /// The error is that of the line at the pointer, not of a key.
    bool from_run = false;
};

/// All of a calculator. The key handlers work on it, and front ends read it.
struct State {
    Machine machine{};
    std::shared_ptr<const Program> program;

    Workspace workspace = Workspace::stack;
    Activity activity = Activity::idle;
    /// Why the last run stopped; `ok` if it was interrupted.
    Status halt = Status::ok;
    Shift shift = Shift::none;
    Overlay overlay{};
    std::optional<NumberEntry> number{};
    std::optional<EquationDraft> draft{};
    std::optional<Message> message{};
    /// The listed equation shown, from 1; zero is EQN LIST TOP.
    std::size_t equation = 0;
    /// How far a long text has been scrolled: in cells, or in windows of a binary number.
    int scroll = 0;
    bool scroll_keys = true;
    /// The last key was OFF.
    bool off = false;
    std::vector<Shown> shown{};
    /// How many instructions the keys have carried out, and the last, for a tape to tell.
    Steps keyed_lines = 0;
    Instruction last_keyed{};

    [[nodiscard]] const Model& model() const { return program->model; }
    [[nodiscard]] Address line_shown() const { return pointer(machine, *program); }
    [[nodiscard]] bool has_overlay() const { return overlay.index() != 0; }
    [[nodiscard]] bool in_catalogue() const {
        return std::holds_alternative<VariableCatalogue>(overlay) ||
               std::holds_alternative<ProgramCatalogue>(overlay);
    }
    /// In the equation list, or keying an equation line.
    [[nodiscard]] bool edits_equations() const {
        return draft || workspace == Workspace::equations;
    }
    [[nodiscard]] bool prompting() const { return machine.prompt.target != no_register; }
};

}  // namespace hp32
