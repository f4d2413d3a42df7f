"""Orders the choices, and finds for each the one thing that best explains its place."""

from __future__ import annotations

import math
from dataclasses import replace

from tingpai.advice.bars import Past
from tingpai.advice.comparing import Comparison, Standpoint
from tingpai.advice.facts import Bar, Draft, Target
from tingpai.advice.makers import quick_maker
from tingpai.advice.reasons import PlainChoice, Reason, ReasonKind
from tingpai.advice.results import Choice
from tingpai.rules.actions import PASS, WIN, ActionKind

# Choices whose scores differ by less than this are equal for all that the search can tell.
NEAR_SCORE = 0.05
# The value network cannot tell choices apart within this share of what a win is worth.
LEVEL = 0.08
# A choice must win this much more often to be called the likelier one.
CLEARLY_LIKELIER = 1.03

_RIVALS = 3
_CLAIMS = (ActionKind.CHOW, ActionKind.PUNG)
_new_choice, _new_reason = quick_maker(Choice), quick_maker(Reason)


def level_with_best(drafts: list[Draft]) -> None:
    """Those too close to the best to call share their points, and go in the search's order."""
    if any(draft.move is WIN for draft in drafts):
        return
    top = max(draft.score for draft in drafts)
    close = [draft for draft in drafts if top - draft.score < LEVEL]
    if len(close) > 1:
        points = sum(draft.expected_points for draft in close) / len(close)
        for place, draft in enumerate(sorted(close, key=lambda each: _natural_order(each, close))):
            draft.score, draft.expected_points, draft.level = top - 1e-6 * place, points, True


def _natural_order(draft: Draft, close: list[Draft]) -> float:
    """A kong goes just ahead of the discard of its tile, if not further."""
    alike = [each for each in close if each.tile is draft.tile]
    if draft.move.kind is ActionKind.KONG and any(e.move.kind is ActionKind.DISCARD for e in alike):
        return -max(each.own_score or 0 for each in alike) - 1e-6
    return -(draft.own_score or 0)


def explain_choices(
    drafts: list[Draft], past: Past, standpoint: Standpoint, shanten: int, draws: int
) -> list[Choice]:
    """`shanten` is the hand's own, before any of the choices."""
    drafts.sort(key=lambda draft: -draft.score)
    best, family = drafts[0], past.rules.family
    reasons = [_for_best(drafts, family, shanten, draws)]
    reasons += [_for_other(draft, best, family, draws) for draft in drafts[1:]]
    others = [Comparison(best, each, standpoint, _is_as_good(each, best)) for each in drafts[1:]]
    rivals = [_rivals_of_best(others, reasons[0].plain), *((each,) for each in others)]
    for reason, comparisons in zip(reasons, rivals, strict=True):
        object.__setattr__(reason, "comparisons", comparisons)  # `replace` would slow all advice.
    may_bar = past.may_bar
    return [
        _new_choice(
            draft.move,
            draft.tile,
            draft.then_discard,
            draft.shanten,
            draft.legal_shanten,
            draft.useful,
            draft.legal_useful,
            draft.win_chance,
            draft.expected_points,
            draft.targets,
            _with_bar(reason, _bar(draft, past)) if may_bar else reason,
            draft.risk,
            draft.level,
        )
        for draft, reason in zip(drafts, reasons, strict=True)
    ]


def _is_as_good(draft: Draft, best: Draft) -> bool:
    return draft.level or best.score - draft.score < NEAR_SCORE


def _rivals_of_best(others: list[Comparison], plain: PlainChoice | None) -> tuple[Comparison, ...]:
    """Plain efficiency's choice, which a player may have in mind, and the next few.

    The best's equals teach nothing, so they are only named.
    """
    equals = tuple(each.worse.move for each in others if each.is_level)
    worse = [each for each in others if not each.is_level]
    worse.sort(key=lambda each: not (plain and plain.action is each.worse.move))
    rivals = [each._replace(equals=equals) if equals else each for each in worse[:_RIVALS]]
    return tuple(rivals or others[:1])


def _bar(draft: Draft, past: Past) -> Bar | None:
    if draft.legal_shanten != 0:
        return None
    if draft.discard:
        past = past.then_discarding(draft.discard)
    return past.bar(draft.useful, draft.legal_useful or ())


def _with_bar(reason: Reason, bar: Bar | None) -> Reason:
    if bar is None:
        return reason
    return replace(reason, kind="ready-barred" if reason.kind == "ready" else reason.kind, bar=bar)


def _hopeless(draft: Draft, draws: int) -> ReasonKind | None:
    if draft.legal_shanten is None and not draft.targets:
        return "no-legal-win"
    return "no-time" if draft.legal_shanten is not None and draft.legal_shanten > draws else None


