"""Tests the installed package. test/bindings builds and installs it, and runs these outside the checkout."""

import gc
import itertools
import json
import multiprocessing
import os
import pickle
import signal
import socket
import subprocess
import sys
import textwrap
import time
import typing
import unittest
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy
import slidesolver
from slidesolver import _types

ONE_MOVE = "1 2 / 0 3"
# A search that only an interruption ends.
ENDLESS = {"board": slidesolver.generate(width=10, seed=1).boards[0].board, "timeout_ms": 290_000}


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def is_running(pid):
    try:
        return stat(pid)[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def is_busy(pid):
    before = sum(map(int, stat(pid)[11:13]))
    time.sleep(0.3)
    return sum(map(int, stat(pid)[11:13])) > before + 1


def pid_of(solver):
    solver.solve(ONE_MOVE)
    return solver._transport.process.child.pid


def costs(solver, distance):
    return [solver.solve(board).cost for board in solver.generate(width=3, distance=distance, count=50).boards]


def costs_on_inherited(distance):
    return costs(Calls.inherited, distance)


class Calls:
    """What holds over a pipe and over HTTP alike."""

    def test_arrays_are_boards(self):
        rows = numpy.array([[1, 2], [0, 3]], dtype=numpy.uint8)
        for board in (rows, rows.ravel(), list(rows), ((1, 2), (0, 3)), rows.astype(float), numpy.asfortranarray(rows)):
            self.assertEqual(self.solver.solve(board, max_nodes=numpy.int64(99), goal_mask=rows >= 0).moves, ["right"])
        self.assertEqual([answer.cost for answer in self.solver.solve_many(numpy.stack([rows] * 3))], [1] * 3)
        self.assertTrue(self.solver.verify(rows, numpy.array([3]), notation="number").solved)
        self.assertRaises(TypeError, self.solver.solve, {0, 1, 2, 3})
        self.assertRaises(TypeError, self.solver.solve_many, ONE_MOVE)

    def test_answers_and_errors_are_objects_that_pickle(self):
        answer = self.solver.solve(ONE_MOVE, include_move_costs=True)
        self.assertEqual({first.move: first.cost for first in answer.move_costs}, {"up": 3, "right": 1})
        self.assertEqual(pickle.loads(pickle.dumps(answer)), answer)
        self.assertIsNone(self.solver.solve("2 1 / 3 0").cost)
        with self.assertRaisesRegex(slidesolver.Error, "^metric: ") as raised:
            self.solver.solve(ONE_MOVE, metric="double")
        error = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual((error.code, error.field), ("invalid_option", "metric"))

    def test_many_come_in_order_from_an_endless_source(self):
        boards = self.solver.generate(width=3, count=3000).boards
        answers = self.solver.solve_many(itertools.cycle(boards), notation="tile")
        for board, answer in zip(boards, answers, strict=False):
            self.assertEqual((answer.board, answer.notation, answer.optimal), (board.board, "tile", True))
        self.assertEqual(list(self.solver.solve_many([])), [])

    def test_a_bad_item_is_named_or_yielded(self):
        items = [{"board": ONE_MOVE, "id": "a\nb", "notation": "number"}, "1 1\n0 3", ONE_MOVE]
        first, error, last = self.solver.solve_many(items, notation="tile", errors="yield")
        self.assertEqual((first.id, first.moves, error.field, last.moves), ("a\nb", ["3"], "board", ["left"]))
        with self.assertRaisesRegex(slidesolver.Error, "at index 1"):
            list(self.solver.solve_many(items))

    def test_a_failing_source_loses_no_answer(self):
        def source():
            yield from [ONE_MOVE] * 20
            raise OSError("the disk")

        answers = []
        with self.assertRaisesRegex(OSError, "the disk"):
            answers.extend(self.solver.solve_many(source()))
        self.assertEqual(len(answers), 20)

    def test_many_are_verified(self):
        attempts = [(ONE_MOVE, "R"), {"board": ONE_MOVE, "moves": ["up"]}, (ONE_MOVE, ["sideways"])]
        right, wrong, error = self.solver.verify_many(attempts, errors="yield")
        self.assertEqual((right.solved, wrong.solved, error.field), (True, False, "moves"))

    def test_threads_get_their_own_answers(self):
        with ThreadPoolExecutor(8) as threads:
            self.assertEqual(list(threads.map(lambda d: costs(self.solver, d), range(8))), [[d] * 50 for d in range(8)])

    def test_forked_and_spawned_workers_get_their_own_answers(self):
        Calls.inherited, wanted = self.solver, [[d] * 50 for d in range(4)]
        begun = self.solver.solve_many([ONE_MOVE] * 100)
        next(begun)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(pool.map(costs_on_inherited, range(4)), wanted)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            self.assertEqual(pool.starmap(costs, [(self.solver, d) for d in range(4)]), wanted)
        self.assertEqual([answer.cost for answer in begun], [1] * 99)


class TestPipe(Calls, unittest.TestCase):
    def setUp(self):
        self.solver = slidesolver.Solver(workers=2, memory="1GiB", cache_dir="")
        self.addCleanup(self.solver.close)

    def script(self, code):
        """Run code in a program whose solver has started, and return the program and that solver's pid."""
        start = "from test_package import *\nsolver = slidesolver.Solver()\nprint(pid_of(solver), flush=True)\n"
        command = [sys.executable, "-c", start + textwrap.dedent(code)]
        program = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True)
        self.addCleanup(program.__exit__, None, None, None)
        self.addCleanup(program.kill)
        return program, int(program.stdout.readline())

    def test_a_long_search_holds_up_no_other_thread_and_ends_at_close(self):
        pid = pid_of(self.solver)
        with ThreadPoolExecutor(1) as threads:
            long = threads.submit(self.solver.solve, **ENDLESS)
            eventually(lambda: is_busy(pid))
            self.assertEqual(costs(self.solver, 9), [9] * 50)
            self.solver.close()
            self.assertRaisesRegex(ValueError, "closed", long.result)
        self.assertFalse(is_running(pid))

    def test_dropping_an_iterator_stops_its_searches(self):
        pid = pid_of(self.solver)
        answers = self.solver.solve_many([ONE_MOVE] + [ENDLESS] * 40)
        self.assertEqual(next(answers).cost, 1)
        del answers
        eventually(lambda: not is_busy(pid))
        self.assertEqual(pid_of(self.solver), pid)

    def test_a_killed_process_is_replaced_in_the_middle_of_a_batch(self):
        boards = self.solver.generate(width=3, count=5000).boards
        answers = self.solver.solve_many(boards)
        first = list(itertools.islice(answers, 1500))
        os.kill(self.solver._transport.process.child.pid, signal.SIGKILL)
        self.assertEqual([answer.board for answer in [*first, *answers]], [board.board for board in boards])

    def test_a_bad_setting_is_named(self):
        with slidesolver.Solver(memory="1KiB") as solver, self.assertRaisesRegex(slidesolver.Error, "memory.*64 MiB"):
            solver.solve(ONE_MOVE)

    def test_a_search_out_of_memory_names_the_callers_setting(self):
        with slidesolver.Solver(memory="64MiB", cache_dir="") as solver:
            request = {**ENDLESS, "algorithm": "bfs"}
            for answer in (solver.solve(**request), *solver.solve_many([request])):
                self.assertEqual(answer.stopped_by, "memory")
                self.assertIn("a larger Solver(memory=...) ", answer.message)

    def test_ctrl_c_ends_one_call_alone(self):
        program, pid = self.script("""
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
            other = ThreadPoolExecutor(1).submit(solver.solve, ENDLESS["board"], timeout_ms=2000)
            try:
                solver.solve(**ENDLESS)
            except KeyboardInterrupt:
                print(solver.solve(ONE_MOVE).cost, other.result().stopped_by, flush=True)
        """)
        eventually(lambda: is_busy(pid))
        os.killpg(program.pid, signal.SIGINT)
        self.assertEqual(program.stdout.read(), "1 timeout\n")
        self.assertFalse(is_running(pid))

    def test_ctrl_c_at_any_moment_mixes_up_no_answers(self):
        program, _ = self.script("""
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            others = ThreadPoolExecutor(2).map(lambda d: all(costs(solver, d) == [d] * 50 for _ in range(40)), [3, 4])
            for delay in range(1, 40):
                try:
                    solver.solve(ONE_MOVE)
                    signal.setitimer(signal.ITIMER_REAL, delay / 10_000)
                    while True:
                        assert costs(solver, 5) == [5] * 50
                except KeyboardInterrupt:
                    pass
            print(*others)
        """)
        self.assertEqual(program.communicate(timeout=120)[0], "True True\n")

    def test_no_process_outlives_its_owner(self):
        program, pid = self.script("")
        self.assertEqual(program.wait(), 0)
        self.assertFalse(is_running(pid))

        program, pid = self.script("""
            if os.fork() == 0:
                sys.stdin.read()
                os._exit(0)
            solver.solve(**ENDLESS)
        """)
        eventually(lambda: is_busy(pid))
        program.kill()
        eventually(lambda: not is_running(pid))

    def test_a_forked_child_that_exits_leaves_its_parents_process(self):
        program, pid = self.script("""
            if os.fork() == 0:
                sys.exit()
            os.wait()
            print(pid_of(solver))
        """)
        self.assertEqual(int(program.stdout.read()), pid)


