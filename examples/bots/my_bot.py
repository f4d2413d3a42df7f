"""A bot of your own. From this folder:

tingpai arena my_bot:MyBot efficiency efficiency efficiency --walls 100
tingpai play --bots my_bot:MyBot
"""

import tingpai as tp


class MyBot:
    """Stays concealed, and heads for the nearest win that meets the rules' minimum."""

    def act(self, view: tp.View) -> tp.Action:
        actions = {str(action): action for action in view.legal_actions()}
        for plain_choice in ("win", "pass"):
            if plain_choice in actions:
                return actions[plain_choice]
        found = tp.waits(view.hand, view.rules, seen=view.seen, seat=view.seat, round=view.round)
        # The discards come best first, but the rules may bar some of them just now.
        ranked = (f"discard {tile}" for tile in found.discards)
        return next(actions[text] for text in ranked if text in actions)
