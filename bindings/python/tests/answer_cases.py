"""Prints the answers to the cases on standard input, from the server at the address in the argument if there is one."""

import json
import sys

import slidesolver

solver = slidesolver.connect(sys.argv[1]) if sys.argv[1:] else slidesolver


def answer(call, request):
    try:
        return getattr(solver, call)(**request)
    except slidesolver.Error as error:
        return {"code": error.code, "detail": error.detail, "field": error.field}


json.dump([answer(*case) for case in json.load(sys.stdin.buffer)], sys.stdout, default=vars)
