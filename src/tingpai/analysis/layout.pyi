from tingpai.rules.layout import *

MAX_LACKING: int
NO_WAY: int
WHOLE: int
FORM_COUNT: int
DISTANCE_CLASSES: int
PRICE_SLOTS: int
PRICED_TOTALS: int
MAX_STEPS: int
READY_SLOTS: int
QUESTION_SHAPES: int
SURVEY_SHAPES: int
LEAST_SHAPES: int

class Position(Struct):
    holding: Holding
    seen: list[int]
    situation: Situation
    draws: int
    discarded: Mask
    barred: Mask

class Tuning(Struct):
    chow: float
    pung: float
    self_draw: float
    forms: list[float]
    step: float
    hazard: float
    hazard_growth: float
    extra_level: float
    unlisted_level: float
    redraw: float
    stake: float
    keeping_deal: float
    discard_seen: float
    discard_honour: float
    discard_terminal: float
    discard_paired: float
    discard_isolated: float
    chow_margin: float
    pung_margin: float
    opening_margin: float
    closer_margin: float
    kong_margin: float
    declare_margin: float
    lookahead: float
    lookahead_discard: float
    lookahead_claim: float
    full_draws: float
    dealer_stays: bool
    sacred_discards: bool
    extra_level_shapes: int

class Curve(Struct):
    intercepts: list[float]
    slopes: list[float]
    elapsed: float
    elapsed_squared: float
    log_draws: float
    gain_base: float
    gain_slope: float
    loss_base: float
    loss_elapsed: float

class Last(Struct):
    tile: int
    missing: int
    places: int
    copies: int
    in_pung: bool
    claim_odds: float

class Part(Struct):
    sets: Group
    set_count: int
    pair: int
    pungs: int
    whole_pungs: int
    whole_sets: int
    last_count: int
    next: int
    keys: list[int]
    needed: Mask
    irreplaceable: Mask
    missing: Mask
    ways: float
    any_chows: float
    any_pungs: float
    all_claims: float
    lasts: Last

class Price(Struct):
    key: Mask
    payoffs: list[list[float]]
    needs_sole_wait: bool

class Hope(Struct):
    key: Mask
    hopeless: bool

class Way(Struct):
    tile: int
    claimed: int
    pungs: int
    places: int
    copies: int
    last_copy: bool

class Worth(Struct):
    mass: float
    money: float

class Kept(Struct):
    reading: Reading
    weight: float
    needed: Mask
    irreplaceable: Mask
    lacking: int
    legal: bool
    pattern: int
    total: int

class Survey(Struct):
    worth: Worth
    distance: list[int]
    useful: list[Mask]
    by_giving_up: bool
    complete: bool

class Outs(Struct):
    key: Mask
    chance: float
    money: float

class Outlook(Struct):
    action: int
    discard: int
    distance: int
    useful: Mask
    nearest: int
    settled: bool
    cut_short: bool
    first_kept: int
    end_kept: int
    payoff: float
    listed: float
    ahead: float
    appeal: float
    score: float
    win_chance: float
    points: float

class Search(Struct):
    rules: Rulebook
    tuning: Tuning
    calibration: Curve
    position: Position
    unseen: list[int]
    unseen_total: int
    last_copies: Mask
    claimed: int
    concealed_kongs: int
    discard_odds: list[float]
    plenty: list[float]
    time: list[float]
    lacking: int
    distance_only: bool
    stopped: bool
    shapes: int
    wide_shapes: int
    allowance: int
    level_limit: int
    parts: Part
    part_count: int
    part_room: int
    buckets: list[list[list[list[int]]]]
    later_costs: list[list[list[Mask]]]
    allowed: list[list[int]]
    reach: list[int]
    used: list[int]
    draft: Reading
    level: Worth
    chosen: Part
    chosen_count: int
    reading: Reading
    keys: list[int]
    tally: Tally
    structure_key: Mask
    may_be_gates: bool
    best_way: float
    likeliest: Way
    likeliest_sole: bool
    likeliest_drawn: bool
    position_key: Mask
    excludable: PatternSet
    prices: Price
    hopes: Hope
    payoffs: list[list[list[float]]]
    ready: Outs
    survey: Survey
    keep: bool
    kept: Kept
    kept_count: int
    kept_room: int
    out_of_memory: bool

def exp(value: float) -> float: ...
def log(value: float) -> float: ...
def mix(key: Mask, more: Mask) -> Mask: ...
def mix_holding(key: Mask, holding: Holding) -> Mask: ...
