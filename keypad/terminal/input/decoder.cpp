#include "keypad/terminal/input/decoder.h"

#include <bit>
#include <cstdio>

#include "emulator/controller/opening.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

using Kind = InputEvent::Kind;

constexpr char escape = '\033';
constexpr std::string_view paste_start = "\033[200~";
constexpr std::string_view paste_end = "\033[201~";
/// How long the rest of a paste, or of a sequence that has clearly begun, is waited for.
constexpr Time patience{2000};

/// The length of the key or character that starts `bytes`; zero if it is unfinished.
std::size_t unit_length(std::string_view bytes) {
    const auto if_there = [&](std::size_t length) { return bytes.size() >= length ? length : 0; };
    if (bytes[0] != escape) {
        const auto wanted = static_cast<std::size_t>(
            std::clamp(std::countl_one(static_cast<unsigned char>(bytes[0])), 1, 4));
        std::size_t length = 1;
        while (length < std::min(wanted, bytes.size()) && ascii::is_continuation(bytes[length])) {
            ++length;
        }
        return length < bytes.size() ? length : if_there(wanted);
    }
    if (bytes.size() == 1) return 0;
    if (bytes.starts_with("\033[M")) return if_there(6);
    if (bytes.starts_with("\033[[")) return if_there(4);
    if (bytes[1] == '[' || bytes[1] == 'O') {
        const std::size_t last = bytes.find_first_not_of("0123456789:;<=>? ", 2);
        return last == std::string_view::npos ? 0 : bytes[last] < ' ' ? last : last + 1;
    }
    // Alt sends Esc before its key. Esc before Enter or a Ctrl key is two keys, typed fast.
    const bool is_alt =
        bytes[1] == '\t' || (bytes[1] & 0xE0) != 0 || bytes.substr(1).starts_with("\033[");
    const std::size_t rest = is_alt ? unit_length(bytes.substr(1)) : 0;
    return !is_alt ? 1 : rest == 0 ? 0 : 1 + rest;
}

std::optional<InputEvent> mouse_event(int button, int x, int y) {
    if (button == 0) return InputEvent{Kind::click, "", x - 1, y - 1};
    if (button == 64 || button == 65) {
        return InputEvent{button == 64 ? Kind::page_up : Kind::page_down};
    }
    return std::nullopt;
}

/// `name` is what follows Esc and `[` or `O`. Terminals differ, so most keys have several.
std::optional<InputEvent> named_key(std::string_view name) {
    static constexpr auto keys =
        std::to_array<std::pair<std::string_view, Kind>>({{"A", Kind::up},
                                                          {"B", Kind::down},
                                                          {"C", Kind::right},
                                                          {"D", Kind::left},
                                                          {"H", Kind::home},
                                                          {"1~", Kind::home},
                                                          {"7~", Kind::home},
                                                          {"F", Kind::end},
                                                          {"4~", Kind::end},
                                                          {"8~", Kind::end},
                                                          {"3~", Kind::backspace},
                                                          {"5~", Kind::page_up},
                                                          {"6~", Kind::page_down},
                                                          {"M", Kind::enter}});
    static constexpr auto function_keys = std::to_array<std::string_view>(
        {"P [A 11~", "Q [B 12~", "R [C 13~", "S [D 14~", "[E 15~", "17~"});
    for (const auto& [known, kind] : keys) {
        if (known == name) return InputEvent{kind};
    }
    for (int number = 1; number <= std::ssize(function_keys); ++number) {
        if (std::ranges::count(words_of(function_keys[number - 1]), name) > 0) {
            return InputEvent{Kind::function, "", number};
        }
    }
    return std::nullopt;
}

