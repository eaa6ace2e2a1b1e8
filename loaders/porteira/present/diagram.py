"""Lays out boxes and arrows in columns, from left to right, for a template to draw."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from porteira.answers.records import Record
from porteira.present.map_labels import text_box

_BOX_WIDTH, _BOX_HEIGHT, _PADDING = 216, 46, 10
_LANE_HEIGHT, _ROW_GAP, _MARGIN = 8, 14, 4
_NAME_FONT, _NOTE_FONT = 12, 11
_SWEEPS = 4


@dataclass(frozen=True)
class Node:
    name: str
    note: str
    ref: str | None
    tone: str = ""


@dataclass(frozen=True)
class Arrow:
    start: Hashable
    end: Hashable
    title: str
    label: str = ""
    is_dashed: bool = False


def diagram(
    nodes: Mapping[Hashable, Node], arrows: Sequence[Arrow], *, column_gap: int = 70
) -> Record:
    """Return the size, boxes and paths in pixels. An arrow that closes a circle points left."""
    columns = _columns(nodes, arrows)
    # An arrow has a lane of its own in each column that it crosses, so that no box hides it.
    chains: list[list[Hashable]] = []
    for arrow in arrows:
        left, right = sorted((arrow.start, arrow.end), key=columns.__getitem__)
        lanes = {(arrow, at): at for at in range(columns[left] + 1, columns[right])}
        columns.update(lanes.items())
        chains.append([left, *lanes, right])
    heights = {key: _BOX_HEIGHT if key in nodes else _LANE_HEIGHT for key in columns}
    middles, height = _middles(columns, chains, heights)
    lefts = {key: _MARGIN + at * (_BOX_WIDTH + column_gap) for key, at in columns.items()}

    def path(chain: list[Hashable]) -> str:
        steps = [f"M{lefts[chain[0]] + _BOX_WIDTH},{middles[chain[0]]:.0f}"]
        for before, after in pairwise(chain):
            x, from_y, to_y = lefts[after], middles[before], middles[after]
            bend = x - column_gap // 2
            steps.append(
                f"H{x - column_gap}C{bend},{from_y:.0f} {bend},{to_y:.0f} {x - 8},{to_y:.0f}"
            )
        return "".join(steps) + "h8"

    def label_place(chain: list[Hashable]) -> Record:
        """Beside the end that fewer arrows share."""
        leaving = sum(each[0] == chain[0] for each in chains)
        if leaving <= sum(each[-1] == chain[-1] for each in chains):
            return {"x": lefts[chain[0]] + _BOX_WIDTH + 6, "y": middles[chain[0]], "side": "start"}
        return {"x": lefts[chain[-1]] - 10, "y": middles[chain[-1]], "side": "end"}

    return {
        "width": max(lefts.values()) + _BOX_WIDTH + _MARGIN,
        "height": height,
        "box_width": _BOX_WIDTH,
        "box_height": _BOX_HEIGHT,
        "boxes": [
            {
                "node": node,
                "x": lefts[key],
                "y": round(middles[key] - _BOX_HEIGHT / 2),
                "name": _shortened(node.name, _NAME_FONT, _BOX_WIDTH - _PADDING),
                "note": _shortened(node.note, _NOTE_FONT, _BOX_WIDTH - _PADDING),
            }
            for key, node in sorted(nodes.items(), key=lambda n: (lefts[n[0]], middles[n[0]]))
        ],
        "arrows": [
            {
                "arrow": arrow,
                "ends": (nodes[arrow.start], nodes[arrow.end]),
                "path": path(chain),
                "points_left": chain[0] != arrow.start,
                "label": _shortened(arrow.label, _NOTE_FONT, column_gap),
                **label_place(chain),
            }
            for arrow, chain in zip(arrows, chains, strict=True)
            if arrow.start != arrow.end
        ],
    }


def _columns(nodes: Mapping[Hashable, Node], arrows: Sequence[Arrow]) -> dict[Hashable, int]:
    """Put each node as far right as it can stand, left of all that it points to."""
    steps_to_end: dict[Hashable, int] = {}

    def visit(key: Hashable, way: frozenset[Hashable]) -> int:
        if key not in steps_to_end:
            onward = [each.end for each in arrows if each.start == key and each.end not in way]
            steps_to_end[key] = max((1 + visit(end, way | {end}) for end in onward), default=0)
        return steps_to_end[key]

    last = max(visit(key, frozenset([key])) for key in nodes)
    return {key: last - steps_to_end[key] for key in nodes}


def _middles(
    columns: Mapping[Hashable, int],
    chains: Sequence[list[Hashable]],
    heights: Mapping[Hashable, int],
) -> tuple[dict[Hashable, float], int]:
    """Stack each column in the order of its neighbours, so that few arrows cross."""
    stacks, neighbours = defaultdict(list), defaultdict(list)
    for key, column in columns.items():
        stacks[column].append(key)
    for left, right in (pair for chain in chains for pair in pairwise(chain)):
        neighbours[left, 1].append(right)
        neighbours[right, -1].append(left)
    tall = {at: sum(heights[key] + _ROW_GAP for key in stack) for at, stack in stacks.items()}
    middles: dict[Hashable, float] = {}
    for sweep in range(_SWEEPS):
        side = 1 if sweep % 2 else -1
        for column in sorted(stacks, reverse=side == 1):
            if sweep:
                pull = {
                    key: fmean(middles[each] for each in neighbours[key, side] or [key])
                    for key in stacks[column]
                }
                stacks[column].sort(key=pull.__getitem__)
            top = (max(tall.values()) - tall[column] + _ROW_GAP) / 2
            for key in stacks[column]:
                middles[key] = top + heights[key] / 2
                top += heights[key] + _ROW_GAP
    return middles, max(tall.values())


def _shortened(text: str, font: float, room: float) -> str:
    kept = text[:80]
    while text_box(kept, font, 0, 0).width > room:
        kept = kept[:-1]
    return text if kept == text else f"{kept[:-1].rstrip()}…"
