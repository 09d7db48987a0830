"""Works Debian's Free42, which has only a window, on an X server of its own."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def cpu_seconds(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


@contextlib.contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def hidden_display():
    """Gives the environment for programs that are to appear on it."""
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x1000x24"]
    with running(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        yield {**os.environ, "DISPLAY": ":" + xvfb.stdout.readline().strip(), "LC_ALL": "C.UTF-8",
               "DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}


class Free42:
    def __init__(self, pid, environment):
        self.pid = pid
        self.environment = environment
        window = self.tool("xdotool", "search", "--sync", "--onlyvisible", "--name", "Free42").split()[0]
        self.tool("xdotool", "windowfocus", "--sync", window)
        self.cpu_once_quiet()

    def tool(self, *command):
        return subprocess.run(command, env=self.environment, check=True, text=True, timeout=30,
                              stdout=subprocess.PIPE).stdout

    def cpu_once_quiet(self):
        readings = [None]
        while len(readings) < 3 or readings[-1] != readings[-3]:
            time.sleep(0.1)
            readings.append(cpu_seconds(self.pid))
        return readings[-1]

    def press(self, *keys):
        self.tool("xdotool", "key", *keys)
        return self.cpu_once_quiet()

    def load(self, listing):
        subprocess.run(["xclip", "-selection", "clipboard", listing], env=self.environment, check=True, **SILENT)
        for key in ("bar", "ctrl+v", "bar"):  # PRGM, paste, PRGM
            self.press(key)

    def timed_run(self):
        before = self.press("g", "period", "0", "0", "0", "1")  # GTO .0001
        return self.press("backslash") - before  # R/S

    def x(self):
        self.press("ctrl+c")
        return self.tool("xclip", "-o", "-selection", "clipboard").strip()


def time_free42(build, listing, runs, environment):
    """The least CPU time that the run alone takes, and X after it."""
    with tempfile.TemporaryDirectory() as home:
        with running([build], env={**environment, "HOME": home, "XDG_DATA_HOME": home}, **SILENT) as process:
            calculator = Free42(process.pid, environment)
            calculator.load(listing)
            return min(calculator.timed_run() for _ in range(runs)), calculator.x()
