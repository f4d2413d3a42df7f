# The planes of the encoders, and a dense layer.

from tingpai.rules.layout cimport ACTION_COUNT

cdef enum:
    CELLS = 36
    FULL_PLANE_COUNT = 145
    WIDE_PLANE_COUNT = 167  # in `full-2`
    PLANES_A_PLAYER = 30
    RIVER_LENGTH = 16
    NEXT_TILES = 16
    HIDDEN_PLANE_COUNT = 32  # three hands, the wall, and the next tiles
    WIDEST_LAYER = 1024

cdef enum Plane:  # the first plane of each group, in the `full` encoder
    HAND_PLANES = 0
    DRAWN_PLANE = 4
    OFFER_PLANES = 5
    ROBBING_PLANE = 8
    WIND_PLANES = 9
    UNSEEN_PLANES = 11
    DRAWS_PLANES = 15
    OWN_TURN_PLANE = 23
    IN_PLAY_PLANE = 24
    PLAYER_PLANES = 25

cdef enum WidePlane:  # those that `full-2` adds
    MISSING_PLANES = 145  # one for each player
    GONE_PLANES = 149
    GIVEN_PLANES = 153
    RECEIVED_PLANES = 156
    EXCHANGING_PLANE = 159
    NAMING_PLANE = 160
    PASSED_PLANES = 161
    INCOME_PLANE = 165
    FRESH_INCOME_PLANE = 166

cdef enum PlayerPlane:  # within one player's planes
    CHOW_PLANES = 0
    PUNG_PLANE = 2
    KONG_PLANE = 3
    CONCEALED_KONG_PLANE = 4
    MELDED_PLANES = 5
    FLOWER_PLANE = 9
    DISCARDED_PLANES = 10
    RIVER_PLANES = 14

cdef enum:  # in the `starter-kit` encoder
    KIT_HAND_PLANES = 2
    KIT_PLANE_COUNT = 6

cdef struct Layer:
    float* weights  # a row for each input
    float* bias
    int inputs, outputs

cdef struct Encoding:
    int planes  # their number tells the encoders apart
    int state_size, action_count
    int indices[ACTION_COUNT]  # by the engine's code
    int codes[ACTION_COUNT]  # by the encoder's index
