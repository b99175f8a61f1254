"""The tuck box, drawn: the card back on its front, a card on its back, and the deck's name on every edge."""

from collections.abc import Iterator

from cardgen.deck import DeckFile
from cardgen.drawing.colours import BLACK, WHITE, clearest_on, mix
from cardgen.drawing.paths import combine, line, rect
from cardgen.drawing.picture import Group, Item, Picture, Shape
from cardgen.drawing.text import fit_text
from cardgen.printing.captions import advice, heading, in_spot, version_mark
from cardgen.printing.geometry import Rect, Spot
from cardgen.printing.grid import CAPTION
from cardgen.printing.net import Boxes, Net
from cardgen.printing.printed import back_picture, deck_name, front_picture, words_of

_HOW = (
    "Print at 100% on card. Cut along the outline, score the dashed lines and fold them away from you. "
    "Glue the tab inside the far wall, then tuck in the base."
)
_LAP = 1.0  # how far a wall's colour runs on round a fold, so that no white shows at the edge
_EDGE_TURNS = {"left": 270, "right": 90, "lid": 180, "base": 0}  # each reads upright when it faces you


def box_page(deck_file: DeckFile, boxes: Boxes) -> Picture:
    paper, margin, net = deck_file.printing.paper, deck_file.printing.margin, boxes.net
    top, bottom = (
        Spot(Rect(margin, level, paper.width - 2 * margin, CAPTION))
        for level in (margin, paper.height - margin - CAPTION)
    )
    items = (
        in_spot(boxes.spot, Group(tuple(_printed_side(deck_file, net)), clip=net.outline), *_guides(deck_file, net)),
        heading(top, deck_file, ("box", f"version {version_mark(deck_file)}", "page 1 of 1")),
        advice(bottom, _HOW),
    )
    return Picture(paper.width, paper.height, items, title=f"{deck_name(deck_file)}: box")


def _printed_side(deck_file: DeckFile, net: Net) -> Iterator[Item]:
    theme, card, place = deck_file.theme, deck_file.printing.card_width, net.panels
    # The whole tuck is coloured, since the thumb notch shows it.
    walls = [place[name].rect.grown(_LAP) for name in ("front", "back", "lid tuck", *_EDGE_TURNS)]
    yield Shape(combine(rect(wall.left, wall.top, wall.width, wall.height) for wall in walls), fill=theme.palette.back)
    yield back_picture(deck_file, card, (net.height - card) / 2).centred(*place["front"].rect.centre, 90)
    yield _blurb(deck_file, Spot(place["back"].rect, 90))
    for name, turn in _EDGE_TURNS.items():
        spot = Spot(place[name].rect, turn)
        (length, depth), inset = spot.size, min(spot.size) / 8
        room = 2 * inset, inset, length - 4 * inset, depth - 2 * inset
        size = min(depth * 0.42, length / 8)
        yield in_spot(spot, *fit_text(deck_name(deck_file), *room, size, theme.bold_font, _lettering(deck_file)))


def _blurb(deck_file: DeckFile, spot: Spot) -> Item:
    """The deck's busiest card, between what the box holds and whose game it is."""
    (length, width), theme, words = spot.size, deck_file.theme, words_of(deck_file)
    busiest = max(deck_file.deck.designs, key=lambda card: len(card.pieces) - sum(pipe.is_cap for pipe in card.pipes))
    sample = front_picture(deck_file, busiest, deck_file.printing.card_width, 0)
    long, short, ink, unit = width * 1.08, width * 0.54, _lettering(deck_file), width / 46
    left, top = (length - long) / 2, width * 0.25
    frame = rect(left, top, long, short, 1.5 * unit)
    contents, credit = words.text("tuck box contents"), words.text("tuck box credit")
    return in_spot(
        spot,
        Group((sample.at(left, top, scale=long / sample.width),), clip=frame),
        Shape(frame, stroke=ink, width=0.5 * unit),
        *fit_text(contents, 5 * unit, 3 * unit, length - 10 * unit, 7 * unit, 4 * unit, theme.bold_font, ink),
        *fit_text(credit, 5 * unit, 38 * unit, length - 10 * unit, 6 * unit, 2.3 * unit, theme.font, ink),
    )


def _guides(deck_file: DeckFile, net: Net) -> Iterator[Item]:
    """The fold lines stay on the finished box, so they are faint."""
    faint = mix(deck_file.theme.palette.back, _lettering(deck_file), 0.55)
    yield Shape(combine(line(*fold) for fold in net.folds), stroke=faint, width=0.15, dash=(1.5, 1.5))
    yield Shape(net.outline, stroke=BLACK, width=0.15)
    tab = Spot(net.panels["glue"].rect, 90)
    yield in_spot(tab, *fit_text("glue", 0, 0, *tab.size, 3, fill=mix(BLACK, WHITE, 0.4)))


def _lettering(deck_file: DeckFile) -> str:
    palette = deck_file.theme.palette
    return clearest_on(palette.back, palette.ink, palette.tint)
