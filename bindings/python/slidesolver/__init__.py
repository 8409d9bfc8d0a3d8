"""Solves sliding puzzles, on this machine or on a server.

    >>> import slidesolver
    >>> slidesolver.solve("1 2 / 0 3").moves
    ['right']

Keywords and attributes are the fields of slidesolver's HTTP API. The functions here
share one Solver, which starts at the first call.
"""

from ._solver import Solver, connect
from ._types import (
    Answer,
    Boards,
    Error,
    GeneratedBoard,
    Mention,
    MoveCost,
    Phase,
    Review,
    Trace,
    TraceNode,
    TraceStep,
    Verdict,
)

__all__ = [
    "Answer",
    "Boards",
    "Error",
    "GeneratedBoard",
    "Mention",
    "MoveCost",
    "Phase",
    "Review",
    "Solver",
    "Trace",
    "TraceNode",
    "TraceStep",
    "Verdict",
    "connect",
    "generate",
    "solve",
    "solve_many",
    "verify",
    "verify_many",
]

_shared = Solver()
solve = _shared.solve
solve_many = _shared.solve_many
verify = _shared.verify
verify_many = _shared.verify_many
generate = _shared.generate
