#pragma once

#include "emulator/number/number.h"

namespace hp32 {

/// X, Y, Z, T and LASTx, with the stack-lift rule.
struct Stack {
    Number x{};
    Number y{};
    Number z{};
    Number t{};
    Number last_x{};
    /// False after ENTER and its like: the next value overwrites X.
    bool lift_enabled = true;

    void lift() {
        t = z;
        z = y;
        y = x;
    }

    void push(Number value) {
        if (lift_enabled) {
            [[likely]] lift();
        }
        x = value;
    }

    /// Puts a function's result in X, saving its argument.
    void replace_x(Number result) {
        last_x = x;
        x = result;
    }

    void drop_y() {
        y = z;
        z = t;
    }

    friend bool operator==(const Stack&, const Stack&) = default;
};

}  // namespace hp32
