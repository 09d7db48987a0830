#include "emulator/memory/memory_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "emulator/instructions/link.h"
#include "emulator/listing/loader.h"
#include "emulator/listing/printer.h"
#include "emulator/memory/memory_fields.h"
#include "emulator/memory/program_memory.h"
#include "emulator/memory/search_fields.h"
#include "emulator/memory/soundness.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

using hp32::field_text;
using hp32::read_field;

constexpr std::string_view file_heading = "hp32 memory version ";
constexpr std::string_view program_heading = "program";
constexpr std::string_view file_ending = "end of memory";

/// The set flags, or the pending returns, as a list of words.
struct FlagList {
    Modes& modes;
};

struct ReturnList {
    ReturnStack& returns;
};

std::string field_text(FlagList list) {
    std::vector<int> flags;
    for (int flag = 0; flag <= model_32sii.last_flag; ++flag) {
        if (list.modes.is_set(static_cast<Flag>(flag))) flags.push_back(flag);
    }
    return flags.empty() ? "none" : fmt::to_string(fmt::join(flags, " "));
}

bool read_field(std::string_view text, FlagList list) {
    for (std::uint8_t flag = 0; !text.empty() && text != "none"; list.modes.set(Flag{flag}, true)) {
        if (!read_field(take_word(text), flag) || flag > model_32sii.last_flag) return false;
    }
    return true;
}

std::string field_text(ReturnList list) {
    std::vector<std::string> words;
    for (const Address address : list.returns.pending()) {
        words.push_back(address == ReturnStack::to_search ? "search" : std::to_string(address));
    }
    return words.empty() ? "none" : fmt::to_string(fmt::join(words, " "));
}

bool read_field(std::string_view text, ReturnList list) {
    while (!text.empty() && text != "none") {
        const std::string_view word = take_word(text);
        Address address = ReturnStack::to_search;
        if (list.returns.depth == model_expanded.return_levels ||
            (word != "search" && !read_field(word, address))) {
            return false;
        }
        list.returns.push(address);
    }
    return true;
}

/// The text that covers the display, which the next C only takes away.
struct MessageText {
    std::optional<Message>& message;
};

std::string field_text(MessageText field) { return field.message ? field.message->text : "none"; }

Status error_with_message(std::string_view text) {
    for (int status = 0; status <= std::numeric_limits<std::uint8_t>::max(); ++status) {
        if (message_of(static_cast<Status>(status)) == text) return static_cast<Status>(status);
    }
    return Status::ok;
}

bool read_field(std::string_view text, MessageText field) {
    if (text != "none") {
        field.message = Message{.text = printable(text), .error = error_with_message(text)};
    }
    return !text.empty();
}

enum class Method : std::uint8_t { none, solve, integrate };

/// Every field of the file in order. When reading, `search` is known before its own fields are
/// asked for.
template <class Visit>
void for_each_state_field(State& state, int version, Visit&& visit) {
    using enum Workspace;
    Search& search = state.machine.search;
    for_each_field(state.machine, visit);
    visit("flags", FlagList{state.machine.modes});
    visit("returns", ReturnList{state.machine.returns});
    visit("workspace", NamedValue<Workspace, 3>{
                           state.workspace,
                           {{{"stack", stack}, {"program", program}, {"equations", equations}}}});
    visit("equation-shown", state.equation);
    if (version >= 2) visit("message", MessageText{state.message});
    Method method = !search.active()   ? Method::none
                    : search.solving() ? Method::solve
                                       : Method::integrate;
    visit("search", NamedValue<Method, 3>{method,
                                          {{{"none", Method::none},
                                            {"solve", Method::solve},
                                            {"integrate", Method::integrate}}}});
    if (method == Method::solve && !search.active()) search.method = Solver{};
    if (method == Method::integrate && !search.active()) search.method = Integrator{};
    if (search.active()) for_each_search_field(search, version, visit);
}

/// A memory file taken apart.
class MemoryReader {
  public:
    explicit MemoryReader(std::string_view text) : rest_{text} {}

    ReadState read() {
        if (rest_.starts_with("\uFEFF")) rest_.remove_prefix(3);
        State state;
        if (read_heading() && read_rows() && read_program(state) && read_fields(state) &&
            check(state)) {
            return {Calculator{std::move(state)}, {}};
        }
        return {std::nullopt, fault_};
    }

  private:
    struct Field {
        std::string_view value;
        std::size_t row;
    };

    bool fail(std::size_t row, const std::string& message) {
        if (fault_.message.empty()) {
            fault_ = {Severity::error, row, "", printable(message.substr(0, 300))};
        }
        return false;
    }

    bool damaged(std::size_t row, const std::string& how) {
        return fail(row, "it is damaged: " + how);
    }

