#pragma once

#include <random>
#include <string>
#include <vector>

namespace hp32 {

/// Routines A, B and C, of lines picked from `stock`, with `|` between the rows.
inline std::string random_routines(std::mt19937& random, const std::vector<std::string>& stock,
                                   unsigned longest) {
    std::string text = "; model: 32sii";
    for (const char* label : {"A", "B", "C"}) {
        text += std::string{"|LBL "} + label;
        for (auto lines = random() % (longest + 1); lines > 0; --lines) {
            text += '|' + stock[random() % stock.size()];
        }
    }
    return text;
}

}  // namespace hp32
