"""Child processes that never outlive the command that started them."""

import os
import subprocess
import sys
import threading


def start(module: str, argument: str) -> subprocess.Popen[bytes]:
    """Run a module that calls `end_with_the_parent`."""
    # -P: a file called random.py or bots.py in the current folder must not be imported.
    command = [sys.executable, "-P", "-m", module, argument]
    # A group of its own keeps Ctrl-C from it, and leaves the stopping to the parent.
    return subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)


def stop(child: subprocess.Popen[bytes]) -> None:
    """Safe at any moment: what was acknowledged is in the database, and the rest is done again."""
    child.kill()
    child.communicate()


def end_with_the_parent() -> None:
    """Standard input is a pipe that the parent holds: it closes however the parent ends."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
