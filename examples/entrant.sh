#!/bin/sh
# From recorded games to a zip for Botzone. It needs: pip install ".[train]" PyMahjongGB
#
#     examples/entrant.sh data.txt run
#
# With "-" for the records it plays its own. WIDTH, EPOCHS, GAMES and WALLS change the sizes.
set -eu
records=$1
run=$2

if [ "$records" = - ]; then
    records=$run/games
    tingpai selfplay --games "${GAMES:-5000}" --out "$records"
fi

# Each step resumes if it is stopped.
tingpai train "$records" --width "${WIDTH:-32}" --epochs "${EPOCHS:-10}" --out "$run/network"
tingpai arena "resnet@$run/network" "resnet@$run/network" dfs dfs --rules botzone --walls "${WALLS:-200}"
tingpai botzone export --bot "resnet@$run/network" --out "$run/bot.zip"

# Try the very file that goes to the site, through the site's protocol. It must commit no foul.
tingpai arena "cmd:python3 '$run/bot.zip'" search search search --walls 2 | tee "$run/trial.txt"
grep -q "Points a game" "$run/trial.txt" && ! grep -q "Fouls by" "$run/trial.txt"
