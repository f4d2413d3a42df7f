"""A score sheet, worked out. Lists run by player, in the order of the first hand's seats."""

from __future__ import annotations

from typing_extensions import TypedDict

from tingpai.answers.payments import win_notes
from tingpai.answers.question import SeatName, seat_name
from tingpai.answers.score import ScoreDocument, score_document
from tingpai.club.ledger import Ledger, Row, is_over
from tingpai.club.reckoning import Need, chases, transfers
from tingpai.club.sheet import Entry, Sheet
from tingpai.club.spreadsheets import csv_text
from tingpai.locales.names import amount
from tingpai.locales.phrases import say
from tingpai.locales.translation import translate
from tingpai.table.progress import Progress
from tingpai.tiles import SEATS, Seat


class DealDocument(TypedDict):
    """`label` is as in East 2. `new_seats` says that the players move before this hand."""

    hand_number: int
    label: str
    round: SeatName
    streak: int
    dealer: int
    seats: list[SeatName]
    new_seats: bool


class RowDocument(TypedDict):
    """`entry` is as it was entered. One with a `problem` moves no points."""

    entry: Entry
    deal: DealDocument | None
    text: str
    changes: list[int]
    totals: list[int]
    wins: list[ScoreDocument]
    problem: str | None


class ChaseDocument(TypedDict):
    """The least total that takes `player` past `rival` in one hand; null if none does."""

    player: int
    rival: int
    behind: int
    self_drawn: Need
    from_rival: Need
    from_another: Need


class TransferDocument(TypedDict):
    """A null stands for the club. `money` is exact, as text."""

    payer: int | None
    payee: int | None
    points: int
    money: str


class SheetDocument(TypedDict):
    """`table_points` and `transfers` are as if the match ended now."""

    title: str
    rules: str
    players: list[str]
    stake: str
    revision: int
    stopped: bool
    is_over: bool
    next: DealDocument | None
    left: list[int]  # who has won in the hand that is going on
    rows: list[RowDocument]
    totals: list[int]
    ranks: list[int]
    table_points: list[float]
    chases: list[ChaseDocument]
    transfers: list[TransferDocument]


def sheet_document(sheet: Sheet, lang: str) -> SheetDocument:
    ledger = Ledger.of(sheet)
    totals, now = ledger.totals, None if sheet.stopped else ledger.progress
    return {
        "title": sheet.title,
        "rules": sheet.rules.name,
        "players": sheet.players,
        "stake": f"{sheet.stake:f}",
        "revision": sheet.revision,
        "stopped": sheet.stopped,
        "is_over": is_over(sheet, ledger),
        "next": _deal(now, ledger.hand_number, lang) if now else None,
        "left": ledger.left,
        "rows": [row_document(sheet, row, lang) for row in ledger.rows],
        "totals": list(totals),
        "ranks": [1 + sum(other > total for other in totals) for total in totals],
        "table_points": list(ledger.table_points),
        "chases": [
            ChaseDocument(**chase._asdict())  # type: ignore[typeddict-item]
            for chase in (chases(sheet.rules, now, totals) if now else ())
        ],
        "transfers": [
            {"payer": payer, "payee": payee, "points": points, "money": f"{points * sheet.stake:f}"}
            for payer, payee, points in transfers(totals)
        ],
    }


def _deal(now: Progress, hand_number: int, lang: str) -> DealDocument:
    round, deals = now.round or Seat.E, now.deals_passed % len(SEATS)
    label = say("sheet.deal", lang, round=say(f"seat.{round}", lang), number=deals + 1)
    before = Progress(now.play, max(now.deals_passed - 1, 0)).players
    return {
        "hand_number": hand_number,
        "label": f"{label} +{now.streak}" if now.streak else label,
        "round": seat_name(round),
        "streak": now.streak,
        "dealer": now.dealer,
        "seats": [seat_name(now.seat_of(player)) for player in range(len(SEATS))],
        "new_seats": not (now.streak or now.play.winner_deals)
        and now.players not in (before, before[1:] + before[:1]),
    }


def row_document(sheet: Sheet, row: Row, lang: str) -> RowDocument:
    rules, now = sheet.rules, row.progress
    # With liability or several winners, a win's own shares are not what is paid.
    is_plain = now and len(row.wins) == 1 and row.entry.wins[0].liable is None
    streak = now.streak if now else 0
    return {
        "entry": row.entry,
        "deal": _deal(now, row.hand_number, lang) if now else None,
        "text": _row_text(sheet, row, lang),
        "changes": list(row.changes),
        "totals": list(row.totals),
        "wins": [
            score_document(
                win, rules, lang, win_notes(win, rules, lang, streak) if is_plain else []
            )
            for win in row.wins
        ],
        "problem": row.problem and translate(row.problem, lang),
    }


def _row_text(sheet: Sheet, row: Row, lang: str) -> str:
    entry, names = row.entry, sheet.players
    parts = [say(f"sheet.{entry.kind}", lang)] if entry.kind in ("draw", "adjustment") else []
    if entry.kind == "foul" and entry.player is not None:
        foul = say(f"setting.fouls.{entry.foul}", lang)
        parts.append(say("sheet.fouled", lang, name=names[entry.player], foul=foul))
    if entry.kind == "kong" and entry.player is not None:
        kind = "claimed" if entry.discarder is not None else "added" if entry.added else "concealed"
        giver = names[entry.discarder or 0]
        parts.append(say(f"sheet.kong.{kind}", lang, name=names[entry.player], giver=giver))
    for win in entry.wins if entry.kind == "draw" else ():
        parts.append(say("sheet.ready", lang, name=names[win.player]))
    for place, win in enumerate(entry.wins if entry.kind == "win" else ()):
        total = "?"
        if place < len(row.wins):
            scored = row.wins[place]
            total = (
                say("limit", lang)
                if scored.limit
                else amount(scored.total, sheet.rules.family, lang)
            )
        key = "sheet.self-drawn" if entry.discarder is None else "sheet.won"
        giver = names[entry.discarder or 0]
        parts.append(say(key, lang, name=names[win.player], total=total, giver=giver))
        if win.liable is not None:
            parts.append(say("sheet.liable", lang, name=names[win.liable]))
    return say("paid.between-wins", lang).join(filter(None, [*parts, entry.note]))


def sheet_csv(document: SheetDocument, lang: str) -> str:
    rows: list[list[object]] = [
        [number, row["text"], *row["changes"]] for number, row in enumerate(document["rows"], 1)
    ]
    header = [say("column.number", lang), say("sheet.entry", lang), *document["players"]]
    return csv_text([header, *rows, ["", say("column.total", lang), *document["totals"]]])
