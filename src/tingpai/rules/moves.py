"""The melds, discards and declarations that a player's own tiles allow.

The engine adds what depends on the wall and on the other players.
"""

from __future__ import annotations

import cython
from cython import address, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import add_tile, count_claimed, declare_meld, promote_pung
from cython.cimports.tingpai.holding import count_in_suit, remove_tile, used_up
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, KINDS, RANKS, ActionCode, GroupKind
from cython.cimports.tingpai.layout import HONOUR_SUIT, Holding, Mask, TileIndex, bit, lowest_bit
from cython.cimports.tingpai.layout import suit_mask
from cython.cimports.tingpai.rules.layout import Choices, Claims, Do, Rulebook, Situation, Tally
from cython.cimports.tingpai.rules.layout import EXCHANGED, Payments, Verdict, WinFlag
from cython.cimports.tingpai.rules.scoring.tally import is_better, score_win, score_with_tile
from cython.cimports.tingpai.rules.scoring.tally import tally_flower_win
from cython.cimports.tingpai.shapes.distance import completing_kinds, distance


def offer_one(choices: pointer[Choices], code: ActionCode) -> cython.void:
    choices.codes[choices.size] = code
    choices.size += 1


def offer_each(choices: pointer[Choices], first_code: cython.int, kinds: Mask) -> cython.void:
    while kinds:
        offer_one(choices, first_code + lowest_bit(kinds))
        kinds &= kinds - 1


def action_family(code: ActionCode) -> Do:
    """The first code of the action's kind, such as Do.PUNG."""
    if code < Do.KONG:
        return Do.DISCARD if Do.PASS < code < Do.WIN else cython.cast(Do, code)
    if code >= Do.GIVE:
        return Do.GIVE if code < Do.MISS else Do.MISS
    if code >= Do.CHOW:
        return Do.CHOW if code < Do.DECLARE else Do.DECLARE
    return cython.cast(Do, code - (code - Do.KONG) % KINDS)


