"""Games on stacked walls, played from a short script."""

import random
from collections import Counter
from dataclasses import replace

import tingpai as tp
from tests.support.games import full_set
from tingpai.notation import read_tiles
from tingpai.rules.actions import PASS, ActionKind
from tingpai.tiles import SEATS


def variant(name, **sections):
    """A preset with some settings changed, as in `variant("hk", play={"dead_wall": 0})`."""
    rules = tp.load_rules(name)
    changes = {
        key: replace(getattr(rules, key), **value) if isinstance(value, dict) else value
        for key, value in sections.items()
    }
    if sections.get("flowers") == 0:
        changes["patterns"] = {
            key: replace(rule, excludes=tuple(e for e in rule.excludes if "flower" not in e))
            for key, rule in rules.patterns.items()
            if "flower" not in key
        }
    return replace(rules, **changes)


def stacked(rules, draws="", back="", last="", streak=0, round="E", **hands):
    """A game in which the named seats are dealt `hands`, and the others odds and ends.

    `draws` are the first tiles drawn, East's first; `last` the last before the wall runs out, if
    nobody takes more than the replacements listed in `back`. Flowers that are not named lie in the
    middle of the wall, or in the dead wall. With a wall a seat, `draws` and `last` go round the
    table, and there is no `back`.
    """
    rules = tp.load_rules(rules)
    dealt = [list(_tiles(hands.get(str(seat), ""))) for seat in SEATS]
    draws, back, last = _tiles(draws), _tiles(back), _tiles(last)
    named = Counter([*(tile for hand in dealt for tile in hand), *draws, *back, *last])
    assert named <= full_set(rules), named - full_set(rules)
    spare = sorted((full_set(rules) - named).elements())
    flowers = [tile for tile in spare if tile.is_flower]
    spare = [tile for tile in spare if not tile.is_flower]
    random.Random(0).shuffle(spare)
    for hand in dealt:
        assert len(hand) in (0, rules.hand_size), hand
        while len(hand) < rules.hand_size:
            # Singles that nobody is about to discard make few claims.
            hand.append(min(spare, key=lambda tile: (tile in hand, tile in [*draws, *back, *last])))
            spare.remove(hand[-1])
    if rules.play.wall == "per-seat":
        order = [*draws, *spare, *last]
        wall = [tile for seat in SEATS for tile in (*dealt[seat], *order[seat::4])]
    else:
        deal = [
            t for at in range(0, rules.hand_size, 4) for hand in dealt for t in hand[at : at + 4]
        ]
        dead = rules.play.dead_wall
        if dead:
            spare += flowers
            live, tail = spare[:-dead], spare[-dead:]
        else:
            live, tail = [*spare[:20], *flowers, *spare[20:]], []
            if last:  # Their replacements come from behind the last tiles.
                live, tail = live[: len(live) - len(flowers)], live[len(live) - len(flowers) :]
        wall = [*deal, *draws, *live, *last, *tail, *back[::-1]]
    return tp.Game(rules, wall=wall, round=round, streak=streak)


def _tiles(text):
    return read_tiles(text) if text else ()


def play(game, *steps):
    """Each step is a seat and an action; a bare tile is a discard, and a bare seat throws its draw.

    Claims that are not listed are passed, except that those on the last discard stay open.
    """
    claims, text = False, ""
    for step in steps:
        seat, _, text = step.partition(" ")
        claims = text.startswith(("pung", "chow", "kong", "pass"))
        if not claims and not (text == "win" and text in options(game, seat)):
            game.pass_all()
        text = text or str(game.view(seat).drawn)
        game.play(text if " " in text or text in ("win", "pass") else f"discard {text}", seat)
    if claims or text == "win":
        game.pass_all()
    return game


def settled(game, *steps):
    """As `play`, with no claim left open."""
    play(game, *steps).pass_all()
    return game


def run_down(game, until=0):
    """Throw each draw and pass each claim, until a seat has drawn with `until` tiles left."""
    while not game.is_over and (game.offer or game.wall_left() > until):
        game.play(PASS if game.offer else f"discard {game.view(game.to_act).drawn}")
    return game


def options(game, seat):
    """What a seat may do, plain discards and the pass aside."""
    plain = (ActionKind.DISCARD, ActionKind.PASS)
    return [str(action) for action in game.legal_actions(seat) if action.kind not in plain]


def discardable(game):
    return {str(a.tile) for a in game.legal_actions() if a.kind is ActionKind.DISCARD}


def patterns(game):
    return {pattern.key for pattern in game.wins[0].patterns}
