"""A sheet against the engine's own matches, and against sums worked out by hand."""

import random
from decimal import Decimal
from itertools import takewhile

import pytest

import tingpai as tp
from tests.support.endings import liable, two_claims
from tests.support.sizes import scaled
from tests.support.stacking import variant
from tingpai.answers.sheet import sheet_document
from tingpai.club.ledger import Ledger, enter
from tingpai.club.reckoning import chases, transfers
from tingpai.club.sheet import Entry, Sheet
from tingpai.records.packed_rules import pack_rules
from tingpai.rules.presets import PRESETS

NAMES = ["Ann", "Bo", "Cy", "Di"]


def new_sheet(rules, *entries, **more):
    sheet = Sheet(settings=pack_rules(tp.load_rules(rules)), players=NAMES, **more)
    for entry in entries:
        enter(sheet, entry, len(sheet.entries), True)
    return sheet


def won(player, giver, total, **more):
    return Entry(kind="win", wins=[{"player": player, "total": total, **more}], discarder=giver)


def results_in_play(game, player_at, by_patterns):
    """Each kong and win as it came, and at the end of the wall those who are ready."""
    events, wins, giver, drawn = game.events, {win.seat: win for win in game.wins}, None, None
    for place, event in enumerate(events):
        move, player = str(event.action) * (event.kind == "action"), player_at(event.seat)
        following = [str(each.action) for each in events[place + 1 :] if each.kind != "overruled"]
        drawn = event.tile or drawn
        if event.foul:
            yield Entry(kind="foul", player=player, foul=event.foul.name.lower())
        elif move.startswith("discard"):
            giver = player
        elif move.startswith("kong"):
            yield Entry(kind="kong", player=player, discarder=giver)
        elif "kong" in move and following[0] != "win":
            if not (added := "added" in move) or event.action.tile is drawn:
                yield Entry(kind="kong", player=player, added=added)
        elif move == "win" and events[place - 1].action is not event.action:
            seats = [e.seat for e in takewhile(lambda e: str(e.action) == "win", events[place:])]
            first = wins[event.seat].discarder
            entered = [_entered(wins[seat], player_at(seat), by_patterns) for seat in seats]
            yield Entry(kind="win", wins=entered, discarder=first and player_at(first))
    if len(wins) < 3:
        standing = {
            seat: tp.waits(game.hand(seat), game.rules, missing=game.missing_suit(seat)).waits
            for seat in set(tp.Seat) - set(wins)
        }
        ready = [
            {"player": player_at(seat), "total": max(wait.discard_total for wait in waits)}
            for seat, waits in standing.items()
            if waits
        ]
        yield Entry(kind="draw", wins=ready)


def _entered(win, player, by_patterns):
    keys = {pattern.key: pattern.count for pattern in win.patterns}
    luck = ["after-kong"] * ("discard_after_kong" in keys)
    how = {"patterns": keys} if by_patterns else {"total": win.total, "luck": luck}
    return {"player": player, **how}


def results_of(game, player_at, by_patterns=False):
    """The entries that a scorekeeper would make of a finished hand."""
    if game.rules.pays_in_play:
        yield from results_in_play(game, player_at, by_patterns)
        return
    fouls = [event for event in game.events if event.foul]
    for event in fouls:
        yield Entry(kind="foul", player=player_at(event.seat), foul=event.foul.name.lower())
    if not game.wins:
        yield from [Entry(kind="draw")] * (game.result.kind == "draw")
        return
    wins, payers = [], [seat for seat in tp.Seat if game.scores[seat] < 0]
    for win in game.wins:
        keys = {pattern.key: pattern.count for pattern in win.patterns}
        how = {"patterns": keys} if by_patterns else {"total": "limit" if win.limit else win.total}
        is_liable = not fouls and len(payers) == 1 and game.rules.payments.liability
        wins.append(
            {
                "player": player_at(win.seat),
                "concealed": all(meld.kind.name == "CONCEALED_KONG" for meld in win.hand.melds),
                "luck": ["kong-tile"] * ("robbing_the_kong" in keys),
                "liable": player_at(payers[0]) if is_liable else None,
                **how,
            }
        )
    giver = game.wins[0].discarder
    yield Entry(kind="win", wins=wins, discarder=giver and player_at(giver))


@pytest.mark.parametrize("rules", PRESETS)
def test_a_sheet_that_is_fed_a_match_equals_it(rules):
    bot, wins = tp.make_bot("efficiency"), 0
    for seed in range(scaled(20, 2)):
        match, ledger = tp.Match(rules, seed), Ledger.of(new_sheet(rules))
        fouls = random.Random(seed)
        while True:
            game, now = match.game, ledger.progress
            assert (now.dealer, now.streak) == (match.dealer, game.streak)
            assert now.players == tuple(map(match.player_at, tp.Seat))
            assert now.round is game.round or not match.rules.play.rounds
            if not match.rules.payments.liability and fouls.random() < 0.05:
                game.foul(game.to_act, "false-win", "on purpose")
            while not game.is_over:
                kongs = [each for each in game.legal_actions() if each.kind == "kong"]
                is_eager = kongs and game.rules.pays_in_play
                game.play(kongs[0] if is_eager else bot.act(game.view(game.to_act)))
            for entry in results_of(game, match.player_at, seed % 2):
                assert ledger.add(entry).problem is None, (seed, entry)
            assert ledger.totals == match.scores, (seed, ledger.rows[-1])
            wins += len(game.wins)
            if match.is_over:
                break
            match.next_hand()
        assert ledger.table_points == match.table_points
        assert ledger.progress is None or not match.rules.play.rounds
    assert wins or rules == "botzone"


