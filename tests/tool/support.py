"""Runs the weft command, in a folder that each test has to itself."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BIN = Path(os.environ["WEFT_BIN"])


class ToolTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def weft(self, *words, status=0, **environment):
        """Returns the finished process. The command must find Weft without the loader's setting."""
        environment = {**os.environ, "OCL_ICD_VENDORS": str(self.folder), **environment}
        result = subprocess.run(
            [BIN / "weft", *words], cwd=self.folder, env=environment, capture_output=True, text=True, timeout=100
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def subject(self, source, arguments, options="", size="64", group="16", launches=1):
        """The command line of an application that launches the kernel `k`."""
        (self.folder / "k.cl").write_text(source)
        return [
            BIN / "tool_subject",
            "k.cl",
            f"-cl-std=CL3.0 {options}",
            size,
            group,
            str(launches),
            *arguments.split(),
        ]
