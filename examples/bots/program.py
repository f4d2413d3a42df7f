"""The least that a Botzone program must do: it passes, and discards each tile that it draws.

tingpai arena "cmd:python3 examples/bots/program.py" random random random --walls 5
"""

import json

request = json.loads(input())["requests"][-1].split()
print(json.dumps({"response": f"PLAY {request[1]}" if request[0] == "2" else "PASS"}))
