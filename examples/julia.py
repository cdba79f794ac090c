#!/usr/bin/python3
"""Draws a Julia set with PyOpenCL. Needs Debian's python3-pyopencl and python3-pil."""

import argparse

import numpy as np
import pyopencl as cl
from PIL import Image

SOURCE = """
kernel void draw(global uchar4* pixels, float2 c) {
  int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0), height = get_global_size(1);
  float2 z = (float2)(2 * x + 1 - width, 2 * y + 1 - height) * (1.6f / width);
  int turn = 0;
  for (; turn < 500 && dot(z, z) < 256; turn++) z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  float shade = sqrt(fmax(turn + 3 - log2(log2(dot(z, z))), 0));
  float3 colour = turn == 500 ? 0 : 127.5f + 127.5f * cos(3 + 0.45f * shade + (float3)(0, 0.6f, 1));
  pixels[y * width + x] = (uchar4)(convert_uchar3_sat(colour), 255);
}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", nargs="?", default="julia.png", help="the file to write (default: %(default)s)")
    path = parser.parse_args().picture

    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    height, width = 900, 1600
    pixels = np.empty((height, width, 4), np.uint8)
    buffer = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, pixels.nbytes)
    cl.Program(context, SOURCE).build().draw(queue, (width, height), None, buffer, np.array([-0.8, 0.156], np.float32))
    cl.enqueue_copy(queue, pixels, buffer)
    Image.fromarray(pixels).save(path)
    print(f"Drew {path} on {context.devices[0].name}")


if __name__ == "__main__":
    main()
