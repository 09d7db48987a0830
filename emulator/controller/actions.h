#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "emulator/calculator/keyboard/keyboard.h"
#include "emulator/debugger/debugger.h"
#include "emulator/hanoi/hanoi_stepper.h"

// The actions that a front end gives the controller, and the questions and requests that come back.

namespace hp32 {

/// The host chooses the moment that it is counted from.
using Time = std::chrono::milliseconds;

// Keys and typing

struct Press {
    Key key;
};
/// Whole characters from a computer's keyboard.
struct Type {
    std::string text;
};
/// A key script, a listing or an equation: the controller tells which.
struct Paste {
    std::string text;
};
/// The other keys of a computer's keyboard.
enum class EditKey : std::uint8_t {
    enter,
    backspace,
    cancel,
    complete,
    run_stop,
    up,
    down,
    left,
    right
};

/// The actions that carry no data.
enum class Task : std::uint8_t {
    undo,
    redo,
    /// Takes the cure that the notice offers.
    cure,
    choose_model,
    open,
    save,
    quit,
    help,
    debug,
    hanoi,
    graph,
    /// Runs the last label again, with the same stack and answers.
    replay,
    /// Shows how often each line ran in that run, or stops showing it.
    heat,
    check,
    shrink,
    /// Back from the debugger or the visualiser to the keypad.
    leave,
    remove_hanoi,
    /// These two save, and then quit.
    save_and_quit,
    save_memory_and_quit,
    quit_anyway,
};

// Memory and files

/// What becomes of routines whose labels a listing has too.
enum class OnClash : std::uint8_t { ask, replace, replace_all, rename };

inline constexpr std::string_view paste_name = "the paste";

struct OpenText {
    /// A path, or what stands for one in messages.
    std::string name;
    std::string text;
    std::optional<int> version{};
    OnClash on_clash = OnClash::ask;
    /// It is a new version of what memory holds: it replaces the equations too, and asks nothing.
    bool is_edit = false;
};
struct SaveAs {
    std::string name;
    /// What that file holds now, if it exists.
    std::optional<std::string> old_text{};
    bool may_replace = false;
    /// It may quit after saving in a format that cannot hold everything.
    bool may_lose = false;
};
/// The text of the file that the keypad follows, which may be as it was.
struct FileChanged {
    std::string text;
};
struct ReplaceMemory {
    Calculator calculator;
};
/// XEQ, from whatever state the calculator is in.
struct RunLabel {
    Label label;
};
/// Replaces a line's comment, or adds a row above the line. An empty row takes the last one away.
struct SetComment {
    Address line;
    std::string text;
    bool is_heading = false;
};
struct SetModel {
    const Model* model;
};
/// Ends the plain text that is being typed as this equation, in the calculator's own symbols. With
/// no text it drops what was typed.
struct StoreEquation {
    std::string text{};
};
/// Picks a choice of the question, or with none puts it away.
struct Answer {
    std::optional<std::size_t> choice{};
};

// The host's replies to requests

struct FileWritten {
    std::string name;
};
/// Something to be read before going on, such as why a file could not be written.
struct Report {
    std::string title;
    std::string text;
    /// A new program that it tells of, to be taken or not.
    std::optional<OpenText> proposal{};
};
struct MemoryNotKept {
    std::string cause;
    bool was_quitting = false;
};

// The debugger. A `Goal` is a step in either direction.

struct StartAt {
    Label label;
};
/// Goes to just after this count of lines, or as near as the history reaches.
struct Seek {
    Steps step;
};
/// For the prompt that a step has come to. An empty one keeps the value shown.
struct GiveValue {
    std::string text;
};
struct ToggleBreakpoint {
    Address line;
};
struct ToggleWatch {
    Register variable;
};
struct ClearBreakpoints {};

/// Plays or pauses the visualiser, if it is open, and otherwise the debugger.
struct Play {
    bool backwards = false;
};
struct ChangePace {
    int levels;
};

// The visualiser

/// Opens it on whatever program memory holds.
struct WatchHanoi {
    Puzzle puzzle;
};
struct StepHanoi {
    /// Nothing for the same as last time.
    std::optional<Stride> stride{};
    bool backwards = false;
};
/// Starts again. Counts wrap or stop at their limits, and a peg that is taken is passed over.
struct SetPuzzle {
    Puzzle puzzle;
};
struct SetLanguage {
    std::size_t index;
};
/// Between the recursive program and the iterative one.
struct SwapMethod {};

using Action = std::variant<Press, Type, Paste, EditKey, Task, OpenText, SaveAs, SetModel,
                            StoreEquation, Answer, FileWritten, Report, MemoryNotKept, FileChanged,
                            ReplaceMemory, RunLabel, SetComment, Seek, Goal, StartAt, GiveValue,
                            ToggleBreakpoint, ToggleWatch, ClearBreakpoints, Play, ChangePace,
                            WatchHanoi, StepHanoi, SetPuzzle, SetLanguage, SwapMethod>;

/// Something that can be done, with the words for it.
struct Offer {
    std::string phrase;
    Action action;
    /// One word or digit for it. Within a question, each starts differently.
    std::string name{};
};

/// With no choices it only has to be read.
struct Question {
    std::string title;
    std::string text;
    std::vector<Offer> choices{};
};

/// What the controller has to say beside the display, until the next key.
struct Notice {
    std::string text{};
    bool is_error = false;
    std::optional<Offer> cure{};
};

/// Write the calculator to continuous memory, or answer `MemoryNotKept`.
struct KeepMemory {};
/// Let the person name a file, and answer `OpenText` or `SaveAs`.
struct ChooseFile {
    bool is_for_saving = false;
    std::string prompt{};
    std::string suggestion{};
};
/// Answer `FileWritten` or `Report`, or `SaveAs` again if the file no longer holds `old_text`.
struct WriteFile {
    std::string name;
    std::string text;
    std::optional<std::string> old_text{};
};
/// A paste that is a listing, whether or not it loads. The host may answer `OpenText`.
struct ShowListing {
    std::string text;
};

enum class Screen : std::uint8_t { keypad, help, graph, debugger, hanoi, check, shrink };
/// Keep memory first. Unless it is forced, a failure to do so answers `MemoryNotKept` instead.
struct Quit {
    bool is_forced = false;
};

/// What the controller asks of its host. A `Screen` is to be brought into view.
using Request = std::variant<KeepMemory, ChooseFile, WriteFile, ShowListing, Screen, Quit>;

/// The earlier of two times at which something is due.
inline std::optional<Time> sooner(std::optional<Time> first, std::optional<Time> second) {
    return !first || (second && *second < *first) ? second : first;
}

}  // namespace hp32
