#!/usr/bin/python3
"""The example's picture has the symmetry of a Julia set, many colours, and the colour that its corner should have."""

import math
import subprocess
import sys
import tempfile

try:
    import numpy as np
    from PIL import Image
except ImportError:
    sys.exit(77)

with tempfile.NamedTemporaryFile(suffix=".png") as file:
    subprocess.run([sys.argv[1], file.name], check=True)
    pixels = np.asarray(Image.open(file.name))

assert (pixels == pixels[::-1, ::-1]).all()
assert len(np.unique(pixels.view(np.uint32))) > 500

z, turn = complex(-1599, -899) / 1000, 0
while abs(z) < 16:
    z, turn = z * z + complex(-0.8, 0.156), turn + 1
shade = math.sqrt(turn + 3 - math.log2(math.log2(abs(z) ** 2)))
expected = [127.5 + 127.5 * math.cos(3 + 0.45 * shade + phase) for phase in (0, 0.6, 1)]
assert np.allclose(pixels[0, 0, :3], expected, atol=1), (pixels[0, 0], expected)