@pytest.mark.parametrize(
    ("patterns", "total"),
    [
        ({"seven_flowers": 1}, 3),
        ({"eight_flowers": 1}, 8),
        ({"seven_flowers": 1, "all_pungs": 1}, 7),
    ],
)
def test_flowers_that_win_by_themselves_earn_no_self_draw(patterns, total):
    entry = Entry(kind="win", wins=[{"player": 1, "patterns": patterns}])
    assert Ledger.of(new_sheet("hk-common", entry)).rows[0].wins[0].total == total


@pytest.mark.parametrize(
    "game",
    [liable(), two_claims("hk-common"), two_claims(variant("hk", play={"winners": "all"}))],
    ids=["liability", "two winners", "two winners and a bystander"],
)
def test_rare_endings_are_paid_as_the_engine_pays_them(game):
    assert Ledger.of(new_sheet(game.rules, *results_of(game, int))).totals == game.scores


def test_a_win_by_its_tiles_takes_its_winds_from_the_sheet():
    hand = {"player": 1, "hand": "[EEE] 123m 456m 789m 99m"}
    first, later = (
        Ledger.of(new_sheet("mcr", *before, Entry(kind="win", wins=[hand], discarder=2))).rows[-1]
        for before in ([], [Entry(kind="draw")])
    )
    assert {p.key for p in later.wins[0].patterns} - {p.key for p in first.wins[0].patterns} == {
        "seat_wind"
    }


def test_the_rest_follows_a_correction():
    sheet = new_sheet("taiwanese", won(0, 1, 2), won(0, None, 3), won(2, 0, 1))
    assert [row.progress.streak for row in Ledger.of(sheet).rows] == [0, 1, 2]
    enter(sheet, won(3, 1, 2), 0, False)
    rows = Ledger.of(sheet).rows
    assert [(row.progress.dealer, row.progress.streak) for row in rows] == [(0, 0), (1, 0), (2, 0)]
    afresh = new_sheet("taiwanese", won(3, 1, 2), won(0, None, 3), won(2, 0, 1))
    assert rows[-1].totals == Ledger.of(afresh).totals
    assert sheet.struck_out[0].wins[0].player == 0


def test_an_entry_that_a_correction_upsets_is_kept_and_marked():
    sheet = new_sheet("mcr", won(0, 1, 8))
    enter(sheet, Entry(kind="foul", player=0), 0, True)
    foul, win = Ledger.of(sheet).rows
    assert (foul.changes, win.changes) == ((-40, 0, 0, 0), (0, 0, 0, 0))
    assert "Ann cannot win this hand" in win.problem


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (won(0, 1, 7), "under the minimum of 8"),
        (won(0, 0, 8), "cannot be the discarder"),
        (won(0, 1, "limit"), "no limit hands"),
        (won(0, 1, 8, hand="123m"), "one of its total"),
        (Entry(kind="win", wins=[{"player": p, "total": 8} for p in (0, 1)], discarder=2), "first"),
        (Entry(kind="foul"), "needs its player"),
    ],
)
def test_a_wrong_entry_is_refused(entry, words):
    with pytest.raises(tp.TingpaiError, match=words):
        new_sheet("mcr", entry)


@pytest.mark.parametrize("rules", ["mcr", "hk", "hk-common", "korean", "taiwanese"])
def test_what_overtakes_is_the_least_total_that_does(rules):
    rng, book = random.Random(rules), tp.load_rules(rules)
    totals = range(book.minimum, (book.cap or 400) + 1)
    for _ in range(scaled(4, 2)):
        hands = [won(*rng.sample(range(4), 2), rng.choice(totals[:5])) for _ in range(3)]
        ledger = Ledger.of(new_sheet(rules, *hands))

        def passes(chase, givers, total, ledger=ledger):
            def after(giver):
                trial = Ledger(book, NAMES, ledger.progress, totals=ledger.totals)
                return trial.add(won(chase.player, giver, total)).totals

            return all(each[chase.player] > each[chase.rival] for each in map(after, givers))

        found = chases(book, ledger.progress, ledger.totals)
        assert len(found) == sum(a < b for a in ledger.totals for b in ledger.totals)
        for chase in found:
            others = set(range(4)) - {chase.player, chase.rival}
            for need, givers in zip(chase[3:], ([None], [chase.rival], others), strict=True):
                enough = (total for total in [*totals, "limit"] if passes(chase, givers, total))
                assert need == next(enough, None)


def test_a_few_transfers_settle_everything():
    rng = random.Random(0)
    for _ in range(200):
        owed = dict(enumerate(rng.choices(range(-5, 6), k=4)))
        found = transfers(list(owed.values()))
        for payer, payee, points in found:
            owed[payer], owed[payee] = owed.get(payer, 0) + points, owed.get(payee, 0) - points
        assert [owed[player] for player in range(4)] == [0] * 4 and len(found) <= 4


def test_the_end_gives_table_points_and_exact_money():
    sheet = new_sheet("mcr", won(1, 2, 9), stake=Decimal("0.10"), stopped=False)
    sheet.stopped = True
    document = sheet_document(sheet, "en")
    assert (document["totals"], document["ranks"]) == ([-8, 33, -17, -8], [2, 1, 4, 2])
    assert document["table_points"] == [1.5, 4, 0, 1.5]
    assert [each["money"] for each in document["transfers"]] == ["1.70", "0.80", "0.80"]
