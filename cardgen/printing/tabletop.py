"""A deck for Tabletop Simulator: sheets of faces, the back, and the saved object that refers to them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from cardgen.deck import DeckFile
from cardgen.deck.paper import INCH
from cardgen.drawing.paths import place, rect
from cardgen.drawing.picture import Group, Picture
from cardgen.drawing.png import to_png
from cardgen.files import MARK, Output, Part
from cardgen.files.fingerprint import digest
from cardgen.printing.exports import upright
from cardgen.printing.printed import Printed, back_picture, deck_name, extras_of, front_picture, label_of, text_warnings
from engine.phrases import counted

MOST_FACES = 69  # 10 × 7 cells, less the last, which the game may show in place of a hidden card
MOST_SIDE = 4096  # pixels
_GRIDS = tuple(product(range(2, 11), range(2, 8)))
_SQUARE_CORNERS = 1  # the game's "Type"; rounded corners would leave gaps between cards
_LENGTH = 3.5 * INCH  # the game takes a card's shape from the image, and has no true size


@dataclass(frozen=True)
class _Image:
    """A grid of upright cards, each `cell` pixels wide."""

    stem: str
    picture: Picture
    columns: int
    rows: int
    cell: int

    @property
    def name(self) -> str:
        """The game keeps an image for ever under its address, so a changed image needs a new name."""
        return f"{self.stem}-{digest(f'{self.picture.key} {self.cell}'.encode())[:8]}.png"

    @property
    def output(self) -> Output:
        pixels, dpi = (self.columns * self.cell, self.rows * 2 * self.cell), 2 * self.cell / _LENGTH * INCH
        return Output(f"tts/{self.name}", partial(to_png, self.picture, dpi, pixels), self.name)


def tabletop_part(deck_file: DeckFile, dpi: int, folder: Path, base_url: str | None, *, extras: bool) -> Part:
    """`dpi` is the most that a sheet gets. Without a `base_url`, the object refers to the files under `folder`."""
    name, widest = deck_name(deck_file), round(_LENGTH / 2 / INCH * dpi)
    piles = {name: deck_file.deck.cards, **({f"{name}: extras": extras_of(deck_file)} if extras else {})}
    designs = list(dict.fromkeys(printed for pile in piles.values() for printed in pile))
    sheets = [
        _sheet(deck_file, number, designs[first : first + MOST_FACES], widest)
        for number, first in enumerate(range(0, len(designs), MOST_FACES), 1)
    ]
    back = _Image("back", upright(back_picture(deck_file, _LENGTH, 0)), 1, 1, min(widest, MOST_SIDE // 2))
    base = (base_url or (folder / "tts").resolve().as_uri()).rstrip("/")
    custom = {number: _custom_deck(base, sheet, back) for number, sheet in enumerate(sheets, 1)}
    card_ids = {design: 100 * (at // MOST_FACES + 1) + at % MOST_FACES for at, design in enumerate(designs)}
    objects = [_pile(label, pile, card_ids, custom, 3 * at) for at, (label, pile) in enumerate(piles.items())]
    saved = json.dumps({"SaveName": name, "Note": MARK, "ObjectStates": objects}, indent=1) + "\n"
    outputs = [*(image.output for image in (*sheets, back)), Output("tts/deck.json", saved.encode)]
    notes = [
        f"tts: {counted(len(deck_file.deck), 'card')} on {counted(len(sheets), 'sheet')}. "
        "Copy deck.json into the game's folder Saves/Saved Objects.",
        f"Upload the PNG files, so that each is found under {base}/."
        if base_url
        else "Only this computer can show the images. To play with others, upload them and give --base-url.",
    ]
    return Part("tts", outputs, notes, text_warnings(deck_file))


def _sheet(deck_file: DeckFile, number: int, designs: Sequence[Printed], widest: int) -> _Image:
    def cell(grid: tuple[int, int]) -> int:
        return min(widest, MOST_SIDE // grid[0], MOST_SIDE // (2 * grid[1]))

    roomy = (grid for grid in _GRIDS if grid[0] * grid[1] > len(designs))
    columns, rows = max(roomy, key=lambda grid: (cell(grid), -grid[0] * grid[1]))
    width, height = _LENGTH / 2, _LENGTH
    # A clip takes in every pixel that it touches, so one exactly on a cell's edge would spill into the next cell.
    inset = width / cell((columns, rows)) / 4
    within = rect(inset, inset, width - 2 * inset, height - 2 * inset)
    faces = tuple(
        Group(
            upright(front_picture(deck_file, design, _LENGTH, 0)).items,
            place(at % columns * width, at // columns * height),
            within,
        )
        for at, design in enumerate(designs)
    )
    picture = Picture(columns * width, rows * height, faces)
    return _Image(f"faces-{number}", picture, columns, rows, cell((columns, rows)))


def _custom_deck(base: str, sheet: _Image, back: _Image) -> dict[str, Any]:
    return {
        "FaceURL": f"{base}/{sheet.name}",
        "BackURL": f"{base}/{back.name}",
        "NumWidth": sheet.columns,
        "NumHeight": sheet.rows,
        "BackIsHidden": True,
        "UniqueBack": False,
        "Type": _SQUARE_CORNERS,
    }


def _pile(
    name: str, pile: Sequence[Printed], card_ids: dict[Printed, int], custom: dict[int, dict[str, Any]], across: int
) -> dict[str, Any]:
    """Face down. The game has no deck of one card, so that is the card itself."""
    where = {"posX": across, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    common = {"Transform": where | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}}
    ids = [card_ids[printed] for printed in pile]
    cards = [
        {
            "Name": "Card",
            "Nickname": label_of(printed),
            **common,
            "CardID": card_id,
            "CustomDeck": {card_id // 100: custom[card_id // 100]},
        }
        for printed, card_id in zip(pile, ids, strict=True)
    ]
    if len(cards) == 1:
        return cards[0]
    sheets = {card_id // 100: custom[card_id // 100] for card_id in ids}
    deck = {"Name": "DeckCustom", "Nickname": name, **common}
    return deck | {"DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards}