def _for_best(drafts: list[Draft], family: str, shanten: int, draws: int) -> Reason:
    best = drafts[0]
    if best.move is WIN:
        return _new_reason("win", family, total=best.total)
    for win in (draft for draft in drafts if draft.move is WIN):
        return _new_reason("waits-for-more", family, total=win.total, ratio=best.win_chance)
    if best.score_if_safe is not None:
        boldest = max(drafts, key=lambda draft: draft.score_if_safe or -math.inf)
        gain = _gap(boldest.score_if_safe, best.score_if_safe)
        if gain > NEAR_SCORE and _loses_by_risk(boldest, best):
            return _new_reason("safer", family, risk=boldest.risk)
    kind = _hopeless(best, draws) or _merit(best, drafts)
    outs = best.legal_useful
    return _new_reason(
        kind,
        family,
        _target_to_name(best, kind),
        tuple(outs or ()),
        None if outs is None else sum(outs.values()),
        plain=None if kind == "no-time" else _plain_choice(drafts, shanten),
    )


def _target_to_name(best: Draft, kind: ReasonKind) -> Target | None:
    targets = best.aims if kind == "claim-advances" else best.targets
    if kind == "worth-more":
        targets = tuple(sorted(targets, key=lambda target: -target.total))
    return targets[0] if targets and targets[0] in best.aims else None


def _merit(best: Draft, drafts: list[Draft]) -> ReasonKind:
    kind = best.move.kind
    if kind is ActionKind.DECLARE:
        return "declare"
    if kind is ActionKind.KONG:
        return "kong-is-free"
    if kind is ActionKind.PASS and len(drafts) > 1:
        return "pass-keeps"
    others = [other for other in drafts if not other.level]
    if any(other.win_chance > CLEARLY_LIKELIER * best.win_chance for other in others):
        return "worth-more"
    if best.legal_shanten == 0:
        return "ready-self-draw" if best.self_draw_only else "ready"
    if kind in _CLAIMS:
        return "claim-advances"
    is_outdone = any(_gap(other.own_score, best.own_score) > 2 * NEAR_SCORE for other in drafts)
    return "more-room" if is_outdone else "most-ways"


def _gap(first: float | None, second: float | None) -> float:
    return -math.inf if first is None or second is None else first - second


def _loses_by_risk(draft: Draft, best: Draft) -> bool:
    """Whether at least half of what it loses would be saved if no discard could deal in."""
    if draft.risk is None:
        return False
    saved = _gap(draft.score_if_safe, best.score_if_safe) + best.score - draft.score
    return saved > max(best.score - draft.score, NEAR_SCORE) / 2


def _for_other(draft: Draft, best: Draft, family: str, draws: int) -> Reason:
    ratio = draft.win_chance / best.win_chance if best.win_chance else 1.0
    if draft.move is WIN:
        return _new_reason("win-is-cheap", family, total=draft.total, ratio=best.win_chance)
    if best.move is WIN:
        return _new_reason("gives-up-win", family, total=best.total, ratio=ratio)
    if best.score - draft.score >= NEAR_SCORE and _loses_by_risk(draft, best):
        return _new_reason("dangerous", family, ratio=ratio, risk=draft.risk)
    if hopeless := _hopeless(draft, draws):
        return _new_reason(hopeless, family, ratio=ratio)
    if _is_as_good(draft, best):
        return _new_reason("as-good", family, draft.aims[0] if draft.aims else None, ratio=ratio)
    if ratio >= 1:
        return _new_reason("pays-less", family, ratio=ratio)
    if best.legal_shanten is not None and (
        draft.legal_shanten is None or draft.legal_shanten > best.legal_shanten
    ):
        return _new_reason("slower", family, ratio=ratio)
    if _gap(draft.own_score, best.own_score) >= 0 and draft.move.kind is best.move.kind:
        return _new_reason("less-room", family, ratio=ratio)
    shares = {target.key: target.share for target in draft.targets}
    lost = [target for target in best.aims if shares.get(target.key, 0) < target.share / 2]
    return _new_reason("fewer-ways", family, lost[0] if lost else None, ratio=ratio)


def _plain_choice(drafts: list[Draft], shanten: int) -> PlainChoice | None:
    """What plain efficiency prefers to the best choice, if anything."""
    best = drafts[0]
    if best.move.kind is ActionKind.KONG:
        return None
    candidates = [
        draft
        for draft in drafts
        if draft.move.kind is ActionKind.DISCARD
        or (draft.move.kind in _CLAIMS and draft.shanten < shanten)
    ] or [draft for draft in drafts if draft.move is PASS]
    plain = min(candidates, key=_plain_order)
    same_sort = (plain.move is PASS) == (best.move is PASS)
    if same_sort and _plain_order(plain) >= _plain_order(best):
        return None
    return PlainChoice(
        plain.move, plain.shanten, sum(plain.useful.values()), plain.legal_shanten, plain.win_chance
    )


def _plain_order(draft: Draft) -> tuple[int, int]:
    return draft.shanten, -sum(draft.useful.values())
