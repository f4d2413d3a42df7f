# The search as compiled code holds it.

from libc.stdint cimport uint32_t, uint8_t
from tingpai.layout cimport KINDS, MAX_SETS, SUITS, ActionCode, Group, Holding, Mask, TileIndex
from tingpai.rules.layout cimport MAX_ITEMS
from tingpai.rules.layout cimport PatternSet, Rulebook, Situation, Tally
from tingpai.shapes.layout cimport Reading

cdef enum:
    MAX_LACKING = 17
    NO_WAY = 99  # the distance where no legal win is left
    WHOLE = 34  # the place, after those of the discards, for the hand as it stands
    FORM_COUNT = 6
    DISTANCE_CLASSES = 5  # the calibration tells 1, 2, 3, 4, and 5 or more apart
    PRICE_SLOTS = 2048
    PRICED_TOTALS = 128
    MAX_STEPS = 128
    READY_SLOTS = 512

# Budgets count targets, not seconds, so that an answer is the same on every machine. Only a house
# minimum far above the usual comes near them.
cdef enum:
    QUESTION_SHAPES = 4_000_000
    SURVEY_SHAPES = 1_100_000  # more than there are hands with three sets to find
    LEAST_SHAPES = 60_000

cdef struct Position:
    Holding holding
    uint8_t seen[KINDS]  # visible outside the player's own hand and melds
    Situation situation  # its tile and flags describe the tile just drawn or offered
    int draws
    Mask discarded  # the player's own discards
    Mask barred  # what may not be discarded now
    int passed_total  # the least that a win on a discard must be worth, until the next draw
    double kong_income  # which may yet have to be returned
    double fresh_income  # the part of it that goes back if the next discard deals in
    int missed_by[SUITS]  # how many of the opponents still in have named each suit

# Mostly the fields of weights.Weights, which explains them.
cdef struct Tuning:
    double chow, pung, self_draw
    double forms[FORM_COUNT]
    double step, hazard, hazard_growth, extra_level, unlisted_level, redraw, stake
    double keeping_deal, discard_seen, discard_honour, discard_terminal, discard_paired
    double discard_isolated, chow_margin, pung_margin, opening_margin, closer_margin
    double kong_margin, declare_margin, lookahead, lookahead_discard, lookahead_claim
    double full_draws
    bint dealer_stays, sacred_discards
    int extra_level_shapes

# The fields of weights.Calibration.
cdef struct Curve:
    double intercepts[DISTANCE_CLASSES]
    double slopes[DISTANCE_CLASSES]
    double elapsed, elapsed_squared, log_draws, gain_base, gain_slope, loss_base
    double loss_elapsed

cdef struct Last:  # a missing tile, as the one that completes a target
    uint8_t tile
    uint8_t missing  # copies
    uint8_t places
    uint8_t copies  # in the target
    bint in_pung
    double claim_odds  # of its set, which is then not claimed

cdef struct Part:  # a target's tiles in one suit; or all of them, in the special forms
    Group sets[MAX_SETS]
    uint8_t set_count, pair, pungs
    uint8_t whole_pungs  # those that lack nothing
    uint8_t whole_sets, last_count
    int next  # in the same bucket, or -1
    uint32_t keys[SUITS]
    Mask needed  # held kinds of which no copy can be spared
    Mask irreplaceable  # those of them that could not be drawn again
    Mask missing
    double ways  # to pick the missing tiles from the unseen ones
    double any_chows  # the product of 1 + claim odds
    double any_pungs
    double all_claims  # the product of claim odds
    Last lasts[MAX_LACKING]

cdef struct Price:  # of a structure, finished one way
    Mask key
    float payoffs[2][2]  # by sole wait, then by self-draw; -1 where it is not legal
    bint needs_sole_wait

cdef struct Hope:
    Mask key
    bint hopeless

cdef struct Way:  # one way of finishing a target
    TileIndex tile
    int claimed  # sets, those already melded included
    int pungs  # concealed ones, before the last tile can expose one
    int places, copies
    bint last_copy

cdef struct Worth:
    double mass  # grows with the chance of winning
    double money  # the same, with each way weighted by its payoff

cdef struct Kept:  # a target, kept to explain the advice
    Reading reading
    double weight
    Mask needed, irreplaceable
    int lacking
    bint legal  # with no further claim
    int pattern  # the main one, or -1
    int total
    int earned_count
    unsigned char earned[MAX_ITEMS]  # the patterns behind the total, each as often as it counts

