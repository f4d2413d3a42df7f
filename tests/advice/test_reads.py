"""Named reads: their evidence is on the table, and their chances come true."""

import numpy as np
import pytest

import tingpai as tp
from tests.support.networks import played
from tests.support.sizes import scaled
from tingpai.advice.reads import stance_of
from tingpai.answers.advice import AdviceQuestion
from tingpai.judge.builds import Build, build_of, chances, shown_by_turn, shown_in
from tingpai.judge.value.choosing import builds_model_for
from tingpai.learn.trials import winners_of
from tingpai.table.decisions import decisions

FAMILIES = ["mcr", "hk", "korean", "taiwanese"]
HAND = "345m 678m 256p 234s 88s"


@pytest.mark.parametrize(
    ("hand", "build"),
    [
        ("[123p] 456p 789p CCC 55p", Build("flush", "p")),
        ("[123s] 456s 789s CCC 55p", Build("run", "s")),
        ("[123m] 456p 789s CCC 55p", Build("mixed")),
        ("[123m] 456p 567s CCC EE", Build("types")),
        ("[111m] [444p] 777s 999s 55p", Build("pungs")),
        ("1133m 5577p 2299s EE", Build("pairs")),
        ("147m 258p 36s ESWNCF", Build("singles")),
        ("[CCC] [FFF] 234m 567m 99s", Build("honours")),
        ("[234m] 567m 345p 678p 55s", Build("plain")),
    ],
)
def test_what_a_win_was_built_as(hand, build):
    assert build_of(tp.score(hand, "mcr")) == build


def test_a_flush_is_named_with_its_evidence_its_cost_and_the_safest_tiles():
    left = "[123p] [789p] 9m 4s 6m 5s 3m 7s"
    opponent = AdviceQuestion(hand=HAND, rules="hk", seat="W", left=left).document()["opponents"][2]
    read = opponent["reads"][0]
    assert read["text"].startswith("2 melds of dots and no dots among 6 discards: a flush in dots")
    assert read["chance"] > 0.6 and read["cost"] == 2 * 2 ** read["total"]
    assert not any("p" in tile for tile in opponent["safest"])


@pytest.mark.parametrize("rules", FAMILIES)
def test_each_clue_is_true_of_the_table(rules):
    clues = 0
    for seed in range(scaled(12)):
        for made in decisions(played(rules, seed, "master")):
            for opponent in tp.read_threats(made.view).opponents:
                river = [str(tile) for tile in made.view.discards(opponent.seat)]
                melds = [
                    m
                    for m in made.view.melds(opponent.seat)
                    if m and m.kind.name != "CONCEALED_KONG"
                ]
                assert set(opponent.safest) <= set(made.view.hand.tiles)
                for read, clue in ((r, c) for r in opponent.reads for c in r.clues):
                    clues += 1
                    of_suit = [m for m in melds if read.suit and read.suit in str(m.tile)]
                    true = {
                        "suit-melds": len(of_suit),
                        "suit-chows": sum(meld.kind.name == "CHOW" for meld in of_suit),
                        "no-discard": sum(read.suit in tile for tile in river),
                        "few-discards": sum(read.suit in tile for tile in river),
                        "crossing-chows": sum(meld.kind.name == "CHOW" for meld in melds),
                        "only-pungs": len(melds) * all(m.kind.name != "CHOW" for m in melds),
                        "types": len(melds),
                        "scoring-pung": int(clue.tile not in [meld.tile for meld in melds]),
                        "concealed": len(melds),
                        "early-middles": sum(tile[0] in "34567" for tile in river[:6]),
                    }
                    assert clue.count == true[clue.kind]
                    assert clue.among in (0, len(river), len(river[:6]))
    assert clues > 20


@pytest.mark.parametrize("rules", FAMILIES)
def test_training_sees_what_a_view_shows(rules):
    for seed in range(scaled(12)):
        for made in decisions(played(rules, seed, "master")):
            view, giver = made.view, made.view.offered_by
            if giver is not None and view.events[-1].action and not view.events[-1].action.meld:
                *_, learnt = shown_by_turn(view.events, giver, view.round)
                seen = shown_in(view, giver)
                assert (learnt.chows, learnt.pungs) == (seen.chows, seen.pungs)
                assert learnt.discards == seen.discards


@pytest.mark.quick_cases()
@pytest.mark.parametrize("rules", ["mcr", "hk"])
def test_likely_reads_come_true_about_as_often_as_they_say(rules):
    """A coarse guard. `tingpai reliability` has the figures, from far more games."""
    rules, cases = tp.load_rules(rules), []
    for seed in range(400):
        game = tp.play_game(tp.Game(rules, 10_000 + seed), [tp.make_bot("master")] * 4)
        for winner in winners_of(game):
            for shown in winner.turns:
                found = chances(builds_model_for(rules), shown, rules)
                cases += [(p, b == winner.build) for b, p in found.items() if p > 0.4]
    stated, built = np.mean(cases, axis=0)
    assert len(cases) > 1000 and abs(stated - built) < 0.05


@pytest.mark.parametrize("rules", FAMILIES)
def test_a_stance_says_what_the_figures_show(rules):
    kinds = set()
    for seed in range(12):
        for made in decisions(played(rules, seed, "master")):
            choices = tp.advise_view(made.view)
            if stance := stance_of(choices):
                kinds.add(stance.kind)
                best, other = stance.best, stance.other
                assert best is choices[0]
                if stance.kind == "push":
                    assert (
                        best.risk.chance > other.risk.chance and best.win_chance > other.win_chance
                    )
                elif stance.kind != "safe":
                    assert (
                        best.risk.chance < other.risk.chance and best.win_chance <= other.win_chance
                    )
    assert {"push", "safe"} <= kinds
