"""Plays on a pseudo-terminal, and checks that every way out restores it. $DEJAKU is the program."""

import fcntl
import json
import os
import pty
import resource
import select
import signal
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

ENTER_SCREEN, LEAVE_SCREEN, SHOW_CURSOR = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"
PATIENCE = 60
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def take_terminal():
    # A background job inherits some of these as ignored, and the program would keep that.
    for number in SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class Terminal(unittest.TestCase):
    def start(self, *arguments, ready=b"quit"):
        self.save = Path(self.enterContext(tempfile.TemporaryDirectory())) / "game.json"
        master, self.slave = pty.openpty()
        self.master = self.enterContext(open(master, "r+b", buffering=0))  # noqa: SIM115
        self.addCleanup(os.close, self.slave)
        termios.tcsetwinsize(self.slave, (24, 80))
        self.settings, self.output = termios.tcgetattr(self.slave), b""
        self.game = subprocess.Popen(
            [os.environ["DEJAKU"], "play", *arguments, "--seed", "1", "--save", self.save],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm-256color"},
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        self.addCleanup(self.game.wait)
        self.addCleanup(self.game.kill)
        self.read_until(lambda: ready in self.output)
        is_raw = termios.tcgetattr(self.slave) != self.settings
        self.assertEqual(is_raw, "--lines" not in arguments)

    def read_until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            self.assertLess(time.monotonic(), deadline, self.output[-500:])
            if select.select([self.master], [], [], 0.05)[0]:
                self.output += self.master.read(65536)

    def moves(self):
        return json.loads(self.save.read_text())["moves"]

    def assert_restored(self, status):
        self.read_until(lambda: SHOW_CURSOR in self.output.partition(LEAVE_SCREEN)[2])
        self.assertEqual(self.game.wait(PATIENCE), status)
        self.assertEqual(termios.tcgetattr(self.slave), self.settings)
        self.assertEqual(self.output.count(ENTER_SCREEN), 1)

    def test_keys_that_leave(self):
        for key in (b"q", b"\x03"):
            with self.subTest(key):
                self.start("solitaire")
                self.master.write(b"\x1b[C\r" + key)
                self.assert_restored(0)
                self.assertTrue(self.moves()[0].endswith("turn r1c2"))

    def test_signals(self):
        for number in SIGNALS:
            with self.subTest(number):
                self.start("challenge")
                self.master.write(b"\r")
                self.read_until(lambda: len(self.moves()) == 2)
                self.game.send_signal(number)
                self.assert_restored(-number)

    def test_line_mode_wipes_a_sheet_and_waits_for_the_next_player(self):
        self.start("taimu", "--lines", "--players", "human,human:Bo", ready=b"10:00 left")
        time.sleep(1.1)
        self.master.write(b"show\nstop\n")
        self.read_until(lambda: b"Bo: press Enter" in self.output)
        before, _, after = self.output.rpartition(b"\x1b[2J")
        self.assertRegex(before, rb"9:\d\d left")
        self.assertNotIn(b"a b c", after)
        self.master.write(b"\n")
        self.read_until(lambda: b"Bo to move" in self.output)

    def test_a_closed_window_ends_the_program(self):
        self.start("standard")
        self.master.close()
        self.assertNotEqual(self.game.wait(PATIENCE), 0)
        self.assertEqual(json.loads(self.save.read_text())["game"], "standard")


if __name__ == "__main__":
    unittest.main()
