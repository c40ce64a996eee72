"""Usage: python3 report.py RESULTS PAGE COMPILER...

Fills each pair of `<!-- NAME -->` and `<!-- end -->` lines in PAGE with a table from the
benchmark's output in RESULTS, and draws the chart next to PAGE.
"""

import math
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Optional

WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT = 760, 110, 90, 84, 34
INK, GRID, CELL, TARGET = "#24292f", "#d8dee4", "#0969da", "#bc4c00"
BOLD = 'font-weight="bold"'


@dataclass
class Operation:
    name: str
    mean: float
    target: float
    ratios: list[float]
    at_memory_speed: list[float]


def split_at(marker: str, results: str) -> dict[str, str]:
    parts = re.split(rf"^{marker} (.*)\n", results, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


def table_rows(table: str) -> list[list[str]]:
    lines = [line for line in table.splitlines() if line.startswith("|")]
    return [[column.strip() for column in line.split("|")[1:]] for line in lines[2:]]


def ratio(text: str) -> Optional[float]:
    """None for a dash, and for an upper limit."""
    return None if text[0] in "-<" else float(text.removesuffix("x"))


def charted_operations(tables: dict[str, str]) -> list[Operation]:
    """Those that the summary compares with both peers."""
    operations = []
    for name, _, mean_text, target_text, *_ in table_rows(tables["summary"]):
        mean, target = ratio(mean_text), ratio(target_text)
        if mean and target and "C++" in tables[name]:
            operation = Operation(name, mean, target, [], [])
            for *_, ratio_text, note in table_rows(tables[name]):
                if value := ratio(ratio_text):
                    is_bound = "memory speed" in note
                    (operation.at_memory_speed if is_bound else operation.ratios).append(value)
            operations.append(operation)
    return operations


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y + 4:.1f}" {style}>{escape(content)}</text>'


def line(x: float, top: float, bottom: float, colour: str, width: float = 1) -> str:
    return f'<path d="M{x:.1f} {top:.1f}V{bottom:.1f}" stroke="{colour}" stroke-width="{width}"/>'


def dot(x: float, y: float, hollow: bool = False) -> str:
    paint = f'fill="none" stroke="{CELL}"' if hollow else f'fill="{CELL}" fill-opacity=".5"'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" {paint}/>'


def diamond(x: float, y: float) -> str:
    return f'<path d="M{x:.1f} {y - 8:.1f}l7 8l-7 8l-7-8z" fill="{INK}" stroke="white"/>'


def target_mark(x: float, y: float) -> str:
    return line(x, y - 12, y + 12, TARGET, 2.5)


def legend(y: float) -> list[str]:
    return [
        dot(20, y) + text(30, y, "one workload"),
        dot(140, y, hollow=True) + text(150, y, "both sides at memory speed"),
        diamond(356, y) + text(368, y, "mean of the mixed"),
        target_mark(508, y) + text(516, y, "target for the mean"),
    ]


def chart(operations: list[Operation]) -> str:
    values = [value for op in operations for value in [op.target, *op.ratios, *op.at_memory_speed]]
    low = min(0, math.floor(math.log2(min(values))))
    high = math.ceil(math.log2(max(values)))
    bottom = TOP + ROW_HEIGHT * len(operations)

    def place(value: float) -> float:
        return LEFT + (math.log2(value) - low) / (high - low) * (WIDTH - LEFT - RIGHT)

    title = "tfpb's speed as a multiple of the faster of upb and C++ protobuf (log scale)"
    shapes = [text(16, 22, title, f'font-size="15" {BOLD}'), *legend(54)]
    for power in range(low, high + 1):
        x = place(2**power)
        shapes.append(line(x, TOP, bottom, GRID if power else INK))
        shapes.append(text(x, bottom + 14, f"{2**power:g}x", 'text-anchor="middle"'))
    for index, op in enumerate(operations):
        y = TOP + ROW_HEIGHT * (index + 0.5)
        shapes += [text(16, y, op.name), target_mark(place(op.target), y)]
        shapes += [dot(place(value), y) for value in op.ratios]
        shapes += [dot(place(value), y, hollow=True) for value in op.at_memory_speed]
        shapes.append(diamond(place(op.mean), y))
        shapes.append(text(WIDTH - 16, y, f"{op.mean:.2f}x", f'text-anchor="end" {BOLD}'))
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 36}" '
        f'font-family="sans-serif" font-size="13" fill="{INK}">',
        '<rect width="100%" height="100%" fill="white"/>',
        *shapes,
        "</svg>\n",
    ])


def machine(compiler: list[str]) -> str:
    processor = dict(re.findall(r"^(.*?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M))
    version = subprocess.check_output([*compiler, "--version"], text=True).splitlines()[0]
    return (
        f"Measured on one of {os.cpu_count()} cores of an {os.uname().machine} "
        f"{processor['model name']} (family {processor['cpu family']}), with\n`{version}`."
    )


def markdown(rows: list[list[str]]) -> str:
    heading, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([heading, "|---" + "|--:" * (len(rows[0]) - 1) + "|", *body])


def summary(default: dict[str, str], portable: dict[str, str]) -> str:
    without = {row[0]: row for row in table_rows(portable["summary"])}
    rows = ["Operation|Mixed|Target|All|Worst|Mixed, no AVX-512|Target|Worst".split("|")]
    for name, every, mixed, target, worst, *_ in table_rows(default["summary"]):
        if mixed != "-":
            rows.append([name, mixed, target, every, worst, *without[name][2:5]])
    return markdown(rows)


def grid(tables: dict[str, str]) -> str:
    """A row for each workload, with tfpb's speed and its ratio in each operation."""
    names = [operation.name for operation in charted_operations(tables)]
    rows: dict[str, list[str]] = {}
    for name in names:
        for workload, speed, *_, value, note in table_rows(tables[name]):
            bound = "†" if "memory speed" in note else ""
            rows.setdefault(workload, [workload]).append(f"{speed}, **{value}**{bound}")
    return markdown([["Workload", *names], *rows.values()])


def only_tables(output: str) -> str:
    """Leaves out what make and the programs say in between, and turns headings into captions."""
    text = re.sub(r"^### (.*)", r"\n**\1**\n", output, flags=re.MULTILINE)
    kept = (line for line in text.splitlines() if line[:1] in ("", "|", "*"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def write_report(results: Path, page: Path, compiler: list[str]) -> None:
    sections = split_at("##", results.read_text())
    default, portable = (split_at("###", sections[name]) for name in ("default", "no-avx512"))
    tables = {name: only_tables(output) for name, output in {**default, **sections}.items()}
    tables.update(machine=machine(compiler), summary=summary(default, portable),
                  default=grid(default), portable=grid(portable))
    page.with_suffix(".svg").write_text(chart(charted_operations(default)))
    page.write_text(re.sub(r"(?s)(<!-- ([\w-]+) -->\n).*?(<!-- end -->)",
                           lambda found: f"{found[1]}{tables[found[2]]}\n{found[3]}",
                           page.read_text()))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    write_report(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
