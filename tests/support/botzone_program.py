"""A Botzone program that gives back what it draws. Its arguments are a style, and then a fault.

Each style is strict about its input, as other people's programs are.
"""

import json
import os
import sys
import time

style, fault, *notes = [*sys.argv[1:], ""]
MARK = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"


def misbehave():
    if fault == "crash":
        sys.exit("the model file is missing")
    if fault == "signal":
        os.kill(os.getpid(), 9)
    if fault == "silence":
        print("lost for words", file=sys.stderr)
        sys.exit()
    if fault == "hang":
        time.sleep(600)
    while fault == "flood":
        print("x" * 9999)
    while fault == "shout":
        print("x" * 9999, file=sys.stderr)
    if fault == "chatter":
        print("thinking...")
    if fault == "binary":
        os.write(1, b"\xff\x00\x1b[2J\n")
    if fault.startswith("children"):
        if not (child := os.fork()):
            time.sleep(600)
        with open(notes[0], "a") as ids:  # noqa: PTH123
            print(os.getpid(), child, file=ids)
        time.sleep(600 * (fault == "children-hang"))


def answer(request, turns=None, data=None):
    assert request[0] in "0123"
    if data is not None:
        assert data == ("" if turns == 1 else f"turn {turns - 1}")
    if request == "3 0 PLAY W5":
        misbehave()
    response = "PLAY" + request[1:] if request[0] == "2" else "PASS"
    if style.startswith("json"):
        print(json.dumps({"response": response, "data": f"turn {turns}"}, indent=1))
    else:
        print(response, "debug", f"turn {turns}", sep="\n")


if style.startswith("json"):
    whole = json.loads(sys.stdin.read() if style == "json-to-end" else input())
    assert len(whole["requests"]) == len(whole["responses"]) + 1
    answer(whole["requests"][-1], len(whole["requests"]), whole["data"])
else:
    turns = int(input())
    history = [input() for _ in range(2 * turns - 1)]
    answer(history[-1], turns, input() if style == "simple" else None)

LATER_TURNS = {
    "json-quoted": lambda: json.loads(input()),
    "json-wrapped": lambda: json.loads(input())["requests"][0],
    "json-bare": input,
    "simple-strict": input,
    "simple-skipping": lambda: next(filter(None, iter(input, None))),
    "simple-leaving": sys.exit,
}
while style in LATER_TURNS:
    print(MARK, flush=True)
    answer(LATER_TURNS[style]())
