"""The melds, discards and declarations that a player's own tiles allow.

The engine adds what depends on the wall and on the other players.
"""

from __future__ import annotations

import cython
from cython import address, pointer

if not cython.compiled:
    from tingpai.rules.layout import *
    from tingpai.rules.tally import *


def offer_one(choices: pointer[Choices], code: cython.int) -> cython.void:
    choices.codes[choices.size] = code
    choices.size += 1


def offer_each(choices: pointer[Choices], first_code: cython.int, kinds: Mask) -> cython.void:
    while kinds:
        offer_one(choices, first_code + lowest_bit(kinds))
        kinds &= kinds - 1


def action_family(code: cython.int) -> cython.int:
    """The first code of the action's kind, such as DO_PUNG."""
    if code < DO_KONG:
        return DO_DISCARD if DO_PASS < code < DO_WIN else code
    if code >= DO_CHOW:
        return DO_CHOW if code < DO_DECLARE else DO_DECLARE
    return code - (code - DO_KONG) % KINDS


def chow_start(code: cython.int) -> cython.int:
    number: cython.int = (code - DO_CHOW) // 3
    return RANKS * (number // 7) + number % 7


def chow_code(start: cython.int, claimed: cython.int) -> cython.int:
    return DO_CHOW + 3 * (7 * (start // RANKS) + start % RANKS) + claimed - start


def action_tile(code: cython.int) -> cython.int:
    """The tile that an action discards, claims or makes a kong of."""
    family: cython.int = action_family(code)
    return chow_start(code) + (code - DO_CHOW) % 3 if family == DO_CHOW else code - family


def make_meld(holding: pointer[Holding], code: cython.int) -> cython.void:
    """Carry out a chow, pung or kong, taking in the claimed tile if there is one."""
    family: cython.int = action_family(code)
    tile: cython.int = action_tile(code)
    if family == DO_ADDED_KONG:
        remove_tile(holding, tile)
        promote_pung(holding, tile)
    elif family == DO_CONCEALED_KONG:
        declare_meld(holding, HIDDEN_KONG, tile)
    else:
        add_tile(holding, tile)
        if family == DO_CHOW:
            declare_meld(holding, CHOW, chow_start(code))
        else:
            declare_meld(holding, PUNG if family == DO_PUNG else KONG, tile)


def barred_after(claims: pointer[Claims], code: cython.int) -> Mask:
    """The kinds that may not be discarded straight after this chow or pung."""
    if claims.may_discard_claimed_kind:
        return 0
    tile: cython.int = action_tile(code)
    barred: Mask = bit(tile)
    if action_family(code) == DO_CHOW and not claims.may_discard_other_end:
        if tile == chow_start(code) and tile % RANKS < RANKS - 3:
            barred |= bit(tile + 3)
        elif tile == chow_start(code) + 2 and tile % RANKS >= 3:
            barred |= bit(tile - 3)
    return barred


def offer_claims(
    choices: pointer[Choices],
    claims: pointer[Claims],
    holding: pointer[Holding],
    tile: cython.int,
    from_left: cython.bint,
    may_kong: cython.bint,
) -> cython.void:
    """The kong, pung and chows that a waiting hand can make with a discard."""
    if holding.loose[tile] == 3 and may_kong and (claims.kong_from_left or not from_left):
        offer_one(choices, DO_KONG + tile)
    if holding.loose[tile] >= 2:
        _offer_if_discard_remains(choices, claims, holding, DO_PUNG + tile)
    if from_left and claims.chows and tile < FIRST_HONOUR:
        rank: cython.int = tile % RANKS
        for start in range(tile - min(rank, 2), tile - rank + min(rank, RANKS - 3) + 1):
            if ((holding.more_than[0] | bit(tile)) >> start) & 0b111 == 0b111:
                _offer_if_discard_remains(choices, claims, holding, chow_code(start, tile))


def _offer_if_discard_remains(
    choices: pointer[Choices], claims: pointer[Claims], holding: pointer[Holding], code: cython.int
) -> cython.void:
    if not claims.may_discard_claimed_kind:
        after: Holding = holding[0]
        make_meld(address(after), code)
        if not after.more_than[0] & ~barred_after(claims, code):
            return
    offer_one(choices, code)


def offer_own_kongs(choices: pointer[Choices], holding: pointer[Holding]) -> cython.void:
    """The kongs that a hand can make after a draw."""
    offer_each(choices, DO_CONCEALED_KONG, holding.more_than[COPIES - 1])
    for index in range(holding.meld_count):
        if holding.melds[index].kind == PUNG and holding.loose[holding.melds[index].tile]:
            offer_one(choices, DO_ADDED_KONG + holding.melds[index].tile)


def declarable_discards(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> Mask:
    """The discards that leave a concealed hand able to win on another's discard."""
    if not rules.claims.ready_declaration or count_claimed(holding):
        return 0
    if distance(holding, address(rules.shapes)) > 1:
        return 0
    waiting: Holding = holding[0]
    plain: Situation = situation[0]
    plain.flags = 0
    declarable: Mask = 0
    for discard in range(KINDS):
        if waiting.loose[discard]:
            remove_tile(address(waiting), discard)
            if legal_waits(rules, address(waiting), address(plain)):
                declarable |= bit(discard)
            add_tile(address(waiting), discard)
    return declarable


def legal_waits(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> Mask:
    """The tiles that would give a waiting hand a legal win in this situation."""
    trial: Situation = situation[0]
    waits: Mask = completing_kinds(holding, address(rules.shapes)) & ~used_up(holding)
    legal: Mask = 0
    while waits:
        trial.tile = lowest_bit(waits)
        waits &= waits - 1
        if score_with_tile(rules, holding, address(trial)).legal:
            legal |= bit(trial.tile)
    return legal


def score_claim(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> Verdict:
    """The best win that a player can claim now, by hand or by flowers. Its total is -1 if none."""
    tally = cython.declare(Tally)
    complete: Holding = holding[0]
    if situation.tile >= KINDS:
        return tally_flower_win(address(rules.scoring), situation, address(tally))
    if complete.size % 3 == 1:
        add_tile(address(complete), situation.tile)
    verdict = score_win(rules, address(complete), situation)
    if situation.flower_count >= 7 and situation.flags & BY_SELF_DRAW:
        by_flowers = tally_flower_win(address(rules.scoring), situation, address(tally))
        return verdict if is_better(address(verdict), address(by_flowers)) else by_flowers
    return verdict
