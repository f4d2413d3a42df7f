"""Follows the site's requests, and answers with the move that scores best."""

from copy import deepcopy
from typing import Any, Callable, Dict, List, Optional

import numpy as np

from tingpai.botzone.standalone.planes import full_planes, kit_planes
from tingpai.botzone.standalone.table import CODES, SEATS, Move, Table
from tingpai.botzone.standalone.valuing import Valuer

_WORDS = {"discard": "PLAY", "concealed kong": "GANG", "added kong": "BUGANG"}


Scorer = Callable[[Table, List[Move]], List[float]]


def network_scorer(settings: Dict[str, Any], logits: Callable[[Any], Any]) -> Scorer:
    planes = kit_planes if settings["is_kit"] else full_planes
    indices = {Move(*move): index for index, move in enumerate(settings["moves"])}

    def scores(table: Table, moves: List[Move]) -> List[float]:
        found = logits(planes(table))
        return [found[indices[move]] for move in moves]

    return scores


def joint_scorer(valuer: Valuer, network: Scorer, say: float, least_log: float) -> Scorer:
    """As bots/portable.py weighs them."""

    def scores(table: Table, moves: List[Move]) -> List[float]:
        points, logits = valuer.scores(table, moves), np.array(network(table, moves))
        logs = np.maximum(logits - np.logaddexp.reduce(logits), least_log)
        return list(points + say * valuer.stake * logs)

    return scores


class Player:
    def __init__(self, scores: Scorer) -> None:
        self._scores = scores
        self._table = Table(0, 0)
        self._lost = False
        self._last_response = ""

    def answer(self, request: str, given: Optional[str] = None) -> str:
        """`given` is the response that was made to it, when the history is gone through again."""
        words = request.split()
        if words[:1] == ["0"]:
            self._lost = False
        # Where the game cannot be followed, this is always legal.
        response = given or (" ".join(["PLAY", *words[1:]]) if words[:1] == ["2"] else "PASS")
        try:
            if not self._lost and self._hear(words) and given is None:
                response = self._choose()
        except (IndexError, KeyError, ValueError):
            self._lost = True
        self._last_response = response
        return response

    def _hear(self, words: List[str]) -> bool:
        """Returns whether there may be something to choose."""
        table = self._table
        if words[0] == "0":
            self._table = Table(int(words[1]), int(words[2]))
        elif words[0] == "1":
            for code in words[1 + SEATS :]:
                table.hand[CODES.index(code)] += 1
        elif words[0] == "2":
            table.draw(table.seat, CODES.index(words[1]))
            return True
        else:
            seat = int(words[1])
            self._follow(seat, words[2], [CODES.index(code) for code in words[3:]])
            return seat != table.seat and table.offer is not None
        return False

    def _follow(self, seat: int, verb: str, tiles: List[int]) -> None:
        table = self._table
        if verb == "DRAW":
            table.draw(seat, None)
        elif verb == "BUGANG":
            table.meld(seat, Move("added kong", tiles[0]))
        elif table.offer is not None and verb != "PLAY":
            claim = {"GANG": "kong", "PENG": "pung", "CHI": "chow"}[verb]
            table.meld(seat, Move(claim, table.offer, *tiles[:-1]))
        elif verb == "GANG":
            # Not even its maker is told the tile.
            own = self._last_response.split()[1:] if seat == table.seat else []
            table.meld(seat, Move("concealed kong", *map(CODES.index, own)))
        if verb in ("PLAY", "PENG", "CHI"):
            table.discard(seat, tiles[-1])

    def _choose(self) -> str:
        if self._table.can_win():
            return "HU"
        move = self._best(self._table)
        if move.verb in _WORDS:
            return f"{_WORDS[move.verb]} {CODES[move.tile]}"
        if move.verb in ("pass", "kong"):
            return "PASS" if move.verb == "pass" else "GANG"
        after = deepcopy(self._table)
        after.meld(after.seat, move)
        claim = "PENG" if move.verb == "pung" else f"CHI {CODES[move.middle]}"
        return f"{claim} {CODES[self._best(after).tile]}"

    def _best(self, table: Table) -> Move:
        moves = table.moves()
        scores = self._scores(table, moves) if len(moves) > 1 else [0.0]
        return moves[scores.index(max(scores))]
