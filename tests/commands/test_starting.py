"""`run.py`, and what `bombprop` loads before it knows its command."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WAITS = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM")
@pytest.mark.parametrize(("word", "program"), [("play", "bombprop"), ("test", "pytest")])
def test_sigterm_to_run_py_stops_what_it_started(tmp_path, word, program):
    shutil.copy(ROOT / "run.py", tmp_path)
    child = tmp_path / ".venv" / "bin" / program
    child.parent.mkdir(parents=True)
    child.write_text(f"#!{sys.executable}\n{WAITS}")
    child.chmod(0o755)
    script = f"import run; run.install = lambda extra: None; raise SystemExit(run.main([{word!r}]))"
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as started:
        its_id = int(started.stdout.readline())
        started.send_signal(signal.SIGTERM)
        assert started.wait(20) != 0
    with pytest.raises(ProcessLookupError):
        os.kill(its_id, 0)


@pytest.mark.skipif(os.name != "posix", reason="its stand-in for Python is a shell script")
@pytest.mark.parametrize(("exit_code", "is_kept"), [(0, True), (1, False)])
def test_an_environment_is_made_again_only_if_it_is_broken(tmp_path, exit_code, is_kept):
    shutil.copy(ROOT / "run.py", tmp_path)
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(f"#!/bin/sh\nexit {exit_code}")
    python.chmod(0o755)
    script = "import run, sys; sys.executable = 'echo'; run.make_environment()"
    said = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.STDOUT, text=True
    )
    assert ("venv --clear" not in said) == is_kept


def test_the_help_imports_no_command():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
    script += "from bombprop_host.cli import main; main()"
    said = subprocess.check_output([sys.executable, "-P", "-c", script, "--help"], text=True)
    assert "Put the firmware" in said and "bombprop_host.commands." not in said
