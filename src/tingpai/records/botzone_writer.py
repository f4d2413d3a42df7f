"""Writes a hand as a Botzone match log, on one line."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.messages import Message
from tingpai.records.botzone_reader import ANSWERED, FOUL_CODES, SEAT_KEYS
from tingpai.records.botzone_wording import (
    answer_for,
    code_of,
    deal_request,
    draw_request,
    move_request,
    start_request,
)
from tingpai.records.contest import fans_of, judge_for, labels_of, named_tile, verb_of
from tingpai.records.drafts import json_text
from tingpai.rules.actions import Action
from tingpai.table.game import Game
from tingpai.table.record import Event, EventKind, FoulKind, Record
from tingpai.tiles import SEATS, Seat

_SITE_CAUSE = re.compile(rf"([A-Z]{{2,4}})(?:{ANSWERED}(.*))?", re.DOTALL)
# For a foul that did not happen on the site: a code and an answer that would earn it.
_STAND_INS = {
    FoulKind.FALSE_WIN: ("WH", "HU"),
    FoulKind.FALSE_WIN_NOT_READY: ("WH", "HU"),
    FoulKind.ILLEGAL_MOVE: ("WA", "ILLEGAL"),
    FoulKind.FORFEIT: ("RE", ""),
}


def hand_text(record: Record) -> str:
    judge_for(Message("a Botzone log"), record)
    log = _Log(record)
    for event in record.events:
        log.follow(event)
    log.close()
    return json_text(log.entries) + "\n"


class _Log:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = Game.from_deal(record)
        self.entries: list[dict[str, Any]] = []
        self.answers: dict[Seat, dict[str, str]] = {}
        self.claim: Action | None = None  # a chow or pung, whose request also has the discard
        wind = int(record.round)
        self._judge([start_request(seat, record.round) for seat in SEATS], action="INIT", quan=wind)
        if labels := labels_of(record):
            self.entries[0]["labels"] = labels
        if None not in record.deal[0]:
            hands = [[code_of(tile) for tile in tiles] for tiles in record.deal]
            deals = [deal_request(tiles) for tiles in record.deal]
            self._judge(deals, action="DEAL", hand=hands)

    def _judge(self, content: list[Any], command: str = "request", **display: object) -> None:
        if self.entries:
            passed = {"verdict": "OK", "response": "PASS"}
            self.entries.append({SEAT_KEYS[s]: self.answers.get(s, passed) for s in SEATS})
        self.answers = {}
        display["tileCnt"] = [self.game.wall_left(seat) for seat in SEATS]
        by_seat = dict(zip(SEAT_KEYS, content, strict=True))
        output = {"command": command, "content": by_seat, "display": display}
        self.entries.append({"output": output, "verdict": "OK"})

    def _answer(self, seat: Seat, response: str) -> None:
        self.answers[seat] = {"verdict": "OK", "response": response}

    def follow(self, event: Event) -> None:
        seat, action = event.seat, event.action
        if event.kind is EventKind.OVERRULED and action:
            self._answer(seat, answer_for(action) + self._any_discard_after(seat, action))
        self.game.follow(event)
        if event.kind is EventKind.DRAW:
            code = code_of(event.tile)
            requests = [draw_request(other, event) for other in SEATS]
            self._judge(requests, action="DRAW", player=int(seat), tile=code)
        elif event.kind is EventKind.ACTION and action:
            self._act(seat, action)

    def _any_discard_after(self, seat: Seat, action: Action) -> str:
        """A losing chow or pung names a discard that never happens, and that no record keeps."""
        if action.meld is None or verb_of(action) == "kong":
            return ""
        left = Counter([*self.game.hand(seat).tiles, action.tile]) - Counter(action.meld.tiles)
        return " " + code_of(next(iter(left)))

    def _act(self, seat: Seat, action: Action) -> None:
        verb = verb_of(action)
        if verb in ("chow", "pung"):
            self.claim = action
            return
        claim, self.claim = self.claim, None
        answer = answer_for(claim, action) if claim else answer_for(action)
        self._answer(seat, answer)
        if verb == "win":
            return
        word = answer.split()[0]
        display = {"action": word, "player": int(seat), "tile": code_of(action.tile)}
        if claim and word == "CHI":
            display["tileCHI"] = code_of(named_tile(claim))
        request = move_request(seat, answer)
        self._judge([request] * len(SEATS), "request", **display)

    def close(self) -> None:
        result = self.record.result
        if self.claim or (self.answers and not (result and result.winner)):
            raise TingpaiError(
                "a Botzone log cannot hold a hand that stops in the middle of a claim"
            )
        if result is None:
            return
        scores = list(result.scores)
        if result.winner:
            self.game.pass_all()
            fans = fans_of(self.game.wins[0])
            self._judge(
                scores,
                "finish",
                action="HU",
                fan=[{"cnt": count, "name": name, "value": value} for name, count, value in fans],
                fanCnt=result.total,
                player=int(result.winner),
                score=scores,
            )
        elif result.offender:
            self._close_by_foul(self.record.events[-1], scores)
        else:
            self._judge(scores, "finish", action="HUANG")

    def _close_by_foul(self, event: Event, scores: list[int]) -> None:
        code, answer = _STAND_INS[event.foul or FoulKind.ILLEGAL_MOVE]
        own = _SITE_CAUSE.fullmatch(event.cause)
        is_forfeit = code not in FOUL_CODES
        if own and (own[1] not in (*FOUL_CODES, "HU", "OK") if is_forfeit else own[1] == code):
            code, answer = own[1], own[2] or ""
        self.answers[event.seat] = {"verdict": code if is_forfeit else "OK", "response": answer}
        self._judge(
            scores,
            "finish",
            action=code,
            player=int(event.seat),
            score=scores,
            foul=event.foul,
            cause=event.cause,
        )
