"""Runs a module, and follows all that its Textual app draws with the time that it has taken.

python -m benchmarks.stopwatch MODULE [ARGUMENT]...
"""

import runpy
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
            app._driver.write(f"<lap {time.process_time()} {time.monotonic()}>")
            app._driver.flush()

    App.post_display_hook = note
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
