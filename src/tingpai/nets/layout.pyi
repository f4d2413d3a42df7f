from tingpai.table.layout import *

CELLS: int
HAND_PLANES: int
DRAWN_PLANE: int
OFFER_PLANES: int
ROBBING_PLANE: int
WIND_PLANES: int
UNSEEN_PLANES: int
DRAWS_PLANES: int
OWN_TURN_PLANE: int
IN_PLAY_PLANE: int
PLAYER_PLANES: int
FULL_PLANE_COUNT: int
CHOW_PLANES: int
PUNG_PLANE: int
KONG_PLANE: int
CONCEALED_KONG_PLANE: int
MELDED_PLANES: int
FLOWER_PLANE: int
DISCARDED_PLANES: int
RIVER_PLANES: int
RIVER_LENGTH: int
PLANES_A_PLAYER: int
KIT_HAND_PLANES: int
KIT_PLANE_COUNT: int
WIDEST_LAYER: int

class Layer(Struct):
    weights: list[float]
    bias: list[float]
    inputs: int
    outputs: int

class Encoding(Struct):
    planes: int
    state_size: int
    action_count: int
    indices: list[int]
    codes: list[int]
