"""Advice: every choice that a player has, ranked, with its figures and its reason."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.analysis.bars import Past
from tingpai.analysis.reasons import Draft, explain_choices
from tingpai.analysis.results import Choice
from tingpai.analysis.searcher import Searcher
from tingpai.analysis.weights import wall_draws
from tingpai.errors import HandError, TingpaiError
from tingpai.hand import as_tile, as_tiles
from tingpai.rules.actions import ACTIONS
from tingpai.rules.breakdown import TileGroups
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.tiles import TILES, Seat, Tile

# isort: off
from cython.cimports.tingpai.analysis.layout import NO_WAY, WHOLE, Outlook, Position, Scene, Search
from cython.cimports.tingpai.analysis.ranking import position_after
from cython.cimports.tingpai.analysis.scene import last_copy_flag, set_position
from cython.cimports.tingpai.analysis.searcher import fill_position, searcher_for, tiles_left
from cython.cimports.tingpai.analysis.survey import legal_distance, survey_position
from cython.cimports.tingpai.analysis.targets import main_targets
from cython.cimports.tingpai.analysis.viewing import read_view
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.holding import remove_tile
from cython.cimports.tingpai.layout import NO_TILE, SEAT_COUNT, Mask, bit, has, lowest_bit
from cython.cimports.tingpai.rules.inputs import as_hand, check_whole, fill_situation
from cython.cimports.tingpai.rules.layout import Choices, Do, Rulebook, Situation, WinFlag, contains
from cython.cimports.tingpai.rules.moves import declarable_discards, offer_claims, offer_each
from cython.cimports.tingpai.rules.moves import offer_one, offer_own_kongs, score_claim
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.payments import settle
from cython.cimports.tingpai.rules.tally import score_win, score_with_tile
from cython.cimports.tingpai.shapes.distance import distance, useful_kinds
from cython.cimports.tingpai.table.game import View


MAX_DRAWS = 100
# Up to here a survey is quick enough to run for every discard.
_CHEAP_DISTANCE = declare("const int", 3)
TURNS_AFTER = {"right": 1, "across": 2, "left": 3}


def estimate_draws(rules: AnyRules, seen_count: int) -> int:
    """A player's own draws left, taking each seen tile for one that was drawn."""
    return max((wall_draws(load_rules(rules)) - 1 - seen_count) // 4, 0)


def check_has_choice(hand: Hand, is_offered: bool) -> None:
    if hand.is_waiting and not is_offered:
        raise HandError(
            "the hand has nothing to decide: add the tile that it drew, or name a discard on offer"
        )
    if is_offered and not hand.is_waiting:
        raise HandError(
            "the hand has a tile too many to claim a discard: leave the offered tile out"
        )


def advise(
    hand: Hand | str,
    rules: AnyRules = "mcr",
    *,
    seen: Iterable[Tile | str] = (),
    seat: Seat | str | None = None,
    round: Seat | str | None = None,
    flowers: Iterable[Tile | str] | str | int | None = None,
    draws: int | None = None,
    offer: Tile | str | None = None,
    offered_by: str = "left",
    streak: int = 0,
    discarded: Iterable[Tile | str] = (),
) -> list[Choice]:
    """Rank what a hand can do after a draw, or with the discard `offer`; the best comes first.

    `seen` lists the tiles visible outside the hand and its melds, the offered one aside. `draws` is
    the player's own draws left, and is estimated from `seen` if it is not given. `discarded` names
    the player's own discards, for rules under which they bar a win; it adds nothing to `seen`.
    """
    given: Hand = as_hand(hand)
    searcher: Searcher = searcher_for(rules)
    book = searcher.scene.rules
    position = declare(Position)
    choices = declare(Choices)
    check_whole(given, book)
    fill_situation(address(position.situation), given, book, seat, round, flowers, streak)
    seen_count = fill_position(address(position), given, book, seen)
    if draws is not None and not 0 <= draws <= MAX_DRAWS:
        raise HandError(f"draws must be from 0 to {MAX_DRAWS}, not {draws}")
    position.draws = estimate_draws(searcher.rules, seen_count) if draws is None else draws
    check_has_choice(given, offer is not None)
    past = Past(searcher.rules, as_tiles(discarded))
    for tile in past.discarded:
        position.discarded |= bit(tile)
    choices.size = 0
    if offer is None:
        _offer_turn(book, given, address(position), address(choices))
    else:
        _offer_discard(book, given, as_tile(offer), offered_by, address(position), address(choices))
    return _ranked_choices(searcher, address(position), address(choices), past)


def advise_view(view: View, bot: str = "master") -> list[Choice]:
    """Rank the legal actions of a seat in a game; the best comes first.

    `master` weighs the risk of each discard too. `search` plays for its own hand, as `advise` does.
    """
    if bot == "master":
        # It loads NumPy, which advice on a hand alone does without.
        from tingpai.analysis.master.advice import master_choices

        return master_choices(view)
    if bot != "search":
        raise TingpaiError(f"advice comes from master or search, not {bot!r}")
    position = declare(Position)
    choices = declare(Choices)
    read_view(view, address(position), address(choices))
    return _ranked_choices(
        searcher_for(view.rules), address(position), address(choices), past_of(view)
    )


def past_of(view: View) -> Past:
    if view is None:
        raise TypeError("expected a View")
    player = address(view.table.players[view.viewer])
    passed: Mask = player.waits if player.passed_win else 0
    return Past(view.rules, tiles_of(player.discarded), tiles_of(passed))


@cython.cfunc
def _offer_turn(
    rules: pointer[Rulebook], hand: Hand, position: pointer[Position], choices: pointer[Choices]
) -> cython.void:
    holding = address(position.holding)
    position.situation.tile = hand.last
    position.situation.flags = WinFlag.BY_SELF_DRAW | last_copy_flag(position, hand.last)
    if score_win(rules, holding, address(position.situation)).legal:
        offer_one(choices, Do.WIN)
    offer_own_kongs(choices, holding)
    offer_each(choices, Do.DISCARD, holding.more_than[0])
    if position.draws:
        offer_each(
            choices, Do.DECLARE, declarable_discards(rules, holding, address(position.situation))
        )


@cython.cfunc
def _offer_discard(
    rules: pointer[Rulebook],
    hand: Hand,
    tile: Any,
    offered_by: Any,
    position: pointer[Position],
    choices: pointer[Choices],
) -> cython.void:
    if offered_by not in TURNS_AFTER:
        raise HandError(f"a discard comes from left, across or right, not {offered_by!r}")
    index: cython.int = tile
    if not has(rules.shapes.kinds, index):
        raise HandError(f"{tile} cannot be discarded under these rules")
    if not tiles_left(position, bit(index))[tile]:
        raise HandError(f"the offered {tile} would be a fifth copy; leave it out of the seen tiles")
    situation = address(position.situation)
    situation.tile = index
    situation.flags = last_copy_flag(position, index)
    situation.discarder = (situation.seat + TURNS_AFTER[offered_by]) % SEAT_COUNT
    offer_one(choices, Do.PASS)
    if score_with_tile(rules, address(position.holding), situation).legal:
        offer_one(choices, Do.WIN)
    offer_claims(
        choices, address(rules.claims), address(position.holding), index, offered_by == "left", True
    )


@cython.cfunc
def _ranked_choices(
    searcher: Searcher, position: pointer[Position], choices: pointer[Choices], past: Any
) -> list[Choice]:
    searcher.rank(position, choices, True)
    return explain_drafts(searcher, position, draft_choices(searcher, position, choices), past)


def explain_drafts(
    searcher: Searcher, position: pointer[Position], drafts: list[Draft], past: Any
) -> list[Choice]:
    """The drafts, still in the order of the outlooks, have their final scores."""
    scores = [draft.score for draft in drafts]
    best: cython.int = scores.index(max(scores))
    if drafts[best].legal_useful is None and not searcher.outlooks[best].cut_short:
        drafts[best].legal_useful = _survey_useful(
            searcher, position, address(searcher.outlooks[best])
        )
    lacking: cython.int = distance(address(position.holding), address(searcher.scene.rules.shapes))
    return explain_choices(drafts, past, lacking - 1, position.draws)


@cython.cfunc
def _survey_useful(
    searcher: Searcher, position: pointer[Position], outlook: pointer[Outlook]
) -> Any:
    """The tiles that bring a legal win closer after a choice; None past the search's budget."""
    scene, search = address(searcher.scene), address(searcher.search)
    after = declare(Position)
    position_after(scene.rules, position, outlook.action, address(after))
    _discard_from(address(after), outlook.discard)
    start_question(address(search.budget))
    set_position(scene, address(after))
    survey_position(scene, search, False)
    searcher.check_memory()
    survey = address(search.findings.survey)
    return tiles_left(address(after), survey.useful[WHOLE]) if survey.complete else None


@cython.cfunc
def _discard_from(position: pointer[Position], tile: TileIndex) -> cython.void:
    if tile != NO_TILE:
        remove_tile(address(position.holding), tile)
        position.seen[tile] += 1


def draft_choices(
    searcher: Searcher, position: pointer[Position], choices: pointer[Choices]
) -> list[Draft]:
    """From the searcher's outlooks, in their order. It must have kept its targets."""
    searcher.search.findings.keep = False
    groups_by_index: dict[int, TileGroups] = {}
    drafts = []
    for index in range(choices.size):
        outlook = address(searcher.outlooks[index])
        if outlook.action == Do.WIN:
            drafts.append(_draft_win(searcher, position, outlook))
        else:
            drafts.append(_draft(searcher, position, outlook, groups_by_index))
    return drafts


@cython.cfunc
def _draft_win(searcher: Searcher, position: pointer[Position], outlook: pointer[Outlook]) -> Draft:
    changes = declare("long long[4]")
    rules = searcher.scene.rules
    situation = address(position.situation)
    verdict = score_claim(rules, address(position.holding), situation)
    settle(address(rules.payments), address(verdict), situation, changes)
    tile = TILES[situation.tile] if situation.tile < len(TILES) else None
    gain = float(changes[situation.seat])
    return Draft(
        outlook.score,
        ACTIONS[Do.WIN],
        tile,
        None,
        -1,
        -1,
        {},
        {},
        1.0,
        gain,
        (),
        total=verdict.total,
    )


@cython.cfunc
def _draft(
    searcher: Searcher, position: pointer[Position], outlook: pointer[Outlook], groups_by_index: Any
) -> Draft:
    scene = address(searcher.scene)
    shapes = address(scene.rules.shapes)
    after = declare(Position)
    position_after(scene, position, outlook.action, address(after))
    set_position(scene, address(after))
    targets = main_targets(
        searcher, outlook.first_kept, outlook.end_kept, outlook.discard, 0, groups_by_index
    )
    examples = {id(groups): index for index, groups in groups_by_index.items()}
    aims = []
    for target in targets:
        example: cython.int = examples[id(target.groups)]
        if _depends_on(scene, address(searcher.search.findings.kept[example]), outlook.action):
            aims.append(target)
    if outlook.discard != NO_TILE:
        _discard_from(address(after), outlook.discard)
        _make_distance_exact(scene, address(searcher.search), address(after), outlook)
        searcher.check_memory()
    legal_useful: Mask = outlook.useful
    legal_lacking: cython.int = outlook.distance
    chance = outlook.win_chance if legal_lacking <= after.draws + 1 else 0.0
    action = ACTIONS[outlook.action]
    return Draft(
        outlook.score,
        action,
        action.tile,
        TILES[outlook.discard] if Do.PUNG <= outlook.action < Do.DECLARE else None,
        distance(address(after.holding), shapes) - 1,
        None if legal_lacking == NO_WAY else legal_lacking - 1,
        tiles_left(address(after), useful_kinds(address(after.holding), shapes)),
        tiles_left(address(after), legal_useful)
        if legal_useful or legal_lacking == NO_WAY
        else None,
        chance,
        outlook.points,
        targets,
        tuple(aims),
        self_draw_only=legal_lacking == 1
        and not _wins_on_discard(scene.rules, address(after), legal_useful),
    )


@cython.cfunc
def _depends_on(scene: pointer[Scene], kept: pointer[Kept], action: ActionCode) -> cython.bint:
    """Whether a target's main pattern takes in the set claimed, or else tiles not yet melded."""
    pattern: cython.int = kept.pattern
    claims: cython.bint = Do.PUNG <= action < Do.DECLARE
    if pattern in (Pattern.MELDED_HAND, Pattern.HALF_MELDED_HAND):
        return True
    if pattern in (Pattern.CONCEALED_HAND, Pattern.FULLY_CONCEALED_HAND):
        return action == Do.PASS
    # From here on they come of the draw and the flowers.
    if Pattern.SELF_DRAWN <= pattern < Pattern.CHICKEN_HAND:
        return False
    if pattern >= Pattern.HEAVENLY_HAND:
        return not claims
    tally = declare(Tally)
    situation = address(scene.position.situation)
    tally_structure(address(scene.rules.scoring), address(kept.reading), situation, address(tally))
    # A reading has its melds first, in the order made.
    melded: Mask = bit(scene.position.holding.meld_count) - 1
    parts: Mask = melded ^ melded >> 1 if claims else ~melded
    for index in range(tally.size):
        if tally.items[index].pattern == pattern and tally.items[index].parts & parts:
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _make_distance_exact(
    scene: pointer[Scene],
    search: pointer[Search],
    after: pointer[Position],
    outlook: pointer[Outlook],
) -> cython.void:
    """The shared survey settles most discards. The rest get a search of their own."""
    # A third visible copy makes the fourth score more, which the shared survey could not know.
    settled: cython.bint = outlook.settled and not (
        last_copy_flag(after, outlook.discard)
        and contains(scene.rules.scoring.enabled, Pattern.LAST_TILE)
    )
    if settled and outlook.distance == outlook.nearest:
        return
    outlook.useful = 0
    if outlook.cut_short:
        return
    set_position(scene, after)
    if not settled or outlook.distance == NO_WAY:
        outlook.distance = legal_distance(scene, search, outlook.nearest if settled else 0)
    if outlook.distance <= max(outlook.nearest, _CHEAP_DISTANCE):
        survey_position(scene, search, False)
        outlook.useful = search.findings.survey.useful[WHOLE]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wins_on_discard(
    rules: pointer[Rulebook], position: pointer[Position], waits: Mask
) -> cython.bint:
    situation: Situation = position.situation
    while waits:
        situation.tile = lowest_bit(waits)
        waits &= waits - 1
        situation.flags = last_copy_flag(position, situation.tile)
        if score_with_tile(rules, address(position.holding), address(situation)).legal:
            return True
    return False
