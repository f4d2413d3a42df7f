"""PPO in one seat, from a policy that plays at random. It needs PyTorch.

    python examples/ppo.py [ROUNDS [WALLS]]

It has an encoder of its own, and a critic that sees the hidden tiles. It trains against the quick
bot `value` and prints its learning curve. Before and after, it plays three `dfs`.
"""

import sys

import numpy as np
import torch
from torch import nn

import tingpai as tp
from tingpai.learn import BatchEnv, get_encoder

ROUNDS, WALLS = (*map(int, sys.argv[1:]), *(16, 100)[len(sys.argv) - 1 :])
GAMES, STEPS, PASSES, CLIP, LAMBDA = 128, 24, 12, 0.3, 0.5
RULES, FULL = "taiwanese", get_encoder()


def features(view):
    """A row for each action: what it does to the hand's shape. The last column is the shanten."""
    rows, hand, seen = np.zeros((235, 7), np.float32), view.hand, view.seen
    rows[:, -1] = now = tp.shanten(hand, view.rules)
    for action in view.legal_actions():
        row = rows[FULL.index(action)]
        row[:3] = action.kind == "win", action.kind == "pass", action.kind == "chow"
        if action.kind == "discard":
            after = hand.without_tile(action.tile)
            row[3] = tp.shanten(after, view.rules) - now
            row[4:6] = len(tp.useful_tiles(after, view.rules)) / 8, seen.count(action.tile) / 2
    return rows


torch.manual_seed(0)
env = BatchEnv(RULES, GAMES, seed=0, encoder=features, opponents="value")
policy = nn.Sequential(nn.Linear(7, 1, bias=False), nn.Flatten())
critic = nn.Sequential(nn.Linear(177, 1), nn.Flatten(0))
nn.init.zeros_(policy[0].weight)
optimiser = torch.optim.Adam(
    [{"params": policy.parameters()}, {"params": critic.parameters()}], 0.05
)


def choices(states, masks):
    return torch.distributions.Categorical(logits=policy(states).masked_fill(~masks, -1e9))


def observe(step):
    wholes = torch.tensor(env.state()).float().mean((2, 3))
    return torch.tensor(step.states), torch.tensor(step.masks), wholes


class Learner:
    def act(self, view):
        seen = torch.tensor(features(view))[None], torch.tensor(FULL.mask(view, bool))[None]
        return FULL.action(choices(*seen).sample().item())


def measure(when):
    own = tp.run_arena([Learner, "dfs", "dfs", "dfs"], WALLS, rules=RULES, workers=0).players[0]
    print(f"{when}, against dfs: {own.mean:+.2f} a game ({own.ci95[0]:+.2f} to {own.ci95[1]:+.2f})")


measure("Before")
print("steps  hands  points  wins")
seen = observe(env.reset())
for number in range(1, ROUNDS + 1):
    rows, points = [], []
    for _ in range(STEPS):
        with torch.no_grad():
            offered, value = choices(*seen[:2]), critic(seen[2])
        actions = offered.sample()
        step = env.step(actions.numpy())
        points += step.rewards[step.done, 0].tolist()
        after, goes_on = observe(step), torch.tensor(~step.done)
        # Random play almost never wins, so each step closer is paid for too.
        closer = goes_on * (seen[0][:, 0, -1] - after[0][:, 0, -1])
        reward = torch.tensor(step.rewards[:, 0]) / 8 + closer
        surprise = reward + goes_on * critic(after[2]).detach() - value
        rows.append([*seen, actions, offered.log_prob(actions), value, surprise, goes_on])
        seen = after
    for row, later in zip(rows[-2::-1], rows[::-1], strict=False):
        row[6] += LAMBDA * row[7] * later[6]
    states, masks, wholes, actions, before, values, gains, _ = map(
        torch.cat, zip(*rows, strict=True)
    )
    scaled = (gains - gains.mean()) / gains.std()
    for _ in range(PASSES):
        ratio = (choices(states, masks).log_prob(actions) - before).exp()
        loss = -torch.minimum(ratio * scaled, ratio.clamp(1 - CLIP, 1 + CLIP) * scaled).mean()
        loss += (critic(wholes) - values - gains).square().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    wins = np.mean(np.array(points) > 0)
    print(
        f"{number * STEPS * GAMES:5} {len(points):6} {np.mean(points):+7.2f} {wins:5.0%}",
        flush=True,
    )
measure("After")
