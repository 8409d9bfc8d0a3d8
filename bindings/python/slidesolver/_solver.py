"""The calls, which are the same over a pipe and over HTTP."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Literal, Protocol, overload

from ._pipe import Pipe
from ._types import Answer, Board, Boards, Error, GeneratedBoard, Json, Moves, R, Verdict

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from ._types import GenerateFields, SolveFields, VerifyFields

    Requests = Iterable[Board | Mapping[str, object]]
    Attempts = Iterable[tuple[Board, Moves] | Mapping[str, object]]


class Transport(Protocol):
    def send(self, target: str, parts: Iterator[list[bytes]]) -> Generator[bytes, None, None]:
        """Yield a line of JSON for each line of a body, which may come in parts. An error is {"error": problem}."""

    def close(self) -> None: ...


def _plain(value: object) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, GeneratedBoard):
        return value.board
    if isinstance(value, Iterable) and not isinstance(value, (bytes, bytearray, set, frozenset)):
        return list(value)
    raise TypeError(f"a request holds text, numbers, lists and arrays, not {type(value).__name__}")


_encode = json.JSONEncoder(default=_plain, separators=(",", ":"), allow_nan=False).encode
_decode = json.JSONDecoder().raw_decode


def _read(kind: type[R], members: Json) -> R | Error:
    if problem := members.get("error"):
        return Error(problem["code"], problem["detail"], problem.get("field"))
    return kind._read(members)


def _parts(requests: Iterable[Mapping[str, object]], failures: list[Exception]) -> Iterator[list[bytes]]:
    """Start small, so that a slow source gets its first answers soon. If the source fails, note that for after its answers."""
    most_lines, most_bytes = 1024, 1 << 20
    lines: list[bytes] = []
    size, wanted = 0, 16
    try:
        for request in requests:
            lines.append(_encode(request).encode())
            size += len(lines[-1])
            if len(lines) == wanted or size >= most_bytes:
                yield lines
                lines, size, wanted = [], 0, min(2 * wanted, most_lines)
    except Exception as failure:
        failures.append(failure)
    if lines:
        yield lines


class Solver:
    """One solver process, with its tables, for any number of threads. A forked child starts its own.

    The settings are the program's flags, such as memory="2GiB". The variables SLIDESOLVER_* work too.
    """

    def __init__(self, *, workers: int | None = None, memory: int | str | None = None, cache_dir: str | os.PathLike[str] | None = None) -> None:
        flags = {"workers": workers, "memory": memory, "cache-dir": None if cache_dir is None else os.fspath(cache_dir)}
        self._transport: Transport = Pipe([f"--{name}={value}" for name, value in flags.items() if value is not None])

    def solve(self, board: Board, **fields: Unpack[SolveFields]) -> Answer:
        """Find a solution: the shortest, with a proof, if the limits allow."""
        return self._call(Answer, "/solve", {"board": board, **fields})

    def verify(self, board: Board, moves: Moves, **fields: Unpack[VerifyFields]) -> Verdict:
        """Replay moves, which may be a list, or text that has them in it."""
        return self._call(Verdict, "/verify", {"board": board, "moves": moves, **fields})

    def generate(self, **fields: Unpack[GenerateFields]) -> Boards:
        """Draw random solvable boards, if need be at an exact distance from the goal."""
        return self._call(Boards, "/generate", fields)

    @overload
    def solve_many(self, boards: Requests, *, errors: Literal["raise"] = ..., **fields: Unpack[SolveFields]) -> Iterator[Answer]: ...
    @overload
    def solve_many(self, boards: Requests, *, errors: Literal["yield"], **fields: Unpack[SolveFields]) -> Iterator[Answer | Error]: ...
    def solve_many(self, boards: Requests, *, errors: str = "raise", **fields: Unpack[SolveFields]) -> Iterator[Answer | Error]:
        """Solve boards on all cores, and yield the answers in order. An item may be a dict with fields of its own.

        With errors="yield", a bad item gives its Error in place of an answer, and the rest go on.
        """
        if isinstance(boards, (str, Mapping)):
            raise TypeError("solve_many takes an iterable of boards; for one board, call solve")
        requests = ({**fields, **item} if isinstance(item, Mapping) else {**fields, "board": item} for item in boards)
        return self._call_many(Answer, "/batch", requests, errors)

    @overload
    def verify_many(self, attempts: Attempts, *, errors: Literal["raise"] = ..., **fields: Unpack[VerifyFields]) -> Iterator[Verdict]: ...
    @overload
    def verify_many(self, attempts: Attempts, *, errors: Literal["yield"], **fields: Unpack[VerifyFields]) -> Iterator[Verdict | Error]: ...
    def verify_many(self, attempts: Attempts, *, errors: str = "raise", **fields: Unpack[VerifyFields]) -> Iterator[Verdict | Error]:
        """Verify pairs of a board and its moves, as solve_many solves boards."""
        names = ("board", "moves")
        requests = ({**fields, **(item if isinstance(item, Mapping) else dict(zip(names, item, strict=True)))} for item in attempts)
        return self._call_many(Verdict, "/batch?verify=true", requests, errors)

    def close(self) -> None:
        """End the process, or the connections. The end of the program does so too."""
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, kind: type[R], route: str, request: Mapping[str, object]) -> R:
        [line] = self._transport.send(route, iter([[_encode(request).encode()]]))
        answer = _read(kind, _decode(line.decode())[0])
        if isinstance(answer, Error):
            raise answer
        return answer

    def _call_many(self, kind: type[R], target: str, requests: Iterable[Mapping[str, object]], errors: str) -> Iterator[R | Error]:
        if errors not in ("raise", "yield"):
            raise ValueError(f'errors must be "raise" or "yield", but is {errors!r}')
        failures: list[Exception] = []
        with closing(self._transport.send(target, _parts(requests, failures))) as replies:
            for index, line in enumerate(replies):
                members = _decode(line.decode())[0]
                is_for_item = members.pop("line", None)  # which may count within a part
                answer = _read(kind, members)
                if isinstance(answer, Error) and not is_for_item:
                    raise answer
                if isinstance(answer, Error) and errors == "raise":
                    raise Error(answer.code, f"{answer.detail} (at index {index})", answer.field)
                yield answer
        if failures:
            raise failures[0]


def connect(url: str, *, headers: Mapping[str, str] | None = None, patience: float = 60, timeout: float = 600) -> Solver:
    """Return a Solver that calls a server, so that many processes share one set of tables.

    A busy server is asked again as its Retry-After says, for patience seconds. One that is silent for timeout is given up.
    """
    from ._http import Http  # noqa: PLC0415 - http.client takes longer to import than all the rest

    solver = Solver()
    solver._transport = Http(url, dict(headers or {}), patience, timeout)
    return solver