cdef struct Survey:  # by discard, then WHOLE
    Worth worth[KINDS + 1]
    int distance[KINDS + 1]  # of the nearest legal win found
    Mask useful[KINDS + 1]
    bint by_giving_up  # some nearer target is legal only by discarding a tile and waiting for it
    bint complete  # every target up to the nearest legal one was looked at

cdef struct Outs:  # a ready hand's legal waits, per turn
    Mask key
    double chance, money

cdef struct Outlook:  # where one choice leads
    ActionCode action
    TileIndex discard  # with or after the action, or NO_TILE
    int distance
    Mask useful
    int nearest  # the distance before the discard
    bint settled  # whether `distance` needs no search of its own
    bint cut_short  # the survey ran out of its budget
    int first_kept  # the targets of its survey
    int end_kept
    double payoff  # of a win, on average
    double listed  # the weight of its targets
    double ahead  # the win chance that looking ahead gave, or 0
    double appeal  # a win's worth, as a multiple of the cheapest one's
    double score, win_chance, points

cdef struct Scene:  # the search's input. scene.py writes it, and the rest only read it
    Rulebook* rules
    Tuning tuning
    Position position
    uint8_t unseen[KINDS]
    int unseen_total, claimed, concealed_kongs
    Mask missing  # the kinds of the missing suit, of which no target has any
    Mask last_copies  # kinds with three copies visible
    double discard_odds[KINDS]
    double plenty[KINDS]  # how much likelier than the average an unseen copy is to be in the wall
    double time[MAX_LACKING + 2]
    int time_key  # the draws and the unseen tiles that it was worked out for
    double least_payoff  # of a legal win on a discard: the unit of the fitted sums of money

cdef struct Sketch:  # a part, while its sets are being picked
    Reading reading
    uint8_t used[KINDS]

cdef struct Shelf:  # one level's parts, by suit, sets, pair and the tiles that they lack
    Part* parts
    int part_count, part_room
    bint out_of_memory
    int buckets[SUITS][MAX_SETS + 1][2][MAX_LACKING + 1]
    Mask later_costs[SUITS + 1][MAX_SETS + 1][2]
    int allowed[MAX_SETS + 1][2]
    int reach[MAX_SETS + 2]

cdef struct Candidate:  # the target being weighed
    Part* chosen[SUITS]
    int chosen_count
    Reading reading
    uint32_t keys[SUITS]
    Tally tally
    Mask structure_key
    bint may_be_gates
    bint is_explained  # whether to note its likeliest way, below
    double best_way
    Way likeliest
    bint likeliest_sole, likeliest_drawn

cdef struct Memos:  # what need not be worked out twice
    Mask position_key
    PatternSet excludable  # by a finish
    Price prices[PRICE_SLOTS]
    Hope hopes[PRICE_SLOTS]
    double payoffs[2][2][PRICED_TOTALS]
    Outs ready[READY_SLOTS]

cdef struct Budget:
    int shapes  # looked at in this survey
    int wide_shapes  # beyond this many, only the families of the dearest hands are listed
    int allowance  # what is left, for the whole question, to set those limits from
    int level_limit
    bint stopped

cdef struct Findings:  # the search's output
    bint distance_only, useful_only, keep  # how much is wanted: `keep` keeps each target
    int lacking  # the level being listed
    Worth level[KINDS + 1]
    Survey survey
    Kept* kept
    int kept_count, kept_room
    bint out_of_memory

cdef struct Search:  # the working memory. Only the functions that drive a search take all of it
    Sketch sketch
    Shelf shelf
    Candidate candidate
    Memos memos
    Budget budget
    Findings findings

cdef inline Mask mix(Mask key, Mask more) noexcept nogil:
    """Stir one more word into a hash."""
    key = (key ^ more) * 0x2545F4914F6CDD1DULL + 1
    return key ^ key >> 29

cdef inline Mask mix_holding(Mask key, Holding* holding) noexcept nogil:
    for suit in range(SUITS):
        key = mix(key, <Mask>holding.melded_key[suit] << 32 | holding.loose_key[suit])
    return key

cdef inline Mask price_key(Scene* scene, Candidate* candidate, Way* way) noexcept nogil:
    cdef Mask detail = (way.claimed > 0) + (way.claimed == scene.rules.shapes.sets)
    detail = ((detail * 8 + way.pungs) * 64 + way.places) * 8 + way.copies
    detail = (detail * 2 + way.last_copy) * 64 + (way.tile if candidate.may_be_gates else 0)
    return mix(candidate.structure_key, detail)
