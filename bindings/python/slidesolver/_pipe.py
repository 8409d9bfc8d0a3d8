"""Talks to the program as a child process. cmd/server/pipe.go describes the protocol."""

from __future__ import annotations

import io
import itertools
import os
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from queue import SimpleQueue
from typing import cast

from ._types import Error

PROGRAM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "bin", "slidesolver.exe" if sys.platform == "win32" else "slidesolver")


class Process:
    """One run of the program. Whichever thread is waiting reads for all, which spares a lone caller a switch of threads."""

    def __init__(self, flags: list[str]) -> None:
        self.child = subprocess.Popen([PROGRAM, "pipe", *flags], bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.requests, self.replies = cast("io.FileIO", self.child.stdin), cast("io.FileIO", self.child.stdout)
        # Closed any earlier, a descriptor that some thread is about to use could be given to the next process.
        weakref.finalize(self, self.requests.close)
        weakref.finalize(self, self.replies.close)
        self.lines = io.BufferedReader(self.replies, 1 << 16)
        self.unsent: deque[bytes] = deque()
        self.inboxes: dict[bytes, SimpleQueue[bytes]] = {}
        self.writing, self.reading = threading.Lock(), threading.Lock()
        # A threading.Condition would do, but Ctrl-C can leave one broken.
        self.waiting: set[SimpleQueue[bytes]] = set()
        self.is_stopped = self.has_failed = False

    def write(self, tag: bytes, target: str, lines: Iterable[bytes]) -> None:
        """Never wait for the lock: the collector may cancel a request on the very thread that holds it."""
        body = b"\n".join((*lines, b""))
        self.unsent.append(b"%b %b %d %d\n%b" % (tag, target.encode(), len(self.inboxes) - 1, len(body), body))
        try:
            while self.unsent and not self.is_stopped and self.writing.acquire(False):
                message = self.unsent.popleft() if self.unsent else b""
                while message:
                    message = message[self.requests.write(message) :]
                self.writing.release()
        except OSError:
            self.stop(has_failed=True)
        except BaseException:  # in the middle of a message
            self.stop()
            raise

    def next_reply(self, inbox: SimpleQueue[bytes]) -> bytes:
        """Return the inbox's next line, or nothing if the process is stopped. An empty item only wakes its thread."""
        while True:
            if inbox.empty():
                self.waiting.add(inbox)
                if self.is_stopped:
                    return b""
                if self.reading.acquire(False):
                    self.waiting.discard(inbox)
                    # An exception leaves the lock held, as nobody can tell any more where a line starts.
                    while inbox.empty() and not self.is_stopped:
                        self.read_line()
                    self.reading.release()
                    self.wake_waiting()
                    continue
            reply = inbox.get()
            self.waiting.discard(inbox)
            if reply:
                return reply

    def wake_waiting(self) -> None:
        for inbox in self.waiting.copy():
            inbox.put(b"")

    def read_line(self) -> None:
        line = self.lines.readline()
        tag, _, reply = line.partition(b" ")
        if not line.endswith(b"\n"):
            self.stop(has_failed=True)
        elif (inbox := self.inboxes.get(tag)) is not None:
            inbox.put(reply)

    def stop(self, has_failed: bool = False) -> None:
        if self.is_stopped:
            return
        self.has_failed, self.is_stopped = has_failed, True
        self.child.terminate()
        self.wake_waiting()
        try:
            self.child.wait(2)
        except subprocess.TimeoutExpired:
            self.child.kill()
            self.child.wait()

    def disown(self) -> None:
        """Let go of the process without ending it. It ends when no one holds its input open."""
        self.is_stopped, self.child.returncode = True, self.child.returncode or 0
        self.requests.close()
        self.replies.close()


class Pipe:
    """Starts the program when it is needed, and again if it has ended. Any request may be sent twice."""

    def __init__(self, flags: list[str]) -> None:
        self.flags, self.tags = flags, itertools.count()
        self.process: Process | None = None
        self.is_closed = False

    def __reduce__(self) -> tuple[type[Pipe], tuple[list[str]]]:
        return Pipe, (self.flags,)

    def running(self) -> Process:
        with _starting:
            if self.is_closed:
                raise ValueError("the solver is closed")
            if self.process is None or self.process.is_stopped:
                if self.process is not None:
                    self.stop_at_end.detach()
                self.process = Process(self.flags)
                self.stop_at_end: weakref.finalize[[], Pipe] = weakref.finalize(self, self.process.stop)
                _processes.add(self.process)
            return self.process

    def send(self, target: str, parts: Iterator[list[bytes]]) -> Generator[bytes, None, None]:
        """Keep a part ahead of the answers, so that no core waits for lines."""
        unanswered = deque(part := next(parts, []))
        failures = 0
        while unanswered:
            process, tag = self.running(), b"%d" % next(self.tags)
            inbox = process.inboxes[tag] = SimpleQueue()
            try:
                process.write(tag, target, unanswered)
                while unanswered:
                    if len(unanswered) <= len(part) and (part := next(parts, [])):
                        unanswered += part
                        process.write(tag, target, part)
                    if not (reply := process.next_reply(inbox)):
                        break
                    unanswered.popleft()
                    yield reply
            except GeneratorExit:
                raise
            except BaseException:
                # Ctrl-C may have come in the middle of a line. Other threads go on with a new process.
                process.stop()
                raise
            finally:
                if target.startswith("/batch"):
                    process.write(tag, "cancel", [])
                del process.inboxes[tag]
            failures += process.has_failed
            if failures > 1 and unanswered:
                raise self.failure(process)

    def failure(self, process: Process) -> Error:
        """Tell a setting that the program refuses from a crash. A notebook would show neither's message."""
        refusal = subprocess.run([PROGRAM, "pipe", *self.flags], input="", capture_output=True, encoding="utf-8", check=False).stderr
        if refusal:
            return Error("invalid_option", refusal.strip())
        return Error("internal", f"the solver's process ended twice, with the status {process.child.wait()}; see its standard error")

    def close(self) -> None:
        with _starting:
            self.is_closed = True
            process, self.process = self.process, None
        if process is not None:
            self.stop_at_end()


# A fork copies the pipes. The copies must be closed, or the program would outlive its owner.
_processes: weakref.WeakSet[Process] = weakref.WeakSet()
_starting = threading.Lock()


def _after_fork() -> None:
    for process in _processes:
        process.disown()
    _starting.release()


if sys.platform != "win32":
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork)