class TestHttp(Calls, unittest.TestCase):
    def setUp(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = f"127.0.0.1:{free.getsockname()[1]}"
        self.solver = slidesolver.connect(f"http://{self.address}/")
        self.addCleanup(self.solver.close)
        self.assertRaises(ConnectionRefusedError, self.solver.solve, ONE_MOVE)
        self.serve()

    def serve(self, *flags):
        flags = ["--addr", self.address, "--memory=128MiB", "--cache-dir=", "--database=", "--log-level=error", *flags]
        self.server = subprocess.Popen([Path(sys.executable).with_name("slidesolver"), *flags])
        self.addCleanup(self.server.wait)
        self.addCleanup(self.server.kill)
        eventually(lambda: self.get("/readyz"))

    def restart(self, *flags):
        self.server.kill()
        self.server.wait()
        self.serve(*flags)

    def get(self, path):
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://{self.address}{path}") as response:
                return response.read().decode()
        except OSError:
            return ""

    def test_a_bad_address_gives_one_error(self):
        with mock.patch("sys.unraisablehook") as unraisable:
            self.assertRaisesRegex(ValueError, "must be like", slidesolver.connect, self.address)
            gc.collect()
        unraisable.assert_not_called()

    def test_a_full_server_is_asked_again(self):
        self.restart("--workers=1", "--queue=0")
        with ThreadPoolExecutor(1) as threads, slidesolver.connect(f"http://{self.address}", patience=0) as impatient:
            holder = self.solver._transport.connection()
            holder.request("POST", "/solve", json.dumps(ENDLESS))
            eventually(lambda: "\nslidesolver_workers_busy 1\n" in self.get("/metrics") and is_busy(self.server.pid))
            with self.assertRaises(slidesolver.Error) as raised:
                impatient.solve(**ENDLESS)
            self.assertEqual(raised.exception.code, "overloaded")
            patient = threads.submit(self.solver.solve, ENDLESS["board"], timeout_ms=200)
            eventually(lambda: 'reason="queue_full"} 1\n' not in self.get("/metrics"))
            holder.close()
            self.assertEqual(patient.result().status, "solved")

    def test_a_batch_outlasts_a_restart(self):
        answers = self.solver.solve_many([ONE_MOVE] * 3 + [{**ENDLESS, "timeout_ms": 1000}, ONE_MOVE])
        first = next(answers)
        self.server.kill()
        with ThreadPoolExecutor(1) as threads:
            rest = threads.submit(list, answers)
            time.sleep(1.2)  # so that a try finds nothing listening
            self.restart()
        self.assertEqual([answer.optimal for answer in [first, *rest.result()]], [True, True, True, False, True])

    def test_lines_that_were_not_run_are_sent_again(self):
        self.restart("--workers=1", "--max-batch-time=400ms")
        answers = self.solver.solve_many([{**ENDLESS, "timeout_ms": 200}] * 4)
        self.assertEqual([answer.status for answer in answers], ["solved"] * 4)

    def test_the_types_have_the_fields_of_the_api(self):
        schemas = json.loads(self.get("/openapi.json"))["components"]["schemas"]

        def fields(schema):
            if "$ref" in schema:
                return fields(schemas[schema["$ref"].rpartition("/")[2]])
            return set(schema.get("properties", ())).union(*map(fields, schema.get("allOf", ())))

        names = {"Answer": "SlidingAnswer", "Verdict": "VerifyAnswer", "Boards": "GenerateAnswer"}
        for kind in _types.Record.__subclasses__():
            self.assertIn(kind.__name__, slidesolver.__all__)
            self.assertEqual(set(kind.__annotations__) - {"id"}, fields(schemas[names.get(kind.__name__, kind.__name__)]), kind)
        for kind, name in [
            (_types.SolveFields, "SlidingRequest"),
            (_types.VerifyFields, "VerifyRequest"),
            (_types.GenerateFields, "GenerateRequest"),
        ]:
            no_keywords = {"board", "moves", "id", "distance", "sampler"}
            self.assertEqual(set(typing.get_type_hints(kind)) - no_keywords, fields(schemas[name]) - no_keywords, kind)