std::optional<InputEvent> sequence_event(const std::string& sequence) {
    if (sequence.size() < 3 || (sequence[1] != '[' && sequence[1] != 'O')) return std::nullopt;
    const auto byte = [&](std::size_t at) {
        return static_cast<unsigned char>(sequence[at]) - ' ';
    };
    if (sequence.starts_with("\033[M")) return mouse_event(byte(3), byte(4), byte(5));
    std::array<int, 3> mouse{};
    if (sequence.back() == 'M' &&
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): four digits fit an int.
        std::sscanf(sequence.c_str(), "\033[<%4d;%4d;%4d", &mouse[0], &mouse[1], &mouse[2]) == 3) {
        return mouse_event(mouse[0], mouse[1], mouse[2]);
    }
    // In application mode the numeric keypad sends j to y for `*+,-./` and the digits.
    if (sequence[1] == 'O' && sequence[2] >= 'j' && sequence[2] <= 'y') {
        return InputEvent{Kind::character,
                          std::string(1, static_cast<char>(sequence[2] - 'j' + '*'))};
    }
    return named_key(std::string_view{sequence}.substr(2));
}

std::optional<InputEvent> unit_event(const std::string& unit) {
    if (unit[0] == escape) {
        return unit.size() == 1 ? InputEvent{Kind::escape} : sequence_event(unit);
    }
    if (unit == "\r" || unit == "\n") return InputEvent{Kind::enter};
    if (unit == "\b" || unit == "\x7F") return InputEvent{Kind::backspace};
    if (unit == "\t") return InputEvent{Kind::tab};
    if ((unit[0] & 0xE0) == 0) {
        return InputEvent{Kind::control, std::string(1, static_cast<char>(unit[0] + '@'))};
    }
    return InputEvent{Kind::character, unit};
}

}  // namespace

std::optional<Time> Decoder::due() const {
    if (!paste_ && unfinished_.empty()) return std::nullopt;
    return last_byte_ + (!paste_ && unfinished_.size() == 1 && unfinished_[0] == escape
                             ? escape_delay_
                             : std::max(escape_delay_, patience));
}

/// Gives how much it has taken. One byte more than a listing may have is kept, so that too long a
/// paste is refused and not cut.
std::size_t Decoder::take_paste(std::string_view bytes, std::vector<InputEvent>& events) {
    const std::size_t end = bytes.find(paste_end);
    const std::size_t last_escape = std::min(bytes.rfind(escape), bytes.size());
    const std::size_t length = end != bytes.npos                                  ? end
                               : paste_end.starts_with(bytes.substr(last_escape)) ? last_escape
                                                                                  : bytes.size();
    paste_->append(bytes.substr(0, std::min(length, max_listing_bytes + 1 - paste_->size())));
    if (end == bytes.npos) return length;
    events.push_back({Kind::paste, *std::exchange(paste_, std::nullopt)});
    return end + paste_end.size();
}

std::vector<InputEvent> Decoder::decode(std::string_view bytes, Time now) {
    std::vector<InputEvent> events;
    const bool has_waited = bytes.empty() && due() && now >= *due();
    // Alt sends its two bytes together, so a letter that comes by itself is a key of its own.
    const bool is_other_key = !bytes.empty() && bytes[0] != '[' && bytes[0] != 'O';
    if (!paste_ && unfinished_.size() == 1 && unfinished_[0] == escape &&
        (has_waited || is_other_key)) {
        events.push_back({Kind::escape});
        unfinished_.clear();
    }
    if (has_waited) unfinished_.clear();
    if (has_waited && std::exchange(paste_, std::nullopt)) events.push_back({Kind::broken_paste});
    if (!bytes.empty()) last_byte_ = now;
    const std::string all = unfinished_.append(bytes);
    std::string_view rest = all;
    for (std::size_t length = 1; length > 0 && !rest.empty(); rest.remove_prefix(length)) {
        if (paste_) {
            length = take_paste(rest, events);
        } else if (length = unit_length(rest); rest.substr(0, length) == paste_start) {
            paste_.emplace();
        } else if (auto event = length > 0 ? unit_event(std::string{rest.substr(0, length)})
                                           : std::nullopt) {
            events.push_back(std::move(*event));
        }
    }
    constexpr std::size_t longest_sequence = 64;
    unfinished_ = rest.size() > longest_sequence ? "" : rest;
    return events;
}

}  // namespace hp32
