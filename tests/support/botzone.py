"""Fixed deals for Botzone games, and programs to play them."""

import shlex
import sys
from collections import Counter
from pathlib import Path

import tingpai as tp
from tingpai.botzone.process import ProgramError
from tingpai.botzone.programs import ProgramBot
from tingpai.notation import read_tiles
from tingpai.rules.actions import ActionKind
from tingpai.tiles import PLAYING_TILES

SAMPLE = Path(__file__).with_name("botzone_program.py")
# On East's 5m, South can chow, West can pung and North can win.
HANDS = ("1479m258p369sESC", "46m1469p2479sWNF", "55m1369p1478sWNF", "34m345p345s678sPP")


def dealt(*draws, hands=HANDS):
    """A game in which each seat, from East on, first draws the tiles given for it."""
    fronts = [
        [*read_tiles(hand), *(read_tiles(drawn) if drawn else ())]
        for hand, drawn in zip(hands, (*draws, "", "", "", ""), strict=False)
    ]
    rest = Counter(PLAYING_TILES * 4) - Counter(tile for front in fronts for tile in front)
    spare = list(rest.elements())
    wall = []
    for front in fronts:
        wall += [*front, *(spare.pop() for _ in range(34 - len(front)))]
    return tp.Game("botzone", wall=wall, round="E")


def sample(*options):
    return "cmd:" + shlex.join([sys.executable, "-S", str(SAMPLE), *map(str, options)])


class Keen:
    """Takes the best claim on offer, and otherwise gives back what it draws."""

    def __init__(self, *kinds):
        self.kinds = kinds or (ActionKind.WIN, ActionKind.KONG, ActionKind.PUNG, ActionKind.CHOW)

    def act(self, view):
        legal = view.legal_actions()
        wanted = [action for kind in self.kinds for action in legal if action.kind == kind]
        plain = [action for action in legal if action.kind in (ActionKind.PASS, ActionKind.DISCARD)]
        return next(iter(wanted or [a for a in plain if a.tile == view.drawn] or plain))


class Wired(ProgramBot):
    """A program without the process: `respond` gives each response, or None to crash."""

    def __init__(self, respond):
        super().__init__(shlex.join([sys.executable, "-S", "-c", ""]))
        self.respond = respond
        self.turns = []

    def start_game(self, seed=0):
        super().start_game(seed)
        self.turns = []

    def _ask(self, request):
        self.turns.append((request, self.respond(request)))
        if self.turns[-1][1] is None:
            raise ProgramError("it crashed")
        return self.turns[-1][1]


def scripted(special=None):
    """Gives back what it draws and passes otherwise, but for the responses in `special`."""

    def respond(request):
        usual = "PLAY" + request[1:] if request.startswith("2") else "PASS"
        return (special or {}).get(request, usual)

    return Wired(respond)
