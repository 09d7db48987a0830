#include "emulator/listing/matching.h"

#include <random>

#include "tests/checker/listings.h"

namespace hp32 {
namespace {

using Texts = std::vector<std::string>;

/// The length of the longest common subsequence, by the textbook's table.
std::size_t most_in_common(const Texts& left, const Texts& right) {
    std::vector table(left.size() + 1, std::vector<std::size_t>(right.size() + 1));
    for (std::size_t l = 0; l < left.size(); ++l) {
        for (std::size_t r = 0; r < right.size(); ++r) {
            table[l + 1][r + 1] =
                left[l] == right[r] ? table[l][r] + 1 : std::max(table[l][r + 1], table[l + 1][r]);
        }
    }
    return table.back().back();
}

/// How many items are matched, or zero if any match is wrong or out of order.
std::size_t count_matched(const Texts& before, const Texts& after) {
    std::size_t count = 0;
    std::size_t next = 0;
    const Matches matches = matching_texts(before, after);
    for (std::size_t at = 0; at < before.size(); ++at) {
        const auto match = matches.at(at);
        if (!match) continue;
        if (*match < next || before[at] != after.at(*match)) return 0;
        next = *match + 1;
        ++count;
    }
    return count;
}

}  // namespace

TEST_CASE("lines are matched across an edit, whatever their comments") {
    CHECK(matching_lines(listing_in("LBL A|1|2 ; two|+|RTN").lines,
                         listing_in("LBL A|2|ENTER|+|RTN").lines) ==
          Matches{0, std::nullopt, 1, 3, 4});
}

TEST_CASE("matching finds a longest common subsequence") {
    std::mt19937 random{16};
    const auto some_texts = [&] {
        Texts texts(random() % 14);
        for (std::string& text : texts) text = std::to_string(random() % 4);
        return texts;
    };
    for (int round = 0; round < 500; ++round) {
        const Texts before = some_texts();
        const Texts after = some_texts();
        CHECK(count_matched(before, after) == most_in_common(before, after));
    }
}

TEST_CASE("matching goes on past a thousand differences") {
    Texts before;
    for (int line = 0; line < 3000; ++line) before.push_back(std::to_string(line));
    Texts after = before;
    for (std::size_t at = 0; at < after.size(); at += 5) after[at] = "changed";
    CHECK(count_matched(before, after) == 2400);
}

}  // namespace hp32
