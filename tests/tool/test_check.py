"""`weft check` finds each fault at its line, and nothing in its twin."""

import json
from pathlib import Path

from support import ToolTest

PAST_THE_END = "kernel void k(global int* out) {\n  out[2 * get_global_id(0)] = out[64] + 5;\n}"


class Check(ToolTest):
    def findings(self, subject, *options, status=1):
        self.result = self.weft("check", "--json", "found.json", *options, *subject, status=status)
        return json.loads((self.folder / "found.json").read_text())

    def test_faults_and_their_twins(self):
        for case in (Path(__file__).parent / "faults.cl").read_text().split("\n//: ")[1:]:
            header, source = case.split("\n", 1)
            kind, name, arguments, sizes, *_ = [part.strip() for part in header.split("|")] + ["64 / 16"]
            size, group = sizes.split(" / ")
            marked = {number for number, line in enumerate(source.split("\n"), 1) if line.endswith("//!")}
            # With bounds alone, kernels are vectorized and most accesses pass a quicker test.
            is_of_bounds = kind in ("out-of-bounds", "misaligned", "read-only")
            for options in [(), ("--only", "bounds")][: 1 + is_of_bounds]:
                with self.subTest(case, options=options):
                    twin = self.subject(source, arguments, "-DBUG=0", size, group)
                    self.assertEqual(self.findings(twin, *options, status=0), [])
                    found = self.findings(self.subject(source, arguments, "-DBUG=1", size, group), *options)
                    self.assertEqual([(each["kind"], each["subject"]) for each in found], [(kind, name)])
                    self.assertEqual({witness["line"] for witness in found[0]["witnesses"]}, marked)

    def test_a_report_is_whole_and_folded_and_the_access_is_skipped(self):
        read, write = self.findings(
            self.subject(PAST_THE_END, "buffer:256", launches=2), "--only", "bounds", "--threads", "1"
        )
        self.assertEqual((read["count"], write["count"]), (128, 64))
        self.assertEqual((write["kernel"], write["offset"], write["size"]), ("k", 256, 4))
        self.assertEqual(write["witnesses"][0]["work_item"], [32, 0, 0])
        self.assertEqual(self.result.stderr.count("out[2 * get_global_id(0)] = out[64] + 5;"), 2)
        self.assertEqual(self.result.stdout, "5\n")

    def test_lines_follow_line_directives(self):
        (found, _) = self.findings(self.subject(f'\n#line 40 "a \\"b\\".cl"\n{PAST_THE_END}', "buffer:256"))
        witness = found["witnesses"][0]
        self.assertEqual((witness["file"], witness["line"]), ('a "b".cl', 41))

    def test_a_binary_without_lines_is_still_checked(self):
        source = "constant int table[4] = {1}; int at(int i) { return table[i]; } kernel void k(int i) { at(i); }"
        subject = self.subject(source, "int:4")
        self.weft("compile", "k.cl", "-o", "k.bin")
        (found,) = self.findings([subject[0], "k.bin", *subject[2:]])
        self.assertEqual((found["subject"], found["offset"], found["witnesses"][0]["line"]), ("table", 16, 0))

    def test_enqueued_kernels_still_run(self):
        source = """kernel void k(global int* out, queue_t queue) {
          if (!get_global_id(0)) enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ *out = 7; });
        }"""
        self.assertEqual(self.findings(self.subject(source, "buffer:4 queue"), status=0), [])
        self.assertEqual(self.result.stdout, "7\n")

    def test_only_the_named_checks_report(self):
        self.assertEqual(self.findings(self.subject(PAST_THE_END, "leak"), "--only", "races,api", status=0), [])
        self.assertIn("must be all, or some of", self.weft("check", "--only", "speed", "true", status=2).stderr)

    def test_api_errors_and_leaks(self):
        found = self.findings(
            self.subject("kernel void k(global int* p) {}", "leak", group="5", options="-cl-std=CL1.2")
        )
        self.assertEqual(
            [each["subject"] for each in found], ["clEnqueueNDRangeKernel CL_INVALID_WORK_GROUP_SIZE", "memory object"]
        )

    def test_other_ways_of_ordering_are_not_races(self):
        lock = """kernel void k(global atomic_int* lock, global int* total) {
          for (bool done = false; !done;) {
            if (atomic_exchange(lock, 1) == 0) { ++*total; atomic_store(lock, 0); done = true; }
          } }"""
        lanes = """kernel void k(global int* out, local int* tile) {
          tile[get_local_id(0)] = get_local_id(0);
          sub_group_barrier(CLK_LOCAL_MEM_FENCE);
          out[get_global_id(0)] = tile[get_local_id(0) ^ 1]; }"""
        self.assertEqual(self.findings(self.subject(lock, "buffer:4 buffer:4"), status=0), [])
        self.assertEqual(self.result.stdout, "0\n64\n")
        self.assertEqual(self.findings(self.subject(lanes, "buffer:256 local:64"), status=0), [])
