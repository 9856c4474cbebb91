"""Runs a module, and notes the CPU time used whenever its Textual app has drawn something.

python -m benchmarks.stopwatch DESCRIPTOR MODULE [ARGUMENT]...
"""

import os
import runpy
import sys
import time


def main() -> None:
    _, descriptor, module, *arguments = sys.argv
    if module == "tavern":
        # The command's first act, which importing Textual here would otherwise come before.
        from tavern.cli import collect_garbage_rarely

        collect_garbage_rarely()
    from textual.app import App

    def note(_: object) -> None:
        os.write(int(descriptor), f"{time.process_time()} {time.monotonic()}\n".encode())

    App.post_display_hook = note
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
