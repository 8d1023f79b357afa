"""Compares drawing and encoding a picture with Pillow merely saving the same pixels as PNG.

Needs `pip install pillow`, and Linux for the memory figures. The one argument is the built `speed`
example. The two sides take turns frame by frame and are timed in CPU time. No frame comes twice.
"""

import io
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from PIL import Image, features  # type: ignore[import-not-found, unused-ignore]

KINDS = 10
WARM_UP = 5000
COMPARED = 1320
SOAK = 10000


@dataclass
class Painted:
    kind: str
    style: str
    ms: float
    file: bytes


@dataclass
class Saved:
    ms: float
    size: int


@dataclass
class Sample:
    ours: Painted
    rgb: Saved
    palette: Saved


class Painter:
    """A process that paints the stream of frames, from frame `first` on."""

    def __init__(self, program: str, first: int) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.next = first

    def paint(self, count: int) -> Painted:
        """The last of `count` frames, with their mean time."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"{self.next} {count}\n".encode())
        self.process.stdin.flush()
        self.next += count
        kind, style, ns, size = self.process.stdout.readline().decode().split("\t")
        return Painted(kind, style, int(ns) / 1e6 / count, self.process.stdout.read(int(size)))

    def memory(self) -> str:
        status = Path(f"/proc/{self.process.pid}/status")
        if not status.exists():
            return "memory unknown"
        fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
        heap, files = (int(fields[key].split()[0]) / 1024 for key in ("RssAnon", "RssFile"))
        return f"{heap:.1f} MB of heap and {files:.1f} MB of mapped files"

    def close(self) -> None:
        self.process.communicate()


def save(image: Image.Image) -> Saved:
    file = io.BytesIO()
    start = time.thread_time()
    image.save(file, "PNG")
    return Saved((time.thread_time() - start) * 1e3, file.tell())


def compare(ours: Painted) -> Sample:
    palette = Image.open(io.BytesIO(ours.file))
    rgb = palette.convert("RGB")
    return Sample(ours, save(rgb), save(palette))


def ratio(samples: list[Sample]) -> float:
    return sum(s.rgb.ms for s in samples) / sum(s.ours.ms for s in samples)


def row(name: str, samples: list[Sample]) -> str:
    ours, sizes = mean(s.ours.ms for s in samples), [len(s.ours.file) / 1e3 for s in samples]
    cells = [name, f"{ours:.2f}", f"{mean(sizes):.0f}, {max(sizes):.0f}"]
    for theirs in [s.rgb for s in samples], [s.palette for s in samples]:
        ms, size = mean(s.ms for s in theirs), mean(s.size for s in theirs) / 1e3
        cells += [f"{ms:.1f}, {size:.0f}", f"{ms / ours:.1f}"]
    return f"| {' | '.join(cells)} |"


def grouped(keys: Iterable[str], samples: list[Sample]) -> dict[str, list[Sample]]:
    groups = defaultdict(list)
    for key, sample in zip(keys, samples, strict=True):
        groups[key].append(sample)
    return dict(sorted(groups.items()))


def report(samples: list[Sample]) -> None:
    print("| Frames | ms | KB: mean, most | RGB: ms, KB | Ratio | Palette: ms, KB | Ratio |")
    print("|---" * 7 + "|")
    kinds = grouped((s.ours.kind for s in samples), samples)
    styles = grouped((f"Style {s.ours.style}" for s in samples), samples)
    for name, group in {**kinds, **styles, "All": samples}.items():
        print(row(name, group))
    for kind, group in kinds.items():
        by_style = grouped((s.ours.style for s in group), group)
        least, style = min((ratio(some), style) for style, some in by_style.items())
        print(f"{kind}: worst style {style}, ratio {least:.1f}")
    times = sorted(s.ours.ms for s in samples)
    median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
    print(f"one frame: median {median:.2f} ms, p99 {p99:.2f} ms, most {times[-1]:.2f} ms")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"Pillow {features.version('pil')}, zlib-ng {features.version('zlib_ng')}")
    for first in range(KINDS):
        painter = Painter(sys.argv[1], first)
        cold = painter.paint(1)
        print(f"{cold.kind}: the first frame of a process takes {cold.ms:.1f} ms")
        painter.close()
    painter = Painter(sys.argv[1], 0)
    print(f"first {WARM_UP} frames: {painter.paint(WARM_UP).ms:.2f} ms each, {painter.memory()}")
    report([compare(painter.paint(1)) for _ in range(COMPARED)])
    for _ in range(3):
        print(f"{SOAK} more frames: {painter.paint(SOAK).ms:.2f} ms each, {painter.memory()}")
    painter.close()


if __name__ == "__main__":
    main()
