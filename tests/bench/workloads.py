"""The benchmark programs, each with an answer that owes nothing to hp32."""

import cmath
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
