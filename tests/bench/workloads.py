"""The benchmark programs, each with an answer that owes nothing to hp32."""

import cmath
import itertools
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

FOLDER = Path(__file__).parent / "workloads"


@dataclass
class Workload:
    name: str
    label: str
    answer: Callable[[], float]
    # Twelve-digit sums drift from the true value. Zero asks for every digit.
    tolerance: float = 1e-7

    @property
    def listing(self):
        return FOLDER / f"{self.name}.hp32"

    @property
    def twin(self):
        """The same lines for the HP-42S, where it has the same instructions."""
        path = FOLDER / f"{self.name}.free42.txt"
        return path if path.exists() else None

    def check(self, who, text, tolerance):
        if not math.isclose(float(text.replace(",", "")), self.answer(), rel_tol=tolerance):
            raise SystemExit(f"{self.name}: {who} gives {text}, not {self.answer()}")


def total(count, term):
    return lambda: math.fsum(map(term, range(1, count + 1)))


def degrees_term(n):
    mean = (math.sin(math.radians(0.37 * n)) ** 2 + math.cos(math.radians(n))) / 2
    return math.degrees(math.asin(mean))


def polar_term(n):
    minutes, seconds = divmod(n * 400 % 3600, 60)
    time = n // 9 + minutes / 100 + seconds / 10000
    return math.hypot(n / 7, 1000) + math.degrees(math.atan2(n / 7, 1000)) + time


def cubic_root(n):
    """The real root of x³ + x = n, by Cardano's formula."""
    part = (n / 2 + math.sqrt(n * n / 4 + 1 / 27)) ** (1 / 3)
    return part - 1 / (3 * part)


def collatz_steps(n):
    steps = 0
    while n != 1:
        n = 3 * n + 1 if n % 2 else n // 2
        steps += 1
    return steps


def seventh_of_each_sorted_batch():
    values = list(itertools.accumulate(range(3000 * 20), lambda x, _: (75 * x + 74) % 65537, initial=0))[1:]
    return sum(sorted(values[at:at + 20])[6] for at in range(0, len(values), 20))


def mandelbrot_turns(row, column):
    z = 0
    for turn in range(100):
        z = z * z + complex(column * 0.025 - 2.01, row * 0.012)
        if abs(z) > 2:
            return turn
    return 100


def pendulum_swing():
    angle, speed, swing = 1, 0, 0
    for _ in range(400000):
        speed += (-9.81 * math.sin(angle) - speed / 50) * 0.001
        angle += speed * 0.001
        swing += abs(angle)
    return swing


STANDARD = [
    Workload("count", "A", lambda: 5000000, 0),
    Workload("queens", "Q", lambda: 876, 0),
    Workload("savage", "S", lambda: 2499.99948647, 0),
    Workload("hanoi", "H", lambda: 63, 0),
    Workload("series", "E", lambda: 1843.52138963, 0),
    Workload("primes", "P", lambda: 9592, 0),
]

FURTHER = [
    Workload("degrees", "A", total(300000, degrees_term)),
    Workload("powers", "A", total(300000, lambda n: 1.37 * math.log10(n) + 1.05 ** (n // 10000))),
    Workload("polar", "A", total(300000, polar_term)),
    Workload("binomial", "A", total(300000, lambda n: math.comb(n // 5000 + 9, 7) / 5040)),
    Workload("statistics", "A", lambda: 500001 / 14),
    Workload("counters", "A", lambda: 2000 * 999 * 1000 / 2),
    Workload("complex", "A", total(200000, lambda n: cmath.log(
        cmath.exp(n / 1e5 + 0.3j) * (1.5 + 2j) / (3 + 0.5j)).real)),
    Workload("equations", "A", total(500000, lambda n: (n * 0.3 + 2) / math.hypot(n, 1) - 1 / (n + 4))),
    Workload("solve", "A", total(20000, cubic_root)),
    Workload("integrate", "A", total(2000, lambda n: math.sqrt(math.pi) / 2 * math.erf(n / 1000))),
]

# Programs of other styles: stack juggling, flags, subroutines and plain arithmetic.
EVERYDAY = [
    Workload("collatz", "A", total(10000, collatz_steps), 0),
    Workload("euclid", "A", total(100000, lambda n: math.gcd(n, 720720)), 0),
    Workload("sorting", "A", seventh_of_each_sorted_batch, 0),
    Workload("mandelbrot", "A", total(100, lambda row: sum(mandelbrot_turns(row, n + 1) for n in range(100)))),
    Workload("pendulum", "A", pendulum_swing),
]
