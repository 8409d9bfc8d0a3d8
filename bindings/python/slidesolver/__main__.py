"""Runs the program that the package carries, as the command `slidesolver`."""

import os
import subprocess
import sys

from ._pipe import PROGRAM


def main() -> None:
    command = [PROGRAM, *sys.argv[1:]]
    if sys.platform == "win32":  # where exec would return to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(PROGRAM, command)


if __name__ == "__main__":
    main()
