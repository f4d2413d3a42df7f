"""Where the 2014 edition parts from the Green Book."""

import pytest

from tingpai import score


def counted(hand, rules, **context):
    return sorted(
        each.key for each in score(hand, rules, **context).patterns for _ in range(each.count)
    )


@pytest.mark.parametrize(
    ("hand", "added", "dropped"),
    [
        ("[222s] [FFF] 234s 66s 888s", ["half_flush"], []),
        ("[111m] [111p] 999m 11s 999p", ["double_pung", "double_pung"], []),
        ("[111m] [111p] 111s 99s 999p", [], []),
        ("1112345678999s 5s", [], ["pung_of_terminals_or_honors"]),
        ("[2222m,1] [5555p,1] [8888s,1] 345s NN", [], []),
        ("[2222m,1] [5555p,1] [8888s] 345s NN", ["concealed_kong"], []),
        ("[2222m,1] [5555p,1] [8888s] 333s NN", ["concealed_kong"], []),
        ("[2222m,1] [5555p] [8888s] 345s NN", ["two_concealed_kongs"], ["two_concealed_pungs"]),
        ("[2222m,1] [5555p] [8888s] 333s NN", ["two_concealed_kongs"], []),
        ("[2222m] [5555p] [8888s] 345s NN", [], []),
        ("[2222m,1] [5555p,1] [8888s,1] [3333s] NN", ["concealed_kong"], []),
        (
            "[2222m,1] [5555p,1] [8888s] [3333s] NN",
            ["two_concealed_kongs"],
            ["two_concealed_pungs"],
        ),
        ("[2222m,1] [5555p] [8888s] [3333s] NN", [], []),
        ("[2222m] [5555p] [8888s] [3333s] NN", [], []),
    ],
)
def test_what_the_edition_adds_and_drops(hand, added, dropped):
    kept = [key for key in counted(hand, "mcr-green-book") if key not in dropped]
    assert set(dropped) <= set(counted(hand, "mcr-green-book"))
    assert counted(hand, "mcr-2014") == sorted(kept + added)


def test_it_keeps_the_changes_of_the_green_book():
    assert score("[2222m] [5555p] 678s 345s NN", "mcr-2014").total == 8 + 2 + 1 + 1
    assert "fully_concealed_hand" in counted("1133m 5577p 99s EECC", "mcr-2014", self_drawn=True)