def chow_start(code: ActionCode) -> cython.int:
    number: cython.int = (code - Do.CHOW) // 3
    return RANKS * (number // 7) + number % 7


def chow_code(start: cython.int, claimed: cython.int) -> cython.int:
    return Do.CHOW + 3 * (7 * (start // RANKS) + start % RANKS) + claimed - start


def action_tile(code: ActionCode) -> cython.int:
    """The tile that an action discards, claims or makes a kong of."""
    family: Do = action_family(code)
    return chow_start(code) + (code - Do.CHOW) % 3 if family == Do.CHOW else code - family


def make_meld(holding: pointer[Holding], code: ActionCode) -> cython.void:
    """Carry out a chow, pung or kong, taking in the claimed tile if there is one."""
    family: Do = action_family(code)
    tile: TileIndex = action_tile(code)
    if family == Do.ADDED_KONG:
        remove_tile(holding, tile)
        promote_pung(holding, tile)
    elif family == Do.CONCEALED_KONG:
        declare_meld(holding, GroupKind.HIDDEN_KONG, tile)
    else:
        add_tile(holding, tile)
        if family == Do.CHOW:
            declare_meld(holding, GroupKind.CHOW, chow_start(code))
        else:
            declare_meld(holding, GroupKind.PUNG if family == Do.PUNG else GroupKind.KONG, tile)


def barred_after(claims: pointer[Claims], code: ActionCode) -> Mask:
    """The kinds that may not be discarded straight after this chow or pung."""
    if claims.may_discard_claimed_kind:
        return 0
    tile: TileIndex = action_tile(code)
    barred: Mask = bit(tile)
    if action_family(code) == Do.CHOW and not claims.may_discard_other_end:
        if tile == chow_start(code) and tile % RANKS < RANKS - 3:
            barred |= bit(tile + 3)
        elif tile == chow_start(code) + 2 and tile % RANKS >= 3:
            barred |= bit(tile - 3)
    return barred


def offer_claims(
    choices: pointer[Choices],
    claims: pointer[Claims],
    holding: pointer[Holding],
    tile: TileIndex,
    from_left: cython.bint,
    may_kong: cython.bint,
) -> cython.void:
    """The kong, pung and chows that a waiting hand can make with a discard."""
    if holding.loose[tile] == 3 and may_kong and (claims.kong_from_left or not from_left):
        offer_one(choices, Do.KONG + tile)
    if holding.loose[tile] >= 2:
        _offer_if_discard_remains(choices, claims, holding, Do.PUNG + tile)
    if from_left and claims.chows and tile < FIRST_HONOUR:
        rank: cython.int = tile % RANKS
        for start in range(tile - min(rank, 2), tile - rank + min(rank, RANKS - 3) + 1):
            if ((holding.more_than[0] | bit(tile)) >> start) & 0b111 == 0b111:
                _offer_if_discard_remains(choices, claims, holding, chow_code(start, tile))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _offer_if_discard_remains(
    choices: pointer[Choices], claims: pointer[Claims], holding: pointer[Holding], code: ActionCode
) -> cython.void:
    if not claims.may_discard_claimed_kind:
        after: Holding = holding[0]
        make_meld(address(after), code)
        if not after.more_than[0] & ~barred_after(claims, code):
            return
    offer_one(choices, code)


def offer_own_kongs(
    choices: pointer[Choices], holding: pointer[Holding], missing: Mask
) -> cython.void:
    """The kongs that a hand can make after a draw."""
    offer_each(choices, Do.CONCEALED_KONG, holding.more_than[COPIES - 1] & ~missing)
    for index in range(holding.meld_count):
        if holding.melds[index].kind == GroupKind.PUNG and holding.loose[holding.melds[index].tile]:
            offer_one(choices, Do.ADDED_KONG + holding.melds[index].tile)


def discardable(holding: pointer[Holding], missing: Mask) -> Mask:
    """The missing suit must go first."""
    return holding.more_than[0] & missing or holding.more_than[0]


def givable(holding: pointer[Holding], given: cython.p_uchar, count: cython.int) -> Mask:
    """The kinds that may be the next of an exchange, whose tiles are all of one suit."""
    rest: Holding = holding[0]
    kinds: Mask = 0
    for place in range(count):
        remove_tile(address(rest), given[place])
    for suit in range(HONOUR_SUIT):
        is_open: cython.bint = not count or suit == given[0] // RANKS
        if is_open and count_in_suit(holding, suit) >= EXCHANGED:
            kinds |= suit_mask(suit)
    return kinds & rest.more_than[0]


def kong_payment(payments: pointer[Payments], code: ActionCode, drawn: TileIndex) -> cython.int:
    """What each payer owes for this action. Only a kong is paid for."""
    family: Do = action_family(code)
    if family == Do.ADDED_KONG:
        return payments.added_kong if action_tile(code) == drawn else 0
    if family == Do.CONCEALED_KONG:
        return payments.concealed_kong
    return payments.claimed_kong if family == Do.KONG else 0


def best_wait(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> Verdict:
    """The dearest win on a discard that a waiting hand could make, with no luck."""
    trial: Situation = situation[0]
    trial.flags &= WinFlag.OF_THE_TABLE
    best = cython.declare(Verdict)
    memset(address(best), 0, cython.sizeof(Verdict))
    waits: Mask = completing_kinds(holding, address(rules.shapes)) & ~used_up(holding)
    while waits:
        trial.tile = lowest_bit(waits)
        waits &= waits - 1
        verdict = score_with_tile(rules, holding, address(trial))
        if verdict.legal and is_better(address(verdict), address(best)):
            best = verdict
    return best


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
    if situation.flower_count >= 7 and situation.flags & WinFlag.BY_SELF_DRAW:
        by_flowers = tally_flower_win(address(rules.scoring), situation, address(tally))
        return verdict if is_better(address(verdict), address(by_flowers)) else by_flowers
    return verdict
