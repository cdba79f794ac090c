"""Captured launches replay with the same results, and damaged files are refused."""

from pathlib import Path

from support import ToolTest

SAMPLE = Path(__file__).parent / "version1.capture"

EVERYTHING = """
  kernel void k(global int* whole, global int* part, local int* tile, int step, global int* absent, image2d_t in,
                sampler_t sampler, write_only image2d_t out) {
    const int i = get_global_id(0);
    tile[get_local_id(0)] = 255 * read_imagef(in, sampler, (float2)(i / 64.0f, 0.5f)).x;
    whole[i + 32] += tile[get_local_id(0)] + step + (absent != 0);
    part[i] *= 3;
    write_imagef(out, (int2)(i % 8, i / 8), part[i] / 1024.0f);
  }"""


class Capture(ToolTest):
    def capture(self, source, arguments, launch=2, status=0):
        subject = self.subject(source, arguments, launches=3)
        return self.weft("capture", "--kernel", "k", "--launch", str(launch), "-o", "saved", *subject, status=status)

    def expect_replay(self, source, arguments):
        self.capture(source, arguments)
        self.assertIn("results match", self.weft("replay", "--repeat", "3", "saved").stdout)

    def test_aliased_buffers_images_and_values(self):
        self.expect_replay(EVERYTHING, "buffer:512 sub:128 local:64 int:5 null image:8 sampler image:8")
        self.assertIn("0 problems", self.weft("check", "saved").stderr)
        self.assertIn("part[i] *= 3;", self.weft("explain", "saved").stdout)

    def test_stored_pointers_are_moved(self):
        source = """typedef struct { global int* items; } List;
          kernel void k(global List* list, global int* middle) {
            list->items[get_global_id(0)] += middle[(int)get_global_id(0) - 4]++;
          }"""
        self.expect_replay(source, "table:256 svm:256")

    def test_program_variables(self):
        source = """int counts[64]; global int* cursor = counts;
          kernel void k(global int* out) { out[get_global_id(0)] += ++cursor[get_global_id(0)]; }"""
        self.expect_replay(source, "buffer:256")

    def test_pipes(self):
        source = """kernel void k(read_only pipe int in, write_only pipe int out, global int* total) {
          int packet = get_global_id(0);
          if (packet < 5) write_pipe(out, &packet);
          if (packet == 0) *total = 0;
          if (packet == 0 && get_pipe_num_packets(out) > 5 && read_pipe(in, &packet) == 0) *total = packet + 1; }"""
        self.expect_replay(source, "pipe:32 again buffer:4")

    def test_a_difference_is_named(self):
        self.capture("kernel void k(global ulong* out) { out[1] = (ulong)out; }", "buffer:16")
        self.assertIn("of argument 'out'", self.weft("replay", "saved", status=1).stdout)

    def test_an_earlier_file_stays_if_the_launch_never_comes(self):
        (self.folder / "saved").write_text("earlier")
        self.assertIn("nothing was saved", self.capture("kernel void k() {}", "", launch=4, status=1).stderr)
        self.assertEqual([path.read_text() for path in self.folder.glob("saved*")], ["earlier"])

    def test_the_sample_of_each_version_replays(self):
        self.assertIn("results match", self.weft("replay", SAMPLE).stdout)

    def test_damaged_files(self):
        good = SAMPLE.read_bytes()
        for damaged, reason in [
            (b"", "not a capture"),
            (good[:20], "cut short"),
            (good[:-1], "checksum"),
            (good.replace(b'"block":0', b'"block":9'), "checksum"),
            (good.replace(b"capture 1", b"capture 7", 1), "later Weft"),
        ]:
            (self.folder / "bad").write_bytes(damaged)
            self.assertIn(reason, self.weft("replay", "bad", status=2).stderr)
