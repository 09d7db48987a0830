// How often the slip finder names the true slip. The slips are made blindly, by disturbing the key
// presses or the text of a real program; nothing here reads the finder's lists of mistakes.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/checker/slips.h"
#include "emulator/instructions/checksum.h"
#include "emulator/listing/printer.h"
#include "emulator/listing/syntax/phrase.h"
#include "emulator/text/text.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

using Lines = std::vector<Line>;

struct Specimen {
    Lines lines;
    Model model;
};

/// The labels that have a checksum, each as often as it has lines.
std::vector<Specimen> specimens_in(const std::filesystem::path& folder,
                                   std::string_view extension) {
    std::vector<std::filesystem::path> paths{std::filesystem::directory_iterator{folder}, {}};
    std::ranges::sort(paths);
    std::vector<Specimen> specimens;
    for (const auto& path : paths) {
        if (path.extension() != extension) continue;
        const Listing listing = listing_in(project_file(path));
        const Model model = listing.model.value_or(model_32sii);
        for (const Routine& routine : routines_of(listing.lines)) {
            if (routine.label == no_label || !checksum_of(routine.lines, model).is_certain()) {
                continue;
            }
            specimens.insert(specimens.end(), routine.lines.size() - 1,
                             {{routine.lines.begin(), routine.lines.end()}, model});
        }
    }
    return specimens;
}

enum class Disturbance : std::uint8_t { replace, drop, repeat, swap, drop_two };

/// Disturbs one of `items` from `first` on. `other` gives what may take an item's place.
template <class Items>
void disturb(Items& items, std::size_t first, Disturbance how, Random& random, auto other) {
    const std::size_t index = first + below(random, items.size() - first);
    const auto at = items.begin() + static_cast<std::ptrdiff_t>(index);
    const bool has_next = index + 1 < items.size();
    if (how == Disturbance::replace) *at = other(*at);
    if (how == Disturbance::drop) items.erase(at);
    if (how == Disturbance::repeat) items.insert(at, typename Items::value_type{*at});
    if (how == Disturbance::swap && has_next) std::iter_swap(at, at + 1);
    if (how == Disturbance::drop_two && has_next) items.erase(at, at + 2);
}

/// Keys the label in with one press disturbed. A wrong key is at most `reach` rows and places away.
Lines miskeyed(const Specimen& specimen, Disturbance how, int reach, Random& random) {
    std::vector<Key> keys;
    std::size_t label_keys = 0;
    const Line* previous = nullptr;
    for (const Line& line : specimen.lines) {
        for (const Keystroke& press : keystrokes_for(line, previous, specimen.model.family)) {
            keys.push_back(press.key);
        }
        if (previous == nullptr) label_keys = keys.size();
        previous = &line;
    }
    disturb(keys, label_keys, how, random, [&](Key right) {
        for (;;) {
            const auto wrong = static_cast<Key>(below(random, key_count));
            if (std::abs(place_of(wrong).row - place_of(right).row) <= reach &&
                std::abs(place_of(wrong).column - place_of(right).column) <= reach) {
                return wrong;
            }
        }
    });
    Calculator calculator{specimen.model};
    calculator.perform(Control::program);
    for (const Key key : keys) calculator.press(key);
    calculator.settle();
    return calculator.program().lines.to_vector();
}

std::u32string characters_of(const Line& line) {
    const std::string text = listed_text(line, false);
    std::u32string characters;
    for (std::string_view rest = text; !rest.empty();) characters += take_character(rest);
    return characters;
}

/// The label with one character disturbed. A wrong one comes from anywhere in the same label.
Lines miswritten(Lines lines, Disturbance how, Random& random) {
    Line& line = lines[1 + below(random, lines.size() - 1)];
    std::u32string characters = characters_of(line);
    disturb(characters, 0, how, random, [&](char32_t /*right*/) {
        const std::u32string others = characters_of(lines[below(random, lines.size())]);
        return others[below(random, others.size())];
    });
    std::string text;
    for (const char32_t character : characters) append_character(text, character);
    if (const std::optional<Phrase> phrase = read_phrase(text)) line = phrase->line;
    return lines;
}

struct SlipSource {
    std::string_view name;
    enum class Unit : std::uint8_t { key, character, line } unit;
    /// One is chosen for each slip.
    std::vector<Disturbance> ways;
    int reach = 0;

