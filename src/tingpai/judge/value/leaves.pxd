from tingpai.judge.value.layout cimport Leaf, Value, Workbench
from tingpai.rules.layout cimport Choices, Rulebook
from tingpai.search.layout cimport Position

cdef int list_leaves(Rulebook* rules, Position* position, Choices* choices, Leaf* leaves) noexcept nogil
cdef void describe_leaf(Workbench* bench, Position* position, Leaf* leaf, float* inputs) noexcept nogil
cdef Value value_of(float* outputs, Leaf* leaf) noexcept nogil
cdef double points_if_safe(Value* value) noexcept nogil
cdef double net_points(Value* value) noexcept nogil
cdef double at_stake(Value* value) noexcept nogil
cdef double tempered(double points, double best, double share) noexcept nogil
cdef int name_suit(Position* position, int suit) noexcept nogil
cdef Value win_value(Workbench* bench, Position* position) noexcept nogil
