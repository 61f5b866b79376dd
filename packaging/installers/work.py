"""Where the builds work, and how they run their tools."""

import shutil
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from battleyard import __version__
from dev import ROOT

VERSION = __version__
PACKAGING, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
# The folder beside the executable that holds all the rest. An upgrade replaces it whole.
INSIDE = "_battleyard"
_began = time.monotonic()


class Failure(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def say(news: str) -> None:
    print(f"[{time.monotonic() - _began:3.0f} s] {news}", flush=True)


def run(
    *command: str | Path,
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
    status: int = 0,
    seconds: float = 600,
) -> str:
    """What it printed: on standard output, or on standard error if it was meant to fail."""
    line = " ".join(map(str, command))
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired as late:
        raise Failure(f"{line}\ndid not end in {seconds} s.\n{late.stdout!r}\n{late.stderr!r}") from None
    out, errors = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    require(done.returncode == status, f"{line}\nended with {done.returncode}, not {status}.\n{out}{errors}")
    return errors if status else out


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def fresh(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder


def put(file: Path, content: str | bytes) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def files_in(folder: Path) -> set[Path]:
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}
