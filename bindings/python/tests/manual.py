"""Runs the Python of docs/embedding.md. The arguments are that page's path and a server's address."""

import doctest
import random
import re
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text("utf-8").replace("http://localhost:8080", sys.argv[2])
names, runner = {}, doctest.DocTestRunner()
for language, code in re.findall(r"(?ms)^```(python|pycon)\n(.*?)^```", page):
    if language == "python":
        exec(code, names)
    else:
        example = doctest.DocTestParser().get_doctest(code, names, "embedding.md", None, 0)
        runner.run(example, clear_globs=False)
        names = example.globs
assert runner.tries > 0 and runner.failures == 0

# A player who takes back each step that is punished gets to the goal, and earns the distance.
env, moves = names["Env"](), random.Random(1)
back = {"up": "down", "down": "up", "left": "right", "right": "left"}
board, rewards, is_done = env.reset(distance=20, seed=1), [], False
while not is_done:
    move = moves.choice(list(back))
    board, reward, is_done = env.step(move)
    rewards += [reward, env.step(back[move])[1]] if reward < 0 else [reward]
assert sum(rewards) == 20 and set(rewards) == {-1, 0, 1} and board[3] == [13, 14, 15, 0], rewards
