"""The report of an unexpected error. It goes to a file, since an error can quote a secret."""

import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from tavern import __version__, folders


def file_report(error: BaseException) -> str:
    """Write it, and return a sentence for the player that says where it is and nothing else."""
    about = f"Hearsay {__version__}, Python {platform.python_version()}, {platform.platform()}"
    text = "\n".join((about, f"Arguments: {sys.argv[1:]}", "", *traceback.format_exception(error)))
    for folder in (folders.home() / "reports", None):
        with suppress(OSError):
            return f"A report, which may hold spoilers, is in {_write(text, folder)}"
    return f"No report could be written. Check that {folders.home()} is writable."


def _write(text: str, folder: Path | None) -> str:
    """With no `folder`, it goes among the system's temporary files."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    prefix = time.strftime("hearsay-%Y%m%d-%H%M%S-")
    with tempfile.NamedTemporaryFile(prefix=prefix, suffix=".txt", dir=folder, delete=False) as out:
        out.write(text.encode(errors="backslashreplace"))
    return out.name
