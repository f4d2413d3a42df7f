"""One module a command. To add one, write its module and list its name here.

A module has `EXAMPLES`, the command lines that end its help, and `command`: a function whose
docstring is its help, or a `typer.Typer` of subcommands. It raises TingpaiError for bad input.
`tingpai --help` imports every module, so each imports its heavy parts inside the function.
"""

COMMANDS = (
    "advise",
    "waits",
    "score",
    "rules",
    "botzone",
    "odds",
    "census",
    "replay",
    "convert",
    "serve",
    "sheet",
    "tournament",
    "play",
    "review",
    "drill",
    "progress",
    "learn",
    "define",
    "judge",
    "arena",
    "league",
    "fit",
    "selfplay",
    "dataset",
    "train",
    "distil",
    "experiment",
    "reinforce",
    "reliability",
)
