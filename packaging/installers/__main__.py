"""python -m installers build|try TARGET... The targets run side by side."""

import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module

from installers import wheel
from installers.work import Failure, say


def make(trial: bool, target: str) -> bool:
    try:
        for file in [wheel.FILE] if target == "wheel" else import_module(f"installers.{target}").build():
            say(f"built {file.name}, {file.stat().st_size / 1e6:.1f} MB")
        if trial:
            import_module(f"installers.trials.{target}").trial()
            say(f"{target} passed its trial")
    except (Exception, SystemExit) as error:  # the other targets go on, so that one run shows every fault
        say(f"{target} FAILED: {error if isinstance(error, Failure | SystemExit) else traceback.format_exc()}")
        return False
    return True


verb, *targets = sys.argv[1:]
wheel.build()  # the others take the program from it
with ThreadPoolExecutor() as pool:
    sys.exit(0 if all(list(pool.map(partial(make, verb == "try"), set(targets)))) else 1)
