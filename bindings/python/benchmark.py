"""Times the installed package against the other ways in. The 4x4 tables should be in the cache."""

import http.client
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import slidesolver
from slidesolver._pipe import PROGRAM

ROUNDS = 5


def compare(title: str, ways: dict[str, Callable[[], object]]) -> None:
    """Run the ways in turns, since a shared machine drifts."""
    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, run in ways.items():
            started = time.perf_counter()
            run()
            seconds[name].append(time.perf_counter() - started)
    print(title, *(f"{name} {statistics.median(times):.3f} s" for name, times in seconds.items()), sep="; ")


def first_answer() -> None:
    code = "import slidesolver; slidesolver.solve('8 6 7/2 5 4/3 0 1')"
    compare("A whole program with one 3x3", {"python": lambda: subprocess.run([sys.executable, "-c", code], check=True)})


def single_calls() -> None:
    boards = [drawn.board for drawn in slidesolver.generate(width=3, count=3000, seed=1).boards]
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with subprocess.Popen([PROGRAM, "--addr", address, "--database="], stderr=subprocess.DEVNULL) as server:
        try:
            time.sleep(2)  # for its tables
            connection = http.client.HTTPConnection(address)

            def post(board: list[list[int]]) -> object:
                connection.request("POST", "/solve", json.dumps({"board": board}).encode())
                return json.load(connection.getresponse())

            compare("3,000 3x3", {"solve": lambda: list(map(slidesolver.solve, boards)), "http.client": lambda: list(map(post, boards))})
        finally:
            server.terminate()


def many() -> None:
    boards = [drawn.board for drawn in slidesolver.generate(width=4, count=30_000, seed=1).boards]

    def from_a_new_process() -> None:
        with slidesolver.Solver() as solver:
            assert all(answer.optimal for answer in solver.solve_many(boards))

    with tempfile.NamedTemporaryFile("w") as file:
        print(*(json.dumps({"board": board}) for board in boards), sep="\n", file=file, flush=True)
        batch = [PROGRAM, "batch", file.name]
        compare("30,000 4x4", {"solve_many": from_a_new_process, "batch": lambda: subprocess.check_output(batch, stderr=subprocess.DEVNULL)})


if __name__ == "__main__":
    for part in (first_answer, single_calls, many):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
