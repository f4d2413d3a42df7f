"""Trains a small policy in `BatchEnv`, and measures it in the arena. It needs PyTorch.

    python examples/researcher.py [STEPS]

Random play almost never wins, so rewards alone would teach little at first. The policy plays its
own games while a built-in bot says what it should have done; in the second half, points count too.
"""

import sys

import torch
from torch import nn

import tingpai as tp
from tingpai.learn import BatchEnv

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
GAMES = 128
RULES = "taiwanese"

torch.manual_seed(0)
env = BatchEnv(RULES, GAMES, seed=0, encoder="starter-kit-1")
teacher = tp.make_bot("efficiency")
policy = nn.Sequential(
    nn.Conv2d(env.encoder.planes, 32, (1, 5), padding=(0, 2)),
    nn.ReLU(),
    nn.Conv2d(32, 8, (1, 3), padding=(0, 1)),
    nn.ReLU(),
    nn.Flatten(),
    nn.Linear(8 * 36, env.action_count),
)
optimiser = torch.optim.Adam(policy.parameters(), 0.003)


def choices(states, masks):
    logits = policy(torch.as_tensor(states).float())
    return torch.distributions.Categorical(logits=logits.masked_fill(~torch.as_tensor(masks), -1e9))


def lesson(index):
    game = env.game(index)
    return env.encoder.index(teacher.act(game.view(game.to_act)))


step = env.reset()
histories = [[] for _ in range(GAMES)]
for number in range(STEPS):
    offered = choices(step.states, step.masks)
    loss = -offered.log_prob(torch.tensor([lesson(index) for index in range(GAMES)])).mean()
    actions = offered.sample()
    for history, *row in zip(histories, step.states, step.masks, actions, step.seats, strict=True):
        history.append(row)
    step = env.step(actions.numpy())
    for index in step.done.nonzero()[0]:
        states, masks, played, seats = zip(*histories[index], strict=True)
        histories[index] = []
        if number >= STEPS // 2:
            # REINFORCE: each move is credited with its own seat's points.
            taken = choices(
                *(torch.stack(list(map(torch.as_tensor, each))) for each in (states, masks))
            )
            points = torch.as_tensor(step.rewards[index, list(seats)])
            loss -= 0.001 * (points * taken.log_prob(torch.stack(played))).mean()
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


class Learnt:
    def act(self, view):
        offered = choices(env.encoder.encode(view)[None], env.encoder.mask(view)[None] == 1)
        return env.encoder.action(int(offered.probs.argmax()))


result = tp.run_arena([Learnt, "random", "random", "random"], 25, rules=RULES, workers=0)
learnt = result.players[0]
print(f"{learnt.win_rate:.0%} wins, {learnt.mean:+.1f} points a game, {learnt.fouls} fouls")
