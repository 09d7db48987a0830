"""The benchmark's sections. tests/bench/run installs what they need and starts them."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from keypad import Keypad
from peer import hidden_display, time_free42
from workloads import EVERYDAY, FURTHER, STANDARD

BUILD = Path(sys.argv[1])
HP32 = str(BUILD / "hp32")
RUNS = 5


def best_seconds(arguments, runs=RUNS, status=0):
    """The least wall time of the whole process, its output thrown away."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        ended = subprocess.run([HP32, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
        if ended.returncode != status:
            raise SystemExit(f"hp32 {arguments} ended with {ended.returncode}")
    return min(times)


def peak_megabytes(arguments):
    ended = subprocess.run(["time", "-f", "%M", HP32, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(ended.stderr.split()[-1]) / 1000


def time_workload(workload):
    arguments = ["run", workload.listing, workload.label, "--model", "expanded"]
    result = json.loads(subprocess.check_output([HP32, *arguments, "--json"]))
    workload.check("hp32", result["stack"]["x"], workload.tolerance)
    return best_seconds(arguments, 3 * RUNS), result["steps"]


def programs(_folder, builds=()):
    print("| Program | Lines | hp32, ms | ns a line |" + "".join(f" × {build} |" for build in builds))
    print("|---" * (4 + len(builds)) + "|")
    for group in (STANDARD, FURTHER, EVERYDAY):
        ratios = {build: [] for build in builds}
        for workload in group:
            seconds, lines = time_workload(workload)
            row = f"| {workload.name} | {lines:,} | {seconds * 1e3:.1f} | {seconds * 1e9 / lines:.1f} |"
            for build in builds:
                if workload.twin:
                    with hidden_display() as environment:
                        theirs, x = time_free42(build, workload.twin, 3, environment)
                    workload.check(build, x, 1e-6)
                    ratios[build].append(theirs / seconds)
                row += f" {ratios[build][-1]:.1f} |" if workload.twin else " |"
            print(row, flush=True)
        if builds:
            print("| **geometric mean** | | | |" + "".join(f" **{statistics.geometric_mean(ratios[build]):.1f}** |" for build in builds))


def peers(folder):
    programs(folder, ("free42bin", "free42dec"))


def long_listing(lines):
    return "LBL A\n" + "".join(f"{number % 200} ; a comment\n+\n" for number in range(lines // 2 - 1)) + "RTN\n"


def commands(folder):
    def file(name, text):
        (folder / name).write_text(text)
        return str(folder / name)

    # Without its model row the listing has to be searched for, as on a published page.
    hanoi = subprocess.check_output([HP32, "list", "hanoi"], text=True).replace("; model: 32s", "")
    prose = "The next step is to press XEQ H and see line B10, which rolls the stack down.\n"
    jobs = [("`keys 2 ENTER 3 +`", ["keys", "2", "ENTER", "3", "+"]),
            ("`run hanoi H 6 1 3`", ["run", "hanoi", "H", "6", "1", "3"]),
            ("`check hanoi`", ["check", "hanoi"])]
    for size in (1, 10):
        padding = prose * (size * 500000 // len(prose))
        jobs += [(f"`check`, a page of {size} MB", ["check", file(f"page{size}", padding + "\n" + hanoi + "\n" + padding)]),
                 (f"`check`, {size * 1000:,} lines", ["check", file(f"long{size}", long_listing(size * 1000))]),
                 (f"`list --keystrokes`, {size * 1000:,} lines", ["list", "--keystrokes", str(folder / f"long{size}")]),
                 (f"`keys`, {size * 10000:,} words", ["keys", *["1 + SIN x<>y"] * (size * 2500)])]
    for discs in (17, 20):
        jobs += [(f"`run hanoi-iterative`, {discs} discs", ["run", "hanoi-iterative", "H", str(discs), "1", "3"]),
                 (f"`hanoi --json`, iterative, {discs} discs", ["hanoi", str(discs), "--listing", "hanoi-iterative", "--json"])]
    jobs = [(name, arguments, 0) for name, arguments in jobs]
    jobs.append(("the slip finder on label M", ["check", "hanoi", "--got", "M=1234"], 1))
    for rows in (1000000, 10000000):
        trace = ["trace", str(STANDARD[4 if rows < 8e6 else 5].listing), "E" if rows < 8e6 else "P", "--max-steps", str(rows)]
        jobs += [(f"`trace`, {rows:,} rows", trace, 1), (f"`trace --json`, {rows:,} rows", [*trace, "--json"], 1)]

    print("| Command | ms | MB |\n|---|---|---|")
    for name, arguments, status in jobs:
        print(f"| {name} | {best_seconds(arguments, RUNS, status) * 1e3:.1f} | {peak_megabytes(arguments):.1f} |", flush=True)


def keypad(folder):
    def opened(*arguments):
        return Keypad([HP32, *map(str, arguments)], str(folder))

    def first_frame(*arguments):
        with opened(*arguments) as pad:
            return pad.seconds_until("quit", pad.started)

    def key_to_screen(*arguments):
        with opened(*arguments) as pad:
            pad.seconds_until("quit", pad.started)
            return statistics.median(pad.seconds_from_key(digit, digit) for digit in "123456789")

    def interruption():
        with opened(folder / "endless") as pad:
            pad.seconds_until("quit", pad.started)
            pad.seconds_from_key("xeq A", "RUNNING")
            return pad.seconds_from_key("\\", "runs from")

    def whole_run():
        with opened(folder / "count") as pad:
            pad.seconds_until("quit", pad.started)
            pad.type("xeq ")
            return pad.seconds_from_key("A", "take the value")

    (folder / "endless").write_text("LBL A\nRANDOM\nx!\nGTO A\n")
    (folder / "count").write_text(STANDARD[0].listing.read_text().replace("5000000", "5E7").replace("RTN", "STO C\nVIEW C"))
    (folder / "long").write_text(long_listing(10000))
    print("| Keypad at 120×40 | ms |\n|---|---|")
    for name, measure in [("first frame", first_frame), ("first frame, 10,000 lines", lambda: first_frame(folder / "long")),
                          ("key to screen", key_to_screen), ("key to screen, 10,000 lines", lambda: key_to_screen(folder / "long")),
                          ("interrupting a run", interruption), ("a run of 250 million lines", whole_run),
                          ("the same by `hp32 run`", lambda: best_seconds(["run", folder / "count", "A"], 1))]:
        print(f"| {name} | {statistics.median(measure() for _ in range(RUNS)) * 1e3:.1f} |", flush=True)


def core(_folder):
    subprocess.run([BUILD / "tests" / "bench_core"], check=True)


def web(_folder):
    programs = [f"{workload.name}:{workload.label}" for workload in STANDARD]
    subprocess.run([Path(__file__).parent / "web", *programs], check=True)


SECTIONS = {section.__name__: section for section in (peers, programs, commands, keypad, core, web)}

for chosen in sys.argv[2:] or ["peers", "commands", "keypad", "core", "web"]:
    if chosen not in SECTIONS:
        raise SystemExit(f"the sections are: {' '.join(SECTIONS)}")
    with tempfile.TemporaryDirectory() as scratch:
        SECTIONS[chosen](Path(scratch))
    print(flush=True)
