"""The census of gates in plain Python, by the method of Cheng, Li and Li.

Try each rank on each hand, take out each possible pair, and strip sets from the lowest tile up.
"""


def suit_hands(size, ranks=9):
    """Every tuple of counts that sums to `size`."""
    if ranks == 0:
        yield ()
        return
    for copies in range(max(size - 4 * (ranks - 1), 0), min(size, 4) + 1):
        for rest in suit_hands(size - copies, ranks - 1):
            yield (copies, *rest)


def waits(counts):
    found = []
    for rank in range(9):
        richer = list(counts)
        richer[rank] += 1
        if richer[rank] <= 4 and is_complete(richer):
            found.append(rank + 1)
    return tuple(found)


def is_complete(counts):
    for rank in range(9):
        if counts[rank] >= 2:
            rest = list(counts)
            rest[rank] -= 2
            if _is_sets(rest):
                return True
    return False


def _is_sets(counts):
    for rank in range(9):
        if counts[rank] >= 3:
            counts[rank] -= 3
        while counts[rank]:
            if rank > 6 or not counts[rank + 1] or not counts[rank + 2]:
                return False
            for step in range(3):
                counts[rank + step] -= 1
    return True


def hands_by_gates(size):
    tally = [0] * 10
    for counts in suit_hands(size):
        tally[len(waits(counts))] += 1
    return tally