    Lines draw(const Specimen& specimen, Random& random) const {
        const Disturbance how = ways[below(random, ways.size())];
        if (unit == Unit::key) return miskeyed(specimen, how, reach, random);
        if (unit == Unit::character) return miswritten(specimen.lines, how, random);
        Lines lines = specimen.lines;
        disturb(lines, 1, how, random, std::identity{});
        return lines;
    }
};

bool same_steps(const Lines& left, const Lines& right) {
    return std::ranges::equal(left, right, same_step);
}

/// The true slip's place in what `check` would print, from 1; 9 if it is not there.
std::size_t place_of_truth(const Lines& listed, const Lines& truth, const Model& model,
                           Suspect suspect) {
    std::vector<Slip> slips = find_slips(listed, model, checksum_of(truth, model).value, suspect);
    keep_likeliest(slips);
    for (std::size_t place = 0; place < slips.size(); ++place) {
        const Slip& slip = slips[place];
        Lines changed = listed;
        const auto at = changed.begin() + static_cast<std::ptrdiff_t>(slip.at);
        changed.insert(changed.erase(at, at + static_cast<std::ptrdiff_t>(slip.removed)),
                       slip.inserted.begin(), slip.inserted.end());
        if (same_steps(changed, truth)) return place + 1;
    }
    return 9;
}

struct Score {
    int trials = 0;
    int first = 0;
    int in_first_three = 0;
};

/// A slip counts if it leaves one label that differs from the right one and has a checksum.
Score score_of(const SlipSource& source, Suspect suspect, const std::vector<Specimen>& specimens,
               int trials, Random& random) {
    Score score;
    while (score.trials < trials) {
        const Specimen& right = specimens[below(random, specimens.size())];
        const Lines wrong = source.draw(right, random);
        if (wrong.empty() || !same_step(wrong[0], right.lines[0]) ||
            same_steps(wrong, right.lines) || std::ranges::count_if(wrong, is_label) > 1 ||
            !checksum_of(wrong, right.model).is_certain()) {
            continue;
        }
        const std::size_t place = suspect == Suspect::keying
                                      ? place_of_truth(right.lines, wrong, right.model, suspect)
                                      : place_of_truth(wrong, right.lines, right.model, suspect);
        ++score.trials;
        score.first += place == 1 ? 1 : 0;
        score.in_first_three += place <= 3 ? 1 : 0;
    }
    return score;
}

/// Draws `trials` slips from each source. A long run prints its figures.
void measure(const std::vector<Specimen>& specimens, int trials, unsigned seed) {
    using enum Disturbance;
    using enum SlipSource::Unit;
    const std::vector<SlipSource> sources{
        {"a key beside the right one", key, {replace}, 1},
        {"any other key", key, {replace}, 9},
        {"a key missed, doubled or out of turn", key, {drop, repeat, swap}},
        {"a character", character, {replace, drop, repeat, swap}},
        {"a line or two", line, {drop, repeat, swap, drop_two}}};
    Random random{seed};
    Score total;
    std::string table;
    for (const Suspect suspect : {Suspect::keying, Suspect::listing}) {
        for (const SlipSource& source : sources) {
            if (suspect == Suspect::listing && source.unit == key) continue;
            const Score score = score_of(source, suspect, specimens, trials, random);
            table +=
                fmt::format("\n{:<8}{:<38}first {:>5.1f}%, in three {:>5.1f}%",
                            suspect == Suspect::keying ? "keying" : "copying", source.name,
                            100.0 * score.first / trials, 100.0 * score.in_first_three / trials);
            total = {total.trials + trials, total.first + score.first,
                     total.in_first_three + score.in_first_three};
        }
    }
    INFO(table);
    CHECK(total.first >= total.trials * 3 / 4);
    if (trials >= 100) MESSAGE(total.trials, " slips");
}

TEST_CASE("the true slip is mostly the first that is named") {
    measure(specimens_in(HP32_SOURCE_DIR "/programs", ".hp32"), 15, 6);
}

// These give the figures of docs/checksums.md, and are run with --no-skip.

TEST_CASE("measure the slip finder on the shipped programs" * doctest::skip()) {
    measure(specimens_in(HP32_SOURCE_DIR "/programs", ".hp32"), 300, 7);
}

TEST_CASE("measure the slip finder on published DM32 programs" * doctest::skip()) {
    measure(specimens_in(HP32_SOURCE_DIR "/../shared/listings", ".d32"), 300, 8);
}

}  // namespace
}  // namespace hp32::test