    bool check(const State& state) {
        if (!is_sound(state)) {
            return damaged(0, "its settings or its halted run do not match its program");
        }
        const std::optional<Misfit> fault = misfit(state.machine, *state.program);
        return !fault || damaged(0, fault->reason);
    }

    /// The next row that is not blank, or an empty one at the end.
    std::string_view next_row() {
        while (!rest_.empty()) {
            const std::string_view row = rest_.substr(0, rest_.find_first_of("\r\n"));
            rest_.remove_prefix(row.size());
            rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
            ++row_;
            if (!trimmed(row).empty()) return trimmed(row);
        }
        return {};
    }

    bool read_heading() {
        const std::string_view row = next_row();
        if (!row.starts_with(file_heading) ||
            !read_field(row.substr(file_heading.size()), version_) || version_ < 1) {
            return fail(1, row.empty() ? "it is empty" : "it is not an hp32 memory file");
        }
        return version_ <= memory_file_version ||
               fail(1, fmt::format("it has version {}, and needs a newer hp32", version_));
    }

    /// Finds the fields, the program and the ending.
    bool read_rows() {
        const std::size_t end = rest_.find_last_not_of(" \t\r\n") + 1;
        if (!rest_.substr(0, end).ends_with(file_ending)) return fail(0, "it is cut short");
        rest_ = rest_.substr(0, end - file_ending.size());
        for (std::string_view row = next_row(); row != program_heading; row = next_row()) {
            if (row.empty()) return damaged(row_, "the program is missing");
            const std::string_view name = take_word(row);
            if (!fields_.emplace(name, Field{trimmed(row), row_}).second) {
                return damaged(row_, fmt::format("'{}' appears twice", name));
            }
            if (fields_.size() > most_fields) return damaged(row_, "the program is missing");
        }
        return true;
    }

    template <class Value>
    void take_field(std::string_view name, Value&& value) {
        const auto field = fields_.extract(name);
        if (field.empty()) {
            damaged(0, fmt::format("'{}' is missing", name));
        } else if (!read_field(field.mapped().value, value)) {
            damaged(field.mapped().row,
                    fmt::format("'{}' cannot be '{}'", name, field.mapped().value));
        }
    }

    bool read_program(State& state) {
        const auto field = fields_.extract("model");
        const Model* model = field.empty() ? nullptr : find_model(field.mapped().value);
        if (model == nullptr) return damaged(0, "it names no model");
        Listing listing;
        if (rest_.find_first_not_of(" \t\r\n") != std::string_view::npos) {
            Loaded loaded = load_listing(rest_, {.model = *model, .must_fit = false});
            for (const Diagnostic& note : loaded.diagnostics) {
                if (note.severity == Severity::error) return damaged(row_ + note.row, note.message);
            }
            listing = std::move(*loaded.listing);
        }
        std::size_t lines = 0;
        std::size_t equations = 0;
        take_field("lines", lines);
        take_field("equations", equations);
        if (lines != listing.lines.size() || equations != listing.equations.size()) {
            return damaged(0, fmt::format("it should hold {} program lines and {} equations", lines,
                                          equations));
        }
        state.program = std::make_shared<const Program>(
            link(std::move(listing.lines), std::move(listing.equations), *model, listing.footer));
        return true;
    }

    bool read_fields(State& state) {
        for_each_state_field(state, version_,
                             [&](std::string_view name, auto&& value) { take_field(name, value); });
        if (fields_.empty()) return fault_.message.empty();
        return damaged(fields_.begin()->second.row,
                       fmt::format("'{}' is unknown", fields_.begin()->first));
    }

    static constexpr std::size_t most_fields = 1000;

    std::string_view rest_;
    std::size_t row_ = 0;
    int version_ = 0;
    std::map<std::string_view, Field> fields_;
    Diagnostic fault_;
};

}  // namespace

std::string write_state(Calculator calculator) {
    const std::optional<Message> message = calculator.state().message;
    calculator.settle();
    State state = calculator.state();
    state.message = message;
    const Program& program = *state.program;
    std::string text =
        fmt::format("{}{}\nmodel {}\nlines {}\nequations {}\n", file_heading, memory_file_version,
                    program.model.name, program.lines.size(), program.equations.size());
    for_each_state_field(state, memory_file_version, [&](std::string_view name, const auto& value) {
        text += fmt::format("{} {}\n", name, field_text(value));
    });
    const bool is_empty =
        program.lines.empty() && program.equations.empty() && program.footer.empty();
    return text + fmt::format("{}\n{}{}\n", program_heading,
                              is_empty ? "" : print_listing(listing_of(program), {.sizes = false}),
                              file_ending);
}

bool is_state_text(std::string_view text) {
    constexpr std::size_t enough = 100;
    return trim_start(plain_text(text.substr(0, enough))).starts_with(file_heading);
}

ReadState read_state(std::string_view text) { return MemoryReader{text}.read(); }

}  // namespace hp32
