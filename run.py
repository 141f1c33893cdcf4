"""Sets bombprop up in .venv on first use, then runs it. Needs only Python 3.11 or later.

python run.py          opens the studio, as a double click on this file does
python run.py play     opens the game; any other bombprop command works too
python run.py test     runs the tests; what follows goes to pytest, such as --quick
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def call(command: "list[str]", **options) -> int:
    """Runs a program, and never leaves it behind."""
    with subprocess.Popen(command, **options) as child:
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        # Ctrl-C reaches the program too, which may need a while to save its work.
        signal.signal(signal.SIGINT, lambda *_: None)
        code = child.wait()
    if code < 0:  # a signal ended it
        sys.exit(128 - code)
    return code


def make_environment() -> None:
    """One that works is kept, since another Python would mix its files with the first one's."""
    trial = [str(PYTHON), "-I", "-c", "import pip, ssl"]
    if PYTHON.exists() and not call(trial, stderr=subprocess.DEVNULL):
        return
    if call([sys.executable, "-I", "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")


def install(extra: str) -> None:
    """Again only when the dependencies have changed, or the folder or its Python has moved."""
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr, flush=True)
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    make_environment()
    if call([*pip, "install", "--editable", target], stdout=sys.stderr, cwd=VENV):
        sys.exit("The installation failed. Check the network, and run this command again.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must explain itself to older ones)
        sys.exit("bombprop needs Python 3.11 or later. Get it from python.org.")
    if arguments[:1] == ["test"]:
        install("test")
        return call([str(PROGRAMS / "pytest"), "-n", "auto", *arguments[1:]], cwd=ROOT)
    install("")
    command = [str(PROGRAMS / "bombprop"), *(arguments or ["studio"])]
    if os.name == "posix":
        os.execv(command[0], command)  # so that every signal reaches it, even SIGKILL
    return call(command)


def main_with_a_pause() -> None:
    """After a double click on Windows, the window would close before a failure could be read."""
    try:
        code = main([])
    except SystemExit as end:
        print(end.code, file=sys.stderr)
        code = 1
    if code:
        input("Press Enter to close this window.")
    sys.exit(code)


if __name__ == "__main__":
    if os.name == "nt" and not sys.argv[1:] and sys.stdin and sys.stdin.isatty():
        main_with_a_pause()
    sys.exit(main(sys.argv[1:]))
