"""Turns the search's outlooks into choices, with their figures and plans."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.advice.bars import Past
from tingpai.advice.comparing import Standpoint
from tingpai.advice.explaining import explain_choices
from tingpai.advice.facts import Draft
from tingpai.advice.results import Choice
from tingpai.rules.actions import ACTIONS
from tingpai.search.searcher import Searcher
from tingpai.tiles import SEATS, TILES

# isort: off
from cython.cimports.tingpai.advice.plans import main_targets
from cython.cimports.tingpai.holding import count_claimed, remove_tile, tiles_of
from cython.cimports.tingpai.layout import KINDS, NO_TILE, ActionCode, Mask, TileIndex, bit
from cython.cimports.tingpai.layout import lowest_bit
from cython.cimports.tingpai.rules.layout import Choices, Do, Rulebook, Situation, Tally, contains
from cython.cimports.tingpai.rules.moves import score_claim
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.payments import settle
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile, tally_structure
from cython.cimports.tingpai.search.layout import NO_WAY, WHOLE, Kept, Outlook, Position, Scene
from cython.cimports.tingpai.search.layout import Search
from cython.cimports.tingpai.search.ranking import position_after
from cython.cimports.tingpai.search.scene import last_copy_flag, set_position
from cython.cimports.tingpai.search.searcher import tiles_left
from cython.cimports.tingpai.search.survey import legal_distance, start_question, survey_position
from cython.cimports.tingpai.table.game import View
from cython.cimports.tingpai.rules.layout import WinFlag, missing_kinds
from cython.cimports.tingpai.shapes.missing import distance_without, useful_without

# Up to here a survey is quick enough to run for every discard.
_CHEAP_DISTANCE = declare("const int", 3)


def past_of(view: View) -> Past:
    if view is None:
        raise TypeError("expected a View")
    player = address(view.table.players[view.viewer])
    passed: Mask = player.waits if player.passed_win else 0
    return Past(view.rules, tiles_of(player.discarded), tiles_of(passed))


def ranked_choices(
    searcher: Searcher, position: pointer[Position], choices: pointer[Choices], past: Any
) -> list[Choice]:
    searcher.rank(position, choices, True)
    return explain_drafts(searcher, position, draft_choices(searcher, position, choices), past)


def plan_discard(outlook: pointer[Outlook], discard: TileIndex) -> cython.void:
    """Follow a claim with another discard than the search's, whose distance is then unknown."""
    if outlook.action != Do.WIN and outlook.discard != discard:
        outlook.discard, outlook.settled = discard, False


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
    lacking: cython.int = distance_without(
        address(position.holding),
        address(searcher.scene.rules.shapes),
        missing_kinds(position.situation.flags),
    )
    standpoint = Standpoint(
        searcher.rules,
        SEATS[position.situation.seat],
        SEATS[position.situation.round],
        count_claimed(address(position.holding)) == 0,
        bytes(cython.cast(cython.p_char, position.holding.loose)[:KINDS]),
        bytes(cython.cast(cython.p_char, position.holding.melded)[:KINDS]),
        tiles_left(position, searcher.scene.rules.shapes.kinds),
    )
    return explain_choices(drafts, past, standpoint, lacking - 1, position.draws)


@cython.cfunc
def _survey_useful(
    searcher: Searcher, position: pointer[Position], outlook: pointer[Outlook]
) -> Any:
    """The tiles that bring a legal win closer after a choice; None past the search's budget."""
    scene, search = address(searcher.scene), address(searcher.search)
    after = declare(Position)
    position_after(scene, position, outlook.action, address(after))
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
    described: dict[int, Any] = {}
    drafts = []
    for index in range(choices.size):
        outlook = address(searcher.outlooks[index])
        if outlook.action == Do.WIN:
            drafts.append(_draft_win(searcher, position, outlook))
        else:
            drafts.append(_draft(searcher, position, outlook, described))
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
    searcher: Searcher, position: pointer[Position], outlook: pointer[Outlook], described: Any
) -> Draft:
    scene = address(searcher.scene)
    shapes = address(scene.rules.shapes)
    after = declare(Position)
    position_after(scene, position, outlook.action, address(after))
    set_position(scene, address(after))
    examples = declare("int[3]")
    targets = main_targets(
        searcher, outlook.first_kept, outlook.end_kept, outlook.discard, 0, described, examples
    )
    aims = []
    for place in range(len(targets)):
        example = address(searcher.search.findings.kept[examples[place]])
        if _depends_on(scene, example, outlook.action):
            aims.append(targets[place])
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
        distance_without(address(after.holding), shapes, scene.missing) - 1,
        None if legal_lacking == NO_WAY else legal_lacking - 1,
        tiles_left(address(after), useful_without(address(after.holding), shapes, scene.missing)),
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
        search.findings.useful_only = True
        survey_position(scene, search, False)
        search.findings.useful_only = False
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
        situation.flags &= WinFlag.OF_THE_TABLE
        situation.flags |= last_copy_flag(position, situation.tile)
        if score_with_tile(rules, address(position.holding), address(situation)).legal:
            return True
    return False
