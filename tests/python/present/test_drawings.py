"""The layout of diagrams and maps."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from porteira.present.diagram import Arrow, Node, diagram
from porteira.present.drawings import route_diagram
from porteira.present.place_map import Amount, place_map

XINGUARA, REDENCAO = "1508407", "1506138"


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), min_size=1))
def test_every_tie_is_drawn_the_right_way_and_no_boxes_overlap_even_in_a_circle(ties):
    nodes = {key: Node(str(key), "", str(key)) for tie in ties for key in tie}
    drawn = diagram(nodes, [Arrow(*tie, "") for tie in sorted(ties)])
    boxes = {int(box["name"]): box for box in drawn["boxes"]}
    assert boxes.keys() == nodes.keys()
    for first, second in combinations(boxes.values(), 2):
        assert first["x"] != second["x"] or abs(first["y"] - second["y"]) > drawn["box_height"]
    assert len(drawn["arrows"]) == sum(start != end for start, end in ties)
    for each in drawn["arrows"]:
        start, end = boxes[each["arrow"].start]["x"], boxes[each["arrow"].end]["x"]
        assert start > end if each["points_left"] else start < end


def route(origin, *names):
    blank = {"code": None, "farmer": None, "is_gathering": False}
    stops = [blank | {"name": name, "stop_ref": name, "days": 3} for name in names]
    return {"farm_name": origin, "farm_owner": None, "farm_ref": origin, "stops": stops}


def test_two_routes_through_one_farm_do_not_draw_a_third():
    drawn = route_diagram(
        [route("a", "stop", "x"), route("b", "stop", "y"), route("c", "stop", "y")]
    )
    onward = {each["arrow"].start: each["arrow"].end for each in drawn["arrows"]}
    names = {key: key.name for key in onward if isinstance(key, Node)}
    ends = {name: onward[onward[key]][0].name for key, name in names.items()}
    assert ends == {"a": "x", "b": "y", "c": "y"}
    assert not drawn["is_cut"]
    assert route_diagram([route(f"farm {n}", "x") for n in range(13)])["is_cut"]


def test_a_circles_area_is_its_head_and_what_has_no_place_is_counted():
    amounts = [Amount(XINGUARA, 300), Amount(XINGUARA, 100), Amount(REDENCAO, 100), Amount(None, 7)]
    drawn = place_map(amounts, REDENCAO)
    large, small = drawn["circles"]
    assert (large["name"], large["head"], drawn["unplaced_head"]) == ("Xinguara", 400, 7)
    assert large["radius"] == pytest.approx(2 * small["radius"])
    assert large["y"] < small["y"] == drawn["site"]["y"]
    assert place_map([Amount(None, 7)], REDENCAO) is None
