"""Requests and answers. api/openapi.yaml says what each field means, and a test holds these to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, ClassVar, Literal, Protocol, TypedDict, TypeVar

Rows = list[list[int]]
Json = dict[str, Any]
R = TypeVar("R", bound="Record")


class Array(Protocol):
    """A NumPy array, or a tensor."""

    def tolist(self) -> object: ...


class Record(SimpleNamespace):
    """An object of an answer. A field that the answer left out is None, and vars() gives the others."""

    # The fields that hold an object, or a list of them.
    _parts: ClassVar[Mapping[str, type[Record]]] = {}

    @classmethod
    def _read(cls: type[R], members: Json) -> R:
        for name in cls._parts.keys() & members.keys():
            read, value = cls._parts[name]._read, members[name]
            members[name] = list(map(read, value)) if isinstance(value, list) else read(value)
        return cls(**members)


class Mention(Record):
    kind: str
    name: str
    start: int
    end: int


class MoveCost(Record):
    move: str
    steps: int
    cost: int
    lower_bound: int


class TraceNode(Record):
    state: Rows
    g: int
    h: int
    parent: int | None = None
    move: str | None = None
    steps: int | None = None


class TraceStep(Record):
    expanded: int
    open: list[int]


class Trace(Record):
    _parts = {"nodes": TraceNode, "steps": TraceStep}
    nodes: list[TraceNode]
    steps: list[TraceStep]


class Phase(Record):
    algorithm: str
    heuristic: str
    nodes_expanded: int
    nodes_generated: int
    elapsed_ms: float
    lower_bound: int
    threshold: int | None = None
    best_cost: int | None = None


class Answer(Record):
    """What a search found and proved. An unsolvable board gets one too."""

    _parts = {"move_costs": MoveCost, "trace": Trace, "phases": Phase, "mentions": Mention}
    status: Literal["solved", "unsolvable", "limit_reached"]
    solvable: bool
    moves: list[str]
    optimal: bool
    nodes_expanded: int
    nodes_generated: int
    elapsed_ms: float
    algorithm: str
    heuristic: str
    notation: str
    metric: str
    board: Rows
    goal: Rows
    id: object = None
    length: int | None = None
    cost: int | None = None
    lower_bound: int | None = None
    stopped_by: str | None = None
    message: str | None = None
    mentions: list[Mention] | None = None
    max_frontier: int | None = None
    trace: Trace | None = None
    phases: list[Phase] | None = None
    goal_mask: Rows | None = None
    compact: str | None = None
    move_costs: list[MoveCost] | None = None
    solution_count: int | None = None
    solutions: list[list[str]] | None = None
    solvable_for: list[str] | None = None
    states: list[Rows] | None = None


class Review(Record):
    distances: list[int | None]
    mistakes: list[int]


class Verdict(Record):
    """What some moves do to a board."""

    _parts = {"review": Review, "mentions": Mention}
    legal: bool
    solved: bool
    length: int
    cost: int
    notation: str
    metric: str
    board: Rows
    id: object = None
    first_illegal_move: int | None = None
    review: Review | None = None
    stopped_by: str | None = None
    message: str | None = None
    mentions: list[Mention] | None = None
    states: list[Rows] | None = None


class GeneratedBoard(Record):
    board: Rows
    distance: int | None = None
    sampler: str | None = None


class Boards(Record):
    """Random boards. There are fewer than were asked for only if message says why."""

    _parts = {"boards": GeneratedBoard, "mentions": Mention}
    seed: int
    goal: Rows
    boards: list[GeneratedBoard]
    stopped_by: str | None = None
    message: str | None = None
    mentions: list[Mention] | None = None


class Error(Exception):
    """Why a request got no answer: the API's stable code, and the field at fault if one is."""

    def __init__(self, code: str, detail: str, field: str | None = None) -> None:
        super().__init__(code, detail, field)  # from which pickle makes it again
        self.code, self.detail, self.field = code, detail, field

    def __str__(self) -> str:
        return f"{self.field}: {self.detail}" if self.field else self.detail


Board = str | Sequence[Sequence[int]] | Sequence[int] | Array | GeneratedBoard
Moves = str | Iterable[str] | Iterable[int]


class CommonFields(TypedDict, total=False):
    width: int | None
    goal: Board | None
    metric: str | None
    timeout_ms: int | None
    max_nodes: int | None


class BoardFields(CommonFields, total=False):
    goal_mask: Board | None
    notation: str | None
    include_states: bool


class SolveFields(BoardFields, total=False):
    algorithm: str | None
    heuristic: str | None
    weight: float | None
    known_solution: Moves | None
    move_order: str | None
    max_depth: int | None
    trace: int | None
    include_compact: bool
    include_phases: bool
    include_move_costs: bool
    max_solutions: int | None


class VerifyFields(BoardFields, total=False):
    review: bool
    pick: str | None


class GenerateFields(CommonFields, total=False):
    height: int | None
    count: int | None
    seed: int | None
    blank_at_goal: bool
    solvable: bool
    distance: int | None
    max_distance: int | None
    distinct: bool
