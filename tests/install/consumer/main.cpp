// Runs Hanoi through the core library, and prints each thing that it shows.

#include <fstream>
#include <iostream>
#include <sstream>

#include "emulator/calculator/key_script.h"
#include "emulator/listing/loader.h"

int main() {
    std::ostringstream text;
    text << std::ifstream{HANOI}.rdbuf();
    const hp32::Loaded loaded = hp32::load_listing(text.str());
    if (!loaded.listing) return 1;

    hp32::Calculator calculator{*loaded.listing, loaded.model};
    const auto print = [](const hp32::Shown& shown) { std::cout << shown.text << '\n'; };
    const auto fault =
        hp32::play_script(calculator, "XEQ H 1 R/S 2 R/S 3 R/S R/S R/S", {.on_shown = print});
    return fault ? 1 : 0;
}
