#include <doctest/doctest.h>

#include <random>

#include "emulator/machine/shared_list.h"

namespace hp32 {

TEST_CASE(
    "a shared list follows a vector through random edits, and its old copies stay as they were") {
    std::mt19937 random{11};
    std::vector<int> plain(300);
    for (int& item : plain) item = static_cast<int>(random() % 1000);
    SharedList<int> list{plain};
    std::vector<std::pair<SharedList<int>, std::vector<int>>> copies;
    for (int edit = 0; edit < 9000; ++edit) {
        // It grows, shrinks to nothing and grows again.
        const bool grows = edit / 1500 % 3 == 0 ? random() % 4 > 0 : random() % 8 == 0;
        const std::size_t index = random() % (plain.size() + 1);
        if (grows || index == plain.size()) {
            list.insert(index, edit);
            plain.insert(plain.begin() + static_cast<std::ptrdiff_t>(index), edit);
        } else {
            list.erase(index);
            plain.erase(plain.begin() + static_cast<std::ptrdiff_t>(index));
        }
        if (edit % 100 == 0) copies.emplace_back(list, plain);
    }
    for (const auto& copy : copies) CHECK(copy.first.to_vector() == copy.second);
}

}  // namespace hp32
