"""Runs a module, and follows all that its Textual app draws with the CPU time taken so far.

python -m benchmarks.stopwatch MODULE [ARGUMENT]...

It also gives the time when it is sent SIGUSR1.
"""

import os
import runpy
import signal
import sys
import time


def main() -> None:
    _, module, *arguments = sys.argv
    if module == "tavern":
        # The command's first act, which importing Textual here would otherwise come before.
        from tavern.cli import collect_garbage_rarely

        collect_garbage_rarely()
    from textual.app import App

    def note(app: App[object]) -> None:
        if app._driver:
            app._driver.write(f"<drawn {time.process_time()}>")
            app._driver.flush()

    App.post_display_hook = note
    signal.signal(signal.SIGUSR1, lambda *_: os.write(1, b"<asked %f>" % time.process_time()))
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
