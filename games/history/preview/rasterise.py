"""A program that reads SVG from its input and writes a PNG to its output.

resvg holds the GIL for the half second that it draws, so the site runs it in a child process.
"""

import sys
from pathlib import Path

from resvg_py import svg_to_bytes

DRAWINGS = Path(__file__).parents[2] / "static" / "board"
# The pages' own bold font, unpacked with fontTools, since resvg cannot read WOFF2.
FONT = Path(__file__).with_name("alegreya-sans-bold.ttf")

if __name__ == "__main__":
    svg = sys.stdin.buffer.read().decode()
    png = svg_to_bytes(
        svg, resources_dir=str(DRAWINGS), font_files=[str(FONT)], skip_system_fonts=True
    )
    sys.stdout.buffer.write(png)
