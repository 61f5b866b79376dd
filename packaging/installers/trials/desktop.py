"""A virtual screen with a window manager, for the installed program to open on."""

import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE

from installers.work import Failure, require, run

PATIENCE = 180  # seconds; the tests and the other builds share the machine


def wait_for(what: str, done: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not done():
        require(time.monotonic() < deadline, f"Waited {PATIENCE} s in vain for {what}.")
        time.sleep(0.5)


@contextmanager
def running(*command: str | Path, env: Mapping[str, str], stdout: int = DEVNULL) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=env, stdin=DEVNULL, stdout=stdout, stderr=DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def screen(env: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """The environment, with the display added."""
    flags = ("-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset")
    with running("Xvfb", *flags, env=env, stdout=PIPE) as server:
        number = server.stdout.readline().decode().strip() if server.stdout else ""
        require(number, "Xvfb did not start.")
        env = {**env, "DISPLAY": f":{number}"}
        managed = Path(env["HOME"], f"managed-{number}")
        with running("openbox", "--sm-disable", "--startup", f"touch '{managed}'", env=env):
            wait_for("the window manager", managed.exists)
            run("xdotool", "mousemove", "1599", "999", env=env)  # clear of the self-test's own pointer
            yield env


def window(title: str, env: Mapping[str, str]) -> str:
    """The number of the window in view that has this title, if there is one."""
    try:
        return run("xdotool", "search", "--onlyvisible", "--name", title, env=env, seconds=PATIENCE).split()[0]
    except Failure:
        return ""


@contextmanager
def opened(title: str, *command: str | Path, env: Mapping[str, str]) -> Iterator[None]:
    """The command opens a window with this title, which is closed again as a person would close it."""

    def closed() -> bool:
        if number := window(title, env):
            subprocess.run(["xdotool", "windowactivate", number, "key", "alt+F4"], env=env, stderr=DEVNULL, timeout=60)
        return not number

    with running(*command, env=env) as process:
        wait_for(f"a window called “{title}”", lambda: window(title, env))
        yield
        wait_for("the window to close", closed)
        require(process.wait(PATIENCE) == 0, f"{command[0]} ended with {process.returncode}.")
