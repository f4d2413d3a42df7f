"""master, with one bad habit planted."""

from dataclasses import replace

import tingpai as tp
from tingpai.rules.actions import WIN


class Planted:
    def __init__(self, habit):
        self._choose = getattr(self, habit.replace("-", "_"))

    def act(self, view):
        actions = view.legal_actions()
        return WIN if WIN in actions else actions[0] if len(actions) == 1 else self._choose(view)

    def no_defence(self, view):
        def if_safe(choice):
            risk = choice.risk
            if not risk:
                return choice.expected_points
            return (choice.expected_points + risk.chance * risk.cost) / (1 - risk.chance)

        return max(tp.advise_view(view), key=if_safe).move

    def over_claims(self, view):
        return next(choice.move for choice in tp.advise_view(view) if choice.action != "pass")

    def ignores_minimum(self, view):
        """Lowest shanten and most useful tiles, whatever the hand would score. It still defends."""
        move, choices = tp.make_bot("efficiency").act(view), tp.advise_view(view)
        is_rash = any(each.move is move and each.reason.kind == "dangerous" for each in choices)
        return choices[0].move if is_rash else move


def hands_of(habit, rules, count):
    """In which `Ann` has the habit, in each seat by turns."""
    for seed in range(count):
        names = ["Ann" if seat == seed % 4 else "master" for seat in range(4)]
        bots = [Planted(habit) if name == "Ann" else tp.make_bot(name) for name in names]
        yield replace(tp.play_game(tp.Game(rules, seed), bots).record, players=tuple(names))
