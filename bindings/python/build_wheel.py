"""Writes a wheel for each platform, with the program in it. `make wheel` runs it, from the repository's root.

Usage: build_wheel.py VERSION DIRECTORY OS/ARCH...
"""

import base64
import hashlib
import os
import stat
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

SOURCE = Path(__file__).parent / "slidesolver"

# The program is static, so one for Linux runs with any C library. Go needs macOS 12.
TAGS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}

METADATA = """Metadata-Version: 2.1
Name: slidesolver
Version: {version}
Summary: Solves sliding puzzles, optimally where time allows
Requires-Python: >=3.10
Description-Content-Type: text/markdown

{manual}"""


def contents(version: str, platform: str) -> dict[str, bytes]:
    """Return the files of a wheel by their paths, with RECORD, which lists them, last."""
    system, processor = platform.split("/")
    files = {f"slidesolver/{path.name}": path.read_bytes() for path in sorted(SOURCE.iterdir()) if path.suffix in (".py", ".typed")}
    with tempfile.TemporaryDirectory() as stage:
        subprocess.run(["make", "-s", "install", f"BINDIR={stage}"], env={**os.environ, "GOOS": system, "GOARCH": processor}, check=True)
        [program] = Path(stage).iterdir()
        files[f"slidesolver/bin/{program.name}"] = program.read_bytes()

    info = f"slidesolver-{version}.dist-info"
    tags = "".join(f"Tag: py3-none-{tag}\n" for tag in TAGS[platform].split("."))
    notices = ["go", "run", "./deploy/notices", "-goos", system, "-goarch", processor, "./cmd/server"]
    files[f"{info}/THIRD_PARTY_NOTICES.txt"] = subprocess.check_output(notices)
    files[f"{info}/METADATA"] = METADATA.format(version=version, manual=Path("docs/embedding.md").read_text("utf-8")).encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: slidesolver\nRoot-Is-Purelib: false\n{tags}".encode()
    files[f"{info}/entry_points.txt"] = b"[console_scripts]\nslidesolver = slidesolver.__main__:main\n"
    record = "".join(f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    return files


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


def main(version: str, directory: str, *platforms: str) -> None:
    if unknown := set(platforms) - TAGS.keys():
        sys.exit(f"there is no wheel for {', '.join(sorted(unknown))}; the platforms are {', '.join(TAGS)}")
    Path(directory).mkdir(parents=True, exist_ok=True)
    for platform in platforms:
        files = contents(version, platform)
        path = Path(directory, f"slidesolver-{version}-py3-none-{TAGS[platform]}.whl")
        with zipfile.ZipFile(path, "w") as wheel:
            for name, data in files.items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (stat.S_IFREG | (0o755 if "/bin/" in name else 0o644)) << 16
                wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
        print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
