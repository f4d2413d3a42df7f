"""Bots and shard functions that workers can import, most of them ill-behaved."""

import os
import random
import signal
import subprocess
import sys
import time
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from tingpai.bots.efficiency import EfficiencyBot


def note(name, text=""):
    """Leave a mark in the test's folder."""
    with Path(os.environ["ARENA_NOTES"], name).open("a") as file:
        file.write(f"{text}\n")


def noted(name):
    path = Path(os.environ["ARENA_NOTES"], name)
    return path.read_text().splitlines() if path.exists() else []


class Forgetful:
    """Uses the shared generator, and a count that runs from one game to the next."""

    moves = 0

    def act(self, view):
        self.moves += 1
        actions = view.legal_actions()
        return actions[(self.moves + random.randrange(5)) % len(actions)]


class Raiser:
    def act(self, view):
        raise RuntimeError("[red]oops\x1b[2J")


class Quitter:
    def act(self, view):
        sys.exit(3)


class Boaster:
    def act(self, view):
        return "win"


class Chatty(EfficiencyBot):
    def act(self, view):
        print("thinking")
        os.write(1, b"hard\n")
        return super().act(view)


class Crasher:
    def act(self, view):
        os._exit(7)


class Tidy(EfficiencyBot):
    def __init__(self):
        note("made")

    def close(self):
        note("closed")


class Staller(EfficiencyBot):
    """While the file `stall` exists, starts a child and hangs in the North round."""

    def act(self, view):
        if str(view.round) == "N" and noted("stall"):
            hang_with_child(None)
        return super().act(view)


def hang_with_child(_):
    sleep = [sys.executable, "-c", "import time; time.sleep(600)"]
    children = [subprocess.Popen(sleep, start_new_session=alone) for alone in (False, True)]
    note("hanging", " ".join(map(str, [os.getpid(), *(child.pid for child in children)])))
    time.sleep(600)


def square_last_first(number):
    """Shard 0 finishes only once shard 3 has."""
    while number == 0 and "3" not in noted("done"):
        time.sleep(0.01)
    note("done", number)
    return number * number


def die_once(number):
    if number == 2 and not noted("died"):
        note("died")
        os.kill(os.getpid(), signal.SIGTERM)
    return number


def die_behind_a_child(number):
    """The child inherits every pipe, so none of them shows the death."""
    if not noted("child"):
        if not (child := os.fork()):
            time.sleep(600)
        note("child", child)
        os._exit(1)
    return number


def die_while_replying(number):
    def send_a_part(self, data):
        os.write(self.fileno(), (1000).to_bytes(4) + b"a part")
        os._exit(1)

    if not noted("died"):
        note("died")
        Connection.send_bytes = send_a_part
    return number


def own_pid(_):
    return os.getpid()


def refuse_odd(number):
    if number % 2:
        raise KeyError(number)
    return number


def answer_or_hang(number):
    while not number and not noted("hanging"):
        time.sleep(0.01)
    return hang_with_child(None) if number else "done"


class KilledOnce:
    """Plays as `efficiency`, but the first to reach its 50th move takes its process with it."""

    def __init__(self, marker):
        self.marker, self.bot, self.moves = marker, EfficiencyBot(), 0

    def act(self, view):
        self.moves += 1
        if self.moves == 50 and not self.marker.exists():
            self.marker.write_text(psutil.Process().cmdline()[0])
            os.kill(os.getpid(), signal.SIGKILL)
        return self.bot.act(view)
