"""Times the keypad as a terminal sees it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time


class Keypad:
    def __init__(self, command, home, columns=120, rows=40):
        self.terminal, other_end = pty.openpty()
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        environment = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "HOME": home, "TMPDIR": home}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=other_end, stdout=other_end, stderr=other_end, env=environment)
        os.close(other_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def seconds_until(self, text, since):
        seen = b""
        while text.encode() not in seen:
            if not select.select([self.terminal], [], [], 30)[0]:
                raise SystemExit(f"the keypad never showed {text!r}")
            seen += os.read(self.terminal, 65536)
        return time.perf_counter() - since

    def drain(self, quiet=0.02):
        while select.select([self.terminal], [], [], quiet)[0]:
            os.read(self.terminal, 65536)

    def type(self, keys):
        os.write(self.terminal, keys.encode())

    def seconds_from_key(self, key, text):
        self.drain()
        pressed = time.perf_counter()
        self.type(key)
        return self.seconds_until(text, pressed)
