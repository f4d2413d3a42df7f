"""Why each seat pays what it does. Every amount is the engine's; this only takes it apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from operator import attrgetter

from typing_extensions import TypedDict

from tingpai.answers.question import SeatName, seat_name
from tingpai.locales.names import amount
from tingpai.locales.phrases import PHRASES, say
from tingpai.rules.actions import WIN
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.rules.stated import StatedWin, Win, settled
from tingpai.table.game import Game, View
from tingpai.table.narration import actor_name
from tingpai.table.record import EventKind, Payment
from tingpai.tiles import SEATS, MeldKind, Seat, Tile


@dataclass(frozen=True, slots=True)
class Working:
    """A payment is dealer_times * (ante + times * (units + dealer_units))."""

    ante: int
    times: int
    units: int
    dealer_units: int
    dealer_times: int


@dataclass(frozen=True, slots=True)
class Note:
    """One fact about a payment. Its words are under `paid.KIND`."""

    kind: str
    seats: tuple[Seat, ...] = ()
    points: int = 0
    working: Working | None = None
    payee: Seat | None = None


class NoteDocument(TypedDict):
    """One fact about who pays what."""

    kind: str
    seats: list[SeatName]
    points: int
    text: str


def uncapped(win: Win) -> int:
    if isinstance(win, StatedWin):
        return win.uncapped
    return sum(pattern.points * pattern.count for pattern in win.patterns)


def win_notes(win: Win, rules: Rules, lang: str, streak: int = 0) -> list[NoteDocument]:
    return _worded(_win_notes(win, rules, streak), rules, win.total, lang)


def _win_notes(
    win: Win, rules: Rules, streak: int, liable: Seat | None = None, excused: Sequence[Seat] = ()
) -> list[Note]:
    """The cap, what the total is worth, and the shares. The `excused` pay no share."""
    if not win.legal:
        return []
    notes = _cap_notes(win)
    payers = [seat for seat in SEATS if win.payments[seat] < 0 and seat not in excused]
    alike: dict[tuple[str, int, Working | None], list[Seat]] = {}
    for payer in sorted(payers, key=lambda seat: seat is not win.discarder):
        role = _role(win, rules, payer)
        owed = -win.payments[payer]
        alike.setdefault((role, owed, _working(win, rules, streak, payer, role)), []).append(payer)
    worth = max((working.units for *_, working in alike if working and working.times), default=None)
    if rules.payments.discarder_table:
        notes.append(Note("by-table"))
    elif worth not in (None, win.total):
        notes.append(Note("limit-worth" if win.limit else "worth", points=worth))
    notes += [Note(role, tuple(seats), owed, how) for (role, owed, how), seats in alike.items()]
    if any(win.payments[seat] < 0 for seat in excused):
        notes.append(Note("excused"))
    if liable is not None and isinstance(win, Score):
        # Nobody pays a share of their own, so the shares only show how the sum came about.
        notes = [replace(note, kind="share") if note.seats else note for note in notes]
        notes.insert(0, Note(_liability(win, rules), (liable,), win.payments[win.seat]))
    return notes


def ending_notes(
    table: Game | View, wins: Sequence[Score], lang: str
) -> tuple[list[list[NoteDocument]], list[NoteDocument]]:
    """The notes of each win, then those of the hand as a whole."""
    rules, winners = table.rules, tuple(win.seat for win in wins)
    whole = list(_ledger_notes(table.payments)) if rules.pays_in_play else []
    if rules.play.wins_to_end > 1:
        winners = ()  # Those who have left are in no win's payments.
    elif len(wins) > 1:
        whole.append(Note("winners", winners))
    outranked = [e.seat for e in table.events if e.kind is EventKind.OVERRULED and e.action is WIN]
    if outranked:
        whole.append(Note("outranked", tuple(outranked)))
    offenders = sorted({event.seat for event in table.events if event.kind is EventKind.FOUL})
    if offenders and wins and not rules.pays_in_play:
        whole.append(Note("fouls", tuple(offenders)))
    # The engine keeps only the sums, so the liable seats are those that account for them.
    suspects = (None, *SEATS) if rules.payments.liability else (None,)
    for liable in product(suspects, repeat=len(wins)):
        if not rules.payments.liability or tuple(settled(wins, liable)) == table.scores:
            of_wins = [
                _win_notes(win, rules, table.streak, seat, winners if seat is None else ())
                for win, seat in zip(wins, liable, strict=True)
            ]
            break
    else:  # Penalties hide who paid for the win.
        of_wins = [_cap_notes(win) for win in wins]
    worded = [
        _worded(notes, rules, win.total, lang) for win, notes in zip(wins, of_wins, strict=True)
    ]
    return worded, _worded(whole, rules, 0, lang)


def _ledger_notes(payments: Sequence[Payment]) -> Iterator[Note]:
    """Every point that moved, in order. Those who pay alike for one thing share a line."""
    for (kind, payee, points), alike in groupby(payments, attrgetter("kind", "payee", "points")):
        payers: list[Seat] = []
        for payment in alike:
            if payment.payer in payers:
                yield Note(f"for-{kind}", tuple(payers), points, None, payee)
                payers = []
            payers.append(payment.payer)
        yield Note("deducted" if payee is None else f"for-{kind}", (*payers,), points, None, payee)


def _cap_notes(win: Win) -> list[Note]:
    return [Note("cap", points=uncapped(win))] if uncapped(win) > win.total else []


def _role(win: Win, rules: Rules, payer: Seat) -> str:
    if win.discarder is None:
        return "self-draw"
    if payer is not win.discarder:
        return "bystander"
    keys = [each.key for each in win.patterns] + [each.key for each in win.not_counted]
    is_robbed = win.winner.robbed if isinstance(win, StatedWin) else "robbing_the_kong" in keys
    if is_robbed and rules.payments.robbed_kong == "self-draw":
        return "robbed"
    for_all = rules.payments.discarder_pays_all and not rules.payments.discarder_table
    return "discarder-for-all" if for_all else "discarder"


def _working(win: Win, rules: Rules, streak: int, payer: Seat, role: str) -> Working | None:
    """None where no formula gives the payment."""
    terms = rules.payments
    if terms.discarder_table or role == "robbed":
        return None
    if role == "self-draw":
        ante, times = terms.self_draw.ante, terms.self_draw.times
        is_concealed = win.winner.concealed if isinstance(win, StatedWin) else not _claimed(win)
        ante += terms.concealed_self_draw_ante * is_concealed
    elif role == "bystander":
        ante, times = terms.bystander.ante, terms.bystander.times
    else:
        others = 2 * terms.discarder_pays_all
        ante = (terms.discarder.ante + others * terms.bystander.ante) * terms.discarder_multiplier
        times = (
            terms.discarder.times + others * terms.bystander.times
        ) * terms.discarder_multiplier
    times *= terms.rate
    repeats = min(streak, terms.streak_cap or streak)
    with_dealer = Seat.E in (payer, win.seat)
    dealer_units = terms.dealer_units + terms.streak_units * repeats if with_dealer else 0
    dealer_times = terms.dealer_times if with_dealer else 1
    owed = -win.payments[payer]
    units = (owed // dealer_times - ante) // times - dealer_units if times else 0
    is_exact = dealer_times * (ante + times * (units + dealer_units)) == owed
    return Working(ante, times, units, dealer_units, dealer_times) if is_exact else None


def _claimed(win: Score) -> list[Tile]:
    return [meld.tile for meld in win.hand.melds if meld.kind is not MeldKind.CONCEALED_KONG]


def _liability(win: Score, rules: Rules) -> str:
    named = rules.payments.liability
    shown = _claimed(win)
    if win.discarder is None:
        has_dragons = set("CFP") <= set(map(str, shown))
        return "third-dragon" if has_dragons and "third-dragon" in named else "twelve-tiles"
    suits = {tile.suit for tile in (*win.hand.tiles, *(meld.tile for meld in win.hand.melds))}
    is_flush = len(shown) >= 3 and len(suits) == 1 and not win.win.is_honour
    return "nine-tiles" if is_flush and "nine-tiles" in named else "end-of-wall"


def _note_text(note: Note, rules: Rules, total: int, lang: str) -> str:
    """`total` is that of the win which the note is about."""
    names = [say("play.by.other", lang, seat=say(f"seat.{seat}", lang)) for seat in note.seats]
    seats = say("list-separator", lang).join(names[:-1])
    seats = say("paid.and", lang, first=seats, last=names[-1]) if seats else "".join(names)
    worth = amount(total, rules.family, lang)
    points = str(note.points)
    if note.working:
        shown = worth if note.working.units == total else str(note.working.units)
        formula = _formula(note.working, shown, lang)
        if note.points == note.working.ante:
            points = formula
        elif note.points != note.working.units:
            points = f"{points} = {formula}"
    key = f"paid.{note.kind}"
    key += ".several" if len(names) > 1 and f"{key}.several" in PHRASES else ""
    payee = "" if note.payee is None else actor_name(note.payee, None, lang)
    if payee:
        key = "paid.ledger" + ".several" * (len(names) > 1)
        cause = say(f"paid.{note.kind}", lang, payee=payee)
        return say(key, lang, seats=seats, points=points, payee=payee, cause=cause)
    return say(key, lang, seats=seats, points=points, total=worth)


def _formula(working: Working, units: str, lang: str) -> str:
    def scaled(terms: list[str], factor: str) -> list[str]:
        joined = " + ".join(terms)
        return [f"({joined}) x {factor}" if len(terms) > 1 else f"{joined} x {factor}"]

    terms = [units] if working.times else []
    if terms and working.dealer_units:
        terms.append(say("paid.dealer", lang, count=working.dealer_units))
    if working.times > 1:
        terms = scaled(terms, str(working.times))
    if working.ante:
        terms.insert(0, say("paid.ante", lang, count=working.ante))
    if working.dealer_times > 1:
        terms = scaled(terms, say("paid.dealer", lang, count=working.dealer_times))
    return " + ".join(terms)


def _worded(notes: Iterable[Note], rules: Rules, total: int, lang: str) -> list[NoteDocument]:
    return [
        {
            "kind": note.kind,
            "seats": list(map(seat_name, note.seats)),
            "points": note.points,
            "text": _note_text(note, rules, total, lang),
        }
        for note in notes
    ]
