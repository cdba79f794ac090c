#!/usr/bin/env python3
"""The conformance runner, on a stand-in for the suite whose sub-tests end in every possible way."""

import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = r"""#!/bin/sh
[ "$1" = --list ] && exec printf '\t%s\n' t_pass t_skip t_fail t_crash t_hang t_silent unselected
echo "$@" >> calls
case $2 in
  t_crash) kill -KILL $$ ;;
  t_hang) exec sleep 100 ;;
  t_silent) ;;
  *) echo "{\"results\": {\"$2\": \"${2#t_}\"}}" > "$CL_CONFORMANCE_RESULTS_FILENAME" ;;
esac
"""

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "opencl_conformance_tests_quick.csv").write_text(
        "# A comment, with a comma\nCL_DEVICE_TYPE_CPU, Mock (one),program -w t_*\nMock absent,absent\n"
        "Mock GL,gl/test_gl\n"
    )
    (folder / "program").write_text(PROGRAM)
    (folder / "program").chmod(0o755)

    def run(*options):
        (folder / "calls").write_text("")
        command = [sys.argv[1], folder, "--results", folder / "results", "--suite", "mock*", *options]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, done.stdout.splitlines()[2:], sorted((folder / "calls").read_text().splitlines())

    assert run("--test", "t_pass", "t_skip") == (
        0,
        ["| Mock (one) | 1 | 0 | 1 | 0 |", "| Total | 1 | 0 | 1 | 0 |"],
        ["-w t_pass", "-w t_skip"],
    )
    assert run("--table")[1][-1] == "| Total | 1 | 0 | 1 | 5 |"
    table = ["| Mock (one) | 1 | 4 | 1 | 0 |", "| Mock absent | 0 | 1 | 0 | 0 |", "| Total | 1 | 5 | 1 | 0 |"]
    assert run("--time-limit", "1") == (1, table, ["-w t_crash", "-w t_fail", "-w t_hang", "-w t_silent"])
    assert run() == (1, table, [])
    assert run("--retry", "--test", "t_pass", "t_fail")[2] == ["-w t_fail"]

    (folder / "program").write_text(PROGRAM.replace(" t_skip t_fail t_crash t_hang t_silent unselected", ""))
    (folder / "opencl_conformance_tests_quick.csv").write_text("Mock of one,program -w\n")
    assert run()[2] == ["-w"]
