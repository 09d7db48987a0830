#include "emulator/number/method/hyperbolic.h"

#include "emulator/number/method/exponentials.h"
#include "emulator/number/method/logarithms.h"

namespace hp32::method {

Hyperbola hyperbola_at(Long x) {
    const Exponential rising = careful_exponential(x.size());
    const Long falling = long_one / rising.value;
    const Long sine = (falling + long_one) * rising.less_one * long_half;
    return {negated_if(x.is_negative(), sine), sine + falling};
}

Long inverse_hyperbolic_sine(Long x) {
    const Long square = x * x;
    const Long excess = square / (square_root(square + long_one) + long_one) + x.size();
    return negated_if(x.is_negative(), log_of_one_plus(excess));
}

Long inverse_hyperbolic_cosine(Long x) {
    const Long excess = x - long_one;
    return log_of_one_plus(square_root((x + long_one) * excess) + excess);
}

Long inverse_hyperbolic_tangent(Long x) {
    const Long odds = x.size() / (long_one - x.size());
    return negated_if(x.is_negative(), log_of_one_plus(odds + odds) * long_half);
}

}  // namespace hp32::method
