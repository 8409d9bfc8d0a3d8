"""Talks to a server."""

from __future__ import annotations

import http.client
import json
import os
import time
from collections import deque
from collections.abc import Generator, Iterator
from urllib.parse import urlsplit

from ._types import Error


class Http:
    """Keeps connections for any number of threads. Any request may be sent twice."""

    def __init__(self, url: str, headers: dict[str, str], patience: float, timeout: float) -> None:
        self.idle: deque[http.client.HTTPConnection] = deque()  # first, since __del__ runs after a refusal too
        self.url, self.headers, self.patience, self.timeout = urlsplit(url), headers, patience, timeout
        if self.url.scheme not in ("http", "https") or not self.url.hostname or self.url.username:
            raise ValueError("the address must be like http://localhost:8080, with any credentials in headers")
        self.owner, self.has_answered = os.getpid(), False

    def __reduce__(self) -> tuple[type[Http], tuple[str, dict[str, str], float, float]]:
        return Http, (self.url.geturl(), self.headers, self.patience, self.timeout)

    def connection(self) -> http.client.HTTPConnection:
        if self.owner != os.getpid():  # a forked child must not share its parent's
            self.close()
            self.owner = os.getpid()
        try:
            return self.idle.pop()
        except IndexError:
            kind = http.client.HTTPSConnection if self.url.scheme == "https" else http.client.HTTPConnection
            return kind(self.url.netloc, timeout=self.timeout)

    def send(self, target: str, parts: Iterator[list[bytes]]) -> Generator[bytes, None, None]:
        for lines in parts:
            yield from self.persist(target, lines)

    def persist(self, target: str, lines: list[bytes]) -> Generator[bytes, None, None]:
        answered, give_up = 0, None
        while answered < len(lines):
            try:
                for reply in self.post(target, lines[answered:]):
                    answered, give_up = answered + 1, None
                    yield reply
            except TryAgain as again:
                give_up = give_up or time.monotonic() + self.patience
                if again.pause and time.monotonic() + again.pause > give_up:
                    raise again.reason from None
                time.sleep(again.pause)

    def post(self, target: str, lines: list[bytes]) -> Generator[bytes, None, None]:
        connection = self.connection()
        was_kept = connection.sock is not None
        try:
            connection.request("POST", self.url.path.rstrip("/") + target, b"\n".join(lines) + b"\n", self.headers)
            response = connection.getresponse()
            self.has_answered = True
            if response.status != http.HTTPStatus.OK:
                raise refusal(response)
            for _ in lines:
                reply = response.readline()
                if not reply.endswith(b"\n"):
                    raise http.client.IncompleteRead(reply)
                if b'"not_run"' in reply and (problem := json.loads(reply).get("error")) and problem["code"] == "not_run":
                    raise TryAgain(Error(problem["code"], problem["detail"]), 1)
                yield reply
            response.read()
        except BaseException as cause:
            connection.close()  # which also ends the server's search
            # A wrong address fails at once. A server that is known may be restarting, or have closed an idle connection.
            if self.has_answered and isinstance(cause, (ConnectionError, http.client.IncompleteRead)):
                raise TryAgain(cause, 0 if was_kept else 1) from None
            raise
        self.idle.append(connection)

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()

    __del__ = close


class TryAgain(Exception):
    def __init__(self, reason: Exception, pause: float) -> None:
        self.reason, self.pause = reason, pause


def refusal(response: http.client.HTTPResponse) -> Exception:
    body, wait = response.read(), response.getheader("Retry-After")
    if response.headers.get_content_type() == "application/problem+json":
        problem = json.loads(body)
        error = Error(problem["code"], problem["detail"], problem.get("field"))
    else:  # from a proxy
        error = Error("internal", f"the server answered {response.status} {response.reason}")
    return error if wait is None else TryAgain(error, max(float(wait), 0.1) if wait.isdecimal() else 1)
