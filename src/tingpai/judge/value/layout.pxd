# The value network's inputs and outputs. A change needs a new version of its weights' format.

from tingpai.judge.layout cimport Danger, Row
from tingpai.layout cimport COPIES, FIRST_HONOUR, KINDS, MAX_SETS, RANKS, SUITS, ActionCode, Holding
from tingpai.layout cimport Mask, TileIndex, bit, suit_mask
from tingpai.rules.layout cimport Rulebook

cdef enum:
    LANES = 4  # each sum is taken four ways: see suit_sums.py
    CHOWS = 7
    TRAITS = 10
    FAMILIES = 28
    REMEMBERED = 8
    MAX_LEAVES = 64
    STAGE_INPUTS = 18  # these come first, and say nothing of the hand
    HAND_INPUTS = 208
    INPUTS = 244  # with those of table_inputs.py
    RUNNING_INPUTS = 24  # of running_inputs.py, between those two
    MOST_INPUTS = 268
    FIRST_LAYER = 160
    SECOND_LAYER = 64

cdef enum:  # what the sets of one suit have in common
    ANY_SETS, ONLY_PUNGS, ONLY_CHOWS, SIMPLE, SIMPLE_CHOWS, UPPER, LOWER, OUTSIDE, STRAIGHT, SHIFTED
cdef enum:  # the same for honours; ANY_SETS comes first
    SCORING = 1
    SCORING_TWICE, BOTH_TYPES, BOTH_AND_SCORING, NO_PUNGS, NO_HONOURS
# The outputs. For a hand alone, the first three follow from the stage of the hand. At a table, the
# reader gives the first two.
cdef enum:
    RISK_LOGIT, LOG_COST, LOG_LOSS, WIN_LOGIT, LOG_GAIN, OUTPUTS

cdef enum Join:  # how a family puts the three suits together
    EVERY_SUIT, ONE_SUIT_ONLY, SOME_SUIT, NO_SUIT_EMPTY, IN_THREES, ALIKE, ONE_APART, KNITTED
    AS_PAIRS, AS_SINGLES, AS_ORPHANS

cdef struct Family:
    Join join
    int trait, honours
    int points  # toward the minimum; -1 if the rules lack its main pattern

cdef struct Odds:
    float lanes[LANES]

cdef struct Sums:
    Odds by[MAX_SETS + 1][2]  # the number of sets, and of pairs

cdef struct SuitSums:
    Mask key
    Sums traits[TRAITS]
    Sums beside_chow[CHOWS]  # by the sets beside that chow
    Sums chows_beside_chow[CHOWS]
    Sums beside_knitted[3]
    Odds copies[RANKS][COPIES + 1]  # of having so many

cdef struct Supply:  # one suit's tiles, and the odds of more
    int suit, most_sets
    Mask held  # four bits for each rank
    int honour_points[RANKS]
    Odds another[RANKS][COPIES + 3]  # by the copies already needed
    Odds pair[RANKS][COPIES + 1]
    Odds chow_claim, pung_claim

cdef struct Shape:  # some sets of one suit
    Odds odds
    Mask needs  # as `Supply.held`
    int sets, lacking, traits, chows, pungs

cdef struct Workbench:  # what is kept from one hand to the next
    Rulebook* rules
    Danger* danger  # what was read of the opponents; NULL for a hand alone
    double danger_unit  # its unit of money, in this one's
    bint is_running  # whether the network counts points as they move in play
    int most_draws
    double unit  # of money
    Family families[FAMILIES]
    SuitSums sums[SUITS][REMEMBERED]

cdef struct Leaf:  # one way to a waiting hand
    int choice
    ActionCode action
    TileIndex discard  # with or after the action, or NO_TILE
    double risk, cost  # of that discard, by the reader; the risk is -1 for a hand alone
    double income  # from a kong
    bint is_running
    bint is_sudden  # whether dealing in would end the hand

cdef struct Outs:  # the legal ones: on a discard, and self-drawn
    float shares[2][KINDS]  # about 1 for a tile of which none is seen

cdef struct Value:  # money is in the workbench's unit
    double wins, gain, loss  # if the discard does not deal in; `loss` is that of not winning
    double risk, cost  # of the discard; for a hand alone, of a usual one at this stage
    double ends  # the chance that the discard ends the hand
    double exposed  # the chance that `loss` is paid; 1 where points move in play, and it is a mean

cdef inline void put(Row* row, float value) noexcept nogil:
    row.values[row.size] = value
    row.size += 1

cdef inline Mask neighbours(Holding* holding, TileIndex tile) noexcept nogil:
    if tile >= FIRST_HONOUR:
        return 0
    return holding.more_than[0] & suit_mask(tile // RANKS) & (27 * bit(tile)) >> 2

cdef inline Odds times(Odds first, Odds second) noexcept nogil:
    for lane in range(LANES):
        first.lanes[lane] *= second.lanes[lane]
    return first

cdef inline Odds plus(Odds first, Odds second) noexcept nogil:
    for lane in range(LANES):
        first.lanes[lane] += second.lanes[lane]
    return first

cdef inline Odds every_lane(float value) noexcept nogil:
    cdef Odds odds
    for lane in range(LANES):
        odds.lanes[lane] = value
    return odds
