"""The sub-commands that run, describe, build and trace."""

import json
import shutil
import unittest
from pathlib import Path

from support import BIN, ToolTest

DOUBLE = """kernel void k(global int* data) {
  int value = data[get_global_id(0)] + 21;
  data[get_global_id(0)] = value;
}"""

MIXED = """#include "size.h"
typedef struct { float a[5]; } Weights;
kernel void k(global float* out, global float* in, global int* index, Weights w) {
  const int i = get_global_id(0);
  float x = in[index[i]];
  while (x < SIZE) x = x * x + w.a[1];
  out[i] = x;
}
kernel void other(image2d_t in, sampler_t s, local int* tile) {
  const int mine = tile[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[get_local_id(0) + 1] = mine;
}
"""


class Run(ToolTest):
    def test_status_and_arguments_pass_through(self):
        words = ["run", "[a,b]", "--threads", "--", "x y", "$(id)"]
        for before in ([], ["--gpu", "--"]):
            result = self.weft("run", *before, "sh", "-c", 'printf "%s\\n" "$@"; exit 7', "sh", *words, status=7)
            self.assertEqual(result.stdout.splitlines(), words)
        self.weft("run", "sh", "-c", "kill -TERM $$", status=143)
        self.weft("run", "./absent", status=127)

    def test_options_become_settings(self):
        result = self.weft("run", "--gpu", "--threads", "3", BIN / "weft", "info")
        self.assertRegex(result.stdout, r"WEFT_DEVICE_TYPE=gpu(.|\n)*Threads +3\n")
        self.assertIn("1 to 4096", self.weft("run", "--threads", "0", "true", status=2).stderr)
        self.assertIn("no option --fast", self.weft("run", "--fast", "true", status=2).stderr)

    def test_perf_gets_the_kernels_name(self):
        script = 'echo $$; exec "$@"'
        process = self.weft(
            "run", "--perf", "sh", "-c", script, "sh", *self.subject(DOUBLE, "buffer:256")
        ).stdout.split()[0]
        names = Path(f"/tmp/perf-{process}.map")
        self.addCleanup(names.unlink)
        self.assertRegex(names.read_text(), r"^[0-9a-f]+ [1-9a-f][0-9a-f]* k\n")

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_gdb_stops_on_a_line(self):
        steps = [
            "set breakpoint pending on",
            "break program1.cl:3",
            "run",
            "continue",
            "print value",
            "print global_id",
        ]
        debugger = ["gdb", "-nx", "-batch", *(f"-ex={step}" for step in steps), "--args"]
        output = self.weft("run", "--debug", *debugger, *self.subject(DOUBLE, "buffer:256")).stdout
        self.assertIn("data[get_global_id(0)] = value;", output)
        self.assertIn("$1 = 22\n$2 = {1, 0, 0}", output)


class Installation(ToolTest):
    def test_info_names_what_is_wrong(self):
        self.assertIn("gave the right result", self.weft("info").stdout)
        self.assertIn("WEFT_WIDTH=3 is ignored", self.weft("info", status=1, WEFT_WIDTH="3").stdout)
        self.assertIn("cannot be written", self.weft("info", status=1, WEFT_CACHE_DIR="/dev/null/cache").stdout)

    def test_clearing_the_cache_spares_other_files(self):
        cache = {"WEFT_CACHE_DIR": str(self.folder)}
        self.weft("run", *self.subject(DOUBLE, "buffer:256"), **cache)
        self.assertNotIn("(0 entries", self.weft("cache", **cache).stdout)
        self.assertIn("(0 entries", self.weft("cache", "--clear", **cache).stdout)
        self.assertTrue((self.folder / "k.cl").exists())


class Build(ToolTest):
    def setUp(self):
        super().setUp()
        (self.folder / "my kernels").mkdir()
        (self.folder / "my kernels/size.h").write_text("#define SIZE 100\n")
        (self.folder / "my kernels/a.cl").write_text(MIXED)

    def test_compile(self):
        self.weft("compile", "my kernels/a.cl", "-o", "a.bin")
        binary = (self.folder / "a.bin").read_bytes()
        self.assertIn(b"other", binary)
        result = self.weft("compile", "my kernels/a.cl", "--options=-Dout=+", "-o", "a.bin", status=2)
        self.assertIn("my kernels/a.cl:3:", result.stderr)
        self.assertEqual((self.folder / "a.bin").read_bytes(), binary)

    def test_explain(self):
        text = self.weft("explain", "my kernels/a.cl").stdout
        self.assertRegex(text, r"5 \| float x = in\[index\[i\]\];\n +contiguous load\n +gather\n")
        self.assertRegex(text, r"6 \| while.*\n( {10}.*\n)* +divergent loop\n")
        self.assertRegex(text, r"kernel other\n(.*\n)+ +11 \| barrier.*\n +4 bytes are kept")
        self.assertIn("define ", self.weft("explain", "--emit", "ir", "--kernel", "k", "my kernels/a.cl").stdout)


class Trace(ToolTest):
    def test_the_timeline_has_calls_queues_and_workers(self):
        result = self.weft("trace", "-o", "t.json", *self.subject(DOUBLE, "buffer:256", launches=3))
        self.assertEqual(result.stdout, "63\n")
        self.assertRegex(result.stderr, r"100.0% +3 +[0-9.]+  k\n")
        slices = {(event.get("cat"), event["name"]) for event in json.loads((self.folder / "t.json").read_text())}
        self.assertLessEqual({("api", "clBuildProgram"), ("kernel", "k"), ("worker", "k"), ("command", "copy")}, slices)

    def test_a_program_without_kernels_is_pointed_out(self):
        self.assertIn("no kernel ran", self.weft("trace", "-o", "t.json", "true").stderr)
