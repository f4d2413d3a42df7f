"""Players that reach the rare corners of the rules, and the checks that every game must pass."""

import random
from collections import Counter
from itertools import pairwise

import tingpai as tp
from tingpai.rules.actions import OPENING_KINDS, ActionKind
from tingpai.table.record import EventKind, FoulKind
from tingpai.tiles import FLOWERS, PLAYING_TILES, SEATS, Suit


def eager_choice(game, rng):
    """Mostly wins, kongs and claims when it can, and discards toward a ready hand."""
    actions = game.legal_actions()
    if len(actions) == 1 or rng.random() < 0.08:
        return rng.choice(actions)
    for kind in (ActionKind.WIN, ActionKind.KONG, ActionKind.DECLARE, ActionKind.PUNG):
        if wanted := [action for action in actions if action.kind is kind]:
            return rng.choice(wanted)
    if actions[0].kind in (ActionKind.PASS, *OPENING_KINDS):
        return rng.choice(actions)
    hand = game.hand(game.to_act)
    rng.shuffle(actions)
    return min(actions, key=lambda action: tp.shanten(hand.without_tile(action.tile), game.rules))


def random_game(rules, seed, watch=None):
    """One game in four is played eagerly and the rest at random; one in eight has fouls."""
    rng = random.Random(seed)
    game = tp.Game(rules, seed, round=rng.choice(SEATS), streak=rng.randrange(3))
    while not game.is_over:
        if watch:
            watch(game)
        if seed % 8 == 1 and rng.random() < 0.02:
            game.foul(game.to_act, rng.choice(list(FoulKind)), "on purpose")
        else:
            game.play(rng.choice(game.legal_actions()) if seed % 4 else eager_choice(game, rng))
    return game


def full_set(rules):
    kinds = [tile for tile in PLAYING_TILES if tile.suit is not Suit.BAMBOO or "s" in rules.suits]
    kinds = [tile for tile in kinds if rules.honours or not tile.is_honour]
    return Counter({**dict.fromkeys(kinds, 4), **dict.fromkeys(FLOWERS[: rules.flowers], 1)})


def check_tiles_conserved(game):
    tiles = Counter(game.wall)
    for seat in SEATS:
        hand = game.hand(seat)
        tiles.update([*hand.tiles, *game.discards(seat), *game.flowers(seat)])
        tiles.update(tile for meld in hand.melds for tile in meld.tiles)
        assert len(hand.tiles) // 3 + len(hand.melds) == game.rules.sets
    tiles.update(_tile_added_to_a_pung(game))
    tiles.update(_tiles_of_those_who_left(game))
    assert tiles == full_set(game.rules)


def _tiles_of_those_who_left(game):
    """A self-drawn winning tile lies beside its hand, and so does a robbed one."""
    moves = [e for e in game.events if e.kind in (EventKind.DRAW, EventKind.ACTION)]
    last_draw = max((n for n, e in enumerate(moves) if e.kind is EventKind.DRAW), default=0)
    for place, (before, event) in enumerate(
        pairwise(moves if game.rules.play.wins_to_end > 1 else ())
    ):
        is_robbed = str(before.action).startswith("added") and place < last_draw
        is_drawn = before.kind is EventKind.DRAW or str(before.action).startswith(("miss", "give"))
        if str(event.action) == "win" and (is_robbed or is_drawn):
            yield game.won_on(event.seat)


def _tile_added_to_a_pung(game):
    """It lies apart while it can be robbed, and stays there if it is."""
    for event in reversed(game.events):
        if event.kind is EventKind.DRAW:
            break
        if event.kind is EventKind.ACTION and str(event.action).startswith("added kong"):
            return [] if event.action.meld in game.melds(event.seat) else [event.action.tile]
    return []


def check_finished(game):
    check_tiles_conserved(game)
    record = game.record
    fouls = [event.foul.name.lower() for event in record.events if event.kind is EventKind.FOUL]
    unclaimed = sum(getattr(game.rules.fouls, foul).to_nobody for foul in fouls)
    assert sum(game.scores) == -unclaimed
    moved = Counter()
    for payment in game.payments:
        moved.update({payment.payer: -payment.points, payment.payee: payment.points})
    assert tuple(moved[seat] for seat in SEATS) == game.scores
    assert bool(game.wins) == (game.result.kind == "win")
    for win in game.wins:
        assert win.legal
    if game.wins:
        assert game.wins[0].total == game.result.total
    again = tp.replay(record)
    assert again.result == game.result
    assert again.record == record
