"""The tuck box is folded here, in three dimensions."""

import re

import pytest

from cardgen.deck.paper import parse_paper
from cardgen.deck.print_settings import Layout, PrintSettings
from cardgen.printing.net import fewest_boxes
from cardgen.rulebook.folding import leaflet_thickness


def corners(rect):
    return [(x, y) for x in (rect.left, rect.right) for y in (rect.top, rect.bottom)]


def holds(rect, point):
    rect = rect.grown(1e-6)
    return rect.left <= point[0] <= rect.right and rect.top <= point[1] <= rect.bottom


def folded(net, panel, points):
    """Bend each hinge from the panel back to the front a quarter turn away from the printed side."""
    if not panel.hinge:
        return points
    (x, y), (other_x, _) = panel.hinge
    if x == other_x:
        way = 1 if panel.rect.centre[0] > x else -1
        points = [(x - way * z, py, way * (px - x)) for px, py, z in points]
    else:
        way = 1 if panel.rect.centre[1] > y else -1
        points = [(px, y - way * z, way * (py - y)) for px, py, z in points]
    (parent,) = [
        other for other in net.panels.values() if other != panel and all(holds(other.rect, end) for end in panel.hinge)
    ]
    return folded(net, parent, points)


def extents(net):
    """Each folded panel's least and greatest x, y and z, from the front's top left corner."""
    front, spans = net.panels["front"].rect, {}
    for name, panel in net.panels.items():
        points = folded(net, panel, [(*corner, 0) for corner in corners(panel.rect)])
        axes = zip(*((x - front.left, y - front.top, z) for x, y, z in points), strict=True)
        spans[name] = pytest.approx([end(axis) for axis in axes for end in (min, max)], abs=1e-6)
    return spans


@pytest.mark.parametrize("cards", [1, 56, 140])
@pytest.mark.parametrize("card_width", [20, 88.9, 110])
def test_the_net_folds_into_a_closed_box_that_holds_the_cards(cards, card_width):
    boxes = fewest_boxes(PrintSettings(card=card_width), cards)
    net = boxes.net
    wide, high, deep = net.width, net.height, net.depth
    assert extents(net) == {
        "front": [0, wide, 0, high, 0, 0],
        "back": [0, wide, 0, high, deep, deep],
        "left": [0, 0, 0, high, 0, deep],
        "right": [wide, wide, 0, high, 0, deep],
        "lid": [0, wide, 0, 0, 0, deep],
        "base": [0, wide, high, high, 0, deep],
        "glue": [0, 0, 0, high, deep - net.glue, deep],
        "lid tuck": [0, wide, 0, net.tuck, 0, 0],
        "base tuck": [0, wide, high - net.tuck, high, deep, deep],
        "upper left flap": [0, net.flap, 0, 0, 0, deep],
        "lower left flap": [0, net.flap, high, high, 0, deep],
        "upper right flap": [wide - net.flap, wide, 0, 0, 0, deep],
        "lower right flap": [wide - net.flap, wide, high, high, 0, deep],
    }
    assert 0 < net.glue < deep
    assert 0 < net.flap < wide / 2
    assert (wide, high) == (card_width / 2 + 2, card_width + 2)
    assert deep >= boxes.cards * 0.3 + 2
    assert boxes.count * boxes.cards >= cards


def test_the_outline_runs_on_the_panels_and_passes_both_ends_of_every_fold():
    net = fewest_boxes(PrintSettings(), 56).net
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", net.outline.steps)]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    assert all(any(holds(panel.rect.grown(1e-3), point) for panel in net.panels.values()) for point in points)
    assert all(pytest.approx(end, abs=1e-3) in points for fold in net.folds for end in fold)
    assert (max(numbers[::2]), max(numbers[1::2])) == pytest.approx(net.size)


def test_depth_follows_the_count_and_the_stock_and_folded_cards_are_twice_as_thick():
    settings = PrintSettings(), PrintSettings(stock=0.5), PrintSettings(layout=Layout.FOLD)
    depths = [fewest_boxes(each, 50).net.depth - leaflet_thickness(each) for each in settings]
    assert depths == pytest.approx([17, 27, 32])
    assert leaflet_thickness(PrintSettings()) > 1


def test_a_box_for_sleeves_is_as_large_as_they_are_and_deeper():
    plain, sleeved = (fewest_boxes(PrintSettings(card=80, sleeve=sleeve), 50).net for sleeve in (None, (49.5, 94)))
    assert (sleeved.width, sleeved.height) == (51.5, 96)
    assert sleeved.depth - plain.depth == pytest.approx(7.5)


def test_a_deck_too_thick_for_the_paper_is_shared_between_boxes():
    on_a4, on_a3 = (fewest_boxes(PrintSettings(parse_paper(paper)), 250) for paper in ("a4", "a3"))
    assert (on_a4.count, on_a4.cards, on_a3.count) == (2, 125, 1)


def test_cards_too_large_for_any_box_get_none():
    assert fewest_boxes(PrintSettings(card=250), 56) is None
