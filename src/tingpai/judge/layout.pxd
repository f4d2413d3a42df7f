# The networks' inputs and outputs.
# Weights depend on all of this, so a change needs a new version of their format.

from libc.stdint cimport uint8_t
from tingpai.layout cimport KINDS, Holding, Mask, SeatIndex, TileIndex
from tingpai.nets.layout cimport Layer

cdef enum:
    RIVALS = 3  # right, across and left
    FULL = 4  # the reader's inputs are bytes, in quarters

cdef enum TilePlane:  # the reader's planes of 34 tiles, for one rival
    CHOW_MIDDLE
    PUNGED
    LAST_CLAIMED
    LAST_DISCARD
    SECOND_LAST_DISCARD
    RECENT_DISCARD
    OLD_DISCARD
    OPENING_DISCARD
    DISCARD_SINCE_MELD
    JUST_PASSED  # another player's discard, since the rival's last
    PASSED_BEFORE
    NOT_CHOWED
    UNSEEN_COPIES
    # The layers that see the whole table have no use for the rest, which describe one tile.
    NONE_UNSEEN
    THREE_SHOWN
    ROOM_BELOW  # the copies left of the two tiles that would wait on this one
    ROOM_ABOVE
    ROOM_AROUND
    DISCARD_ONE_AWAY
    DISCARD_TWO_AWAY
    DISCARD_THREE_AWAY
    EVER_DISCARDED
    IS_HONOUR
    IS_OUTER
    SCORES_FOR_RIVAL
    THIRD_SET  # in a set that would make a pattern with two of the rival's melds
    NEW_TYPE  # of a type that its melds lack, while they are all of different types
    # A rival avoids waiting on tiles that it sees, but it cannot see these.
    OWN_COPIES
    IS_OWN

cdef enum:  # the reader's inputs that are not about a tile; they come first
    DISCARD_COUNT = 0
    DISCARD_STEPS = 20
    MELD_COUNT = 20
    UNSEEN_KONGS = 26
    RIVAL_SEAT = 27
    ROUND_WIND = 31
    RIVAL_SIDE = 35
    HAS_DECLARED = 38
    FLOWER_COUNT = 39
    OWN_FLOWERS = 40
    WALL_IS_SHORT = 41
    STREAK = 42
    TURNS_SINCE_MELD = 43
    TWO_OF_A_PATTERN = 44
    THREE_OF_A_PATTERN = 45
    TYPES_MELDED = 46
    RIVAL_FACTS = 47

cdef enum:
    TILE_PLANES = 29
    TABLE_PLANES = 13
    READER_INPUTS = RIVAL_FACTS + TILE_PLANES * KINDS
    TABLE_INPUTS = RIVAL_FACTS + TABLE_PLANES * KINDS
    READER_FIRST = 256
    READER_SECOND = 128
    HINTS_A_TILE = 6  # what the table's layers tell the tile's layers
    SHARED_HINTS = 8  # the first two are the odds of being ready and of winning
    READER_HINTS = SHARED_HINTS + HINTS_A_TILE * KINDS
    TILE_INPUTS = SHARED_HINTS + HINTS_A_TILE + TILE_PLANES
    TILE_HIDDEN = 32

cdef enum:  # what the reader says of a tile
    WINS_ON_IT
    COST_OF_IT
    HOLDS_IT
    DISCARDS_IT
    TILE_OUTPUTS

cdef enum:
    TABLE_FEATURES = 40
    POTENTIALS = 16
    CHOICE_FEATURES = 126
    FEATURES = TABLE_FEATURES + CHOICE_FEATURES
    POLICY_FIRST = 192
    POLICY_SECOND = 96

cdef enum:  # the evidence for a win: see value/weights.py
    OWN_ODDS = 1
    TIME_LEFT
    EVIDENCE_ALONE = 7
    POLICY_ODDS = EVIDENCE_ALONE
    RIVAL_WINS
    RIVAL_READY
    EVIDENCE

cdef enum:  # what the policy says of a choice, if its discard does not deal in
    VALUE  # added to the search's points
    WIN_ODDS
    LOG_SPREAD  # of what the choice turns out to be worth
    LOG_GAP_SPREAD  # of how far it falls behind the best on the same wall
    POLICY_OUTPUTS

cdef struct Reader:
    double unit  # of money
    Layer first, second, hints, tile, verdict

cdef struct Policy:
    Layer first, second, verdict

cdef struct Rival:
    uint8_t inputs[READER_INPUTS]
    int melds
    double ready
    double wins  # the hand, sooner or later
    double deal_in[KINDS]
    double cost[KINDS]  # in the networks' unit of money
    double holds[KINDS]  # each unseen copy
    double discards[KINDS]  # within three turns

cdef struct Danger:
    Rival rivals[RIVALS]
    uint8_t unseen[KINDS]
    double risk[KINDS]  # of dealing in to anybody
    double loss[KINDS]  # the risk times the cost
    double in_wall[KINDS]  # of each unseen copy
    double plenty[KINDS]

cdef struct Row:  # features, as they are being written
    float* values
    int size

cdef struct Prospects:  # a waiting hand, for the potentials
    Holding* holding
    int sets  # still to make
    double odds[KINDS]  # of getting one more copy
    double chows[KINDS]  # of completing each, by its lowest tile
    double pungs[KINDS]
    double pairs[KINDS]
    Mask melded_chows

cdef struct Appraisal:  # of one choice; money is in the networks' unit
    float features[CHOICE_FEATURES]
    float outputs[POLICY_OUTPUTS]
    double prior  # the search's points
    double risk, loss, if_safe, points, win_chance

cdef struct Opinion:  # both judges' on one choice, in points
    double ends  # the chance that its discard ends the hand
    TileIndex discard  # with or after it, or NO_TILE
    double evidence[EVIDENCE]  # for a win: see value/weights.py
    double by_policy, by_value  # each with the discard's risk paid
    double points, if_safe, win_chance
    double risk, loss  # the chance of dealing in, and that times the cost
    SeatIndex threat  # who is likeliest to win on it
