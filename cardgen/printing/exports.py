"""Cards as PNG files: plain ones, and those that two print shops ask for."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from cardgen.deck import DeckFile
from cardgen.deck.paper import INCH, millimetres
from cardgen.drawing.picture import Picture
from cardgen.drawing.png import to_png
from cardgen.errors import InputError
from cardgen.files import MARK, Output, Part, safe_names
from cardgen.printing.printed import Printed, back_picture, extras_of, front_picture, label_of, text_warnings
from engine.phrases import counted

SHOP_DPI = 300
MOST_PIXELS = 50_000_000
_DOMINO = 3.5 * INCH


@dataclass(frozen=True)
class Shop:
    name: str
    bleed: float  # in mm


SHOPS = {"tgc": Shop("The Game Crafter", INCH / 8), "mpc": Shop("MakePlayingCards", 36 / SHOP_DPI * INCH)}


def png_part(deck_file: DeckFile, dpi: int, *, extras: bool) -> Part:
    """One file a design, as it is cut, with a list of counts."""
    width = deck_file.printing.card_width
    if (width * dpi / INCH) ** 2 / 2 > MOST_PIXELS:
        raise InputError(
            f"at {dpi} dpi a card of {millimetres(width, width / 2)} is past the limit of {MOST_PIXELS:,} pixels. "
            f"Use `--dpi {int((2 * MOST_PIXELS) ** 0.5 * INCH / width)}` or less."
        )
    counts = Counter((*deck_file.deck.cards, *(extras_of(deck_file) if extras else ())))
    names = _file_names([*counts, None])

    def make(printed: Printed | None) -> bytes:
        return to_png(_picture(deck_file, printed, width, 0), dpi)

    outputs = [
        Output(f"png/{name}.png", partial(make, printed), (_look(deck_file, printed), width, dpi))
        for printed, name in names.items()
    ]
    rows = [f"# {MARK}: copies, then the file", *(f"{count}\t{names[face]}.png" for face, count in counts.items())]
    outputs.append(Output("png/counts.txt", "".join(f"{row}\n" for row in rows).encode))
    note = f"png: {counted(len(counts), 'design')} and the back at {dpi} dpi. counts.txt gives the copies of each."
    return Part("png", outputs, [note], text_warnings(deck_file))


def shop_part(deck_file: DeckFile, target: str, dpi: int, *, extras: bool) -> Part:
    """One file a copy, upright and with bleed, so that the whole folder can be uploaded as it is."""
    shop, copies = SHOPS[target], (*deck_file.deck.cards, *(extras_of(deck_file) if extras else ()))
    names, digits = _file_names(list(dict.fromkeys(copies))), len(str(len(copies)))

    @lru_cache(maxsize=1)  # the copies of a design follow each other
    def make(printed: Printed | None) -> bytes:
        return to_png(upright(_picture(deck_file, printed, _DOMINO, shop.bleed)), dpi)

    files: dict[str, Printed | None] = {f"{at:0{digits}}-{names[copy]}": copy for at, copy in enumerate(copies, 1)}
    outputs = [
        Output(f"{target}/{name}.png", partial(make, printed), (_look(deck_file, printed), dpi))
        for name, printed in (files | {"back": None}).items()
    ]
    pixels = " × ".join(str(round((side + 2 * shop.bleed) * dpi / INCH)) for side in (_DOMINO / 2, _DOMINO))
    note = (
        f"{target}: {counted(len(copies), 'face')} and back.png, each {pixels} px with bleed. "
        f"Upload them as a domino-sized deck at {shop.name}, and look at its preview before you order."
    )
    warnings = text_warnings(deck_file)
    if abs(deck_file.printing.card_width - _DOMINO) > 0.1:
        warnings.append(f"{shop.name} cuts domino cards to 3.5 × 1.75 in, so the deck's own card size isn't used.")
    if dpi != SHOP_DPI:
        warnings.append(f"the template of {shop.name} is for {SHOP_DPI} dpi. Leave out --dpi if it refuses the files.")
    return Part(target, outputs, [note], warnings)


def upright(picture: Picture) -> Picture:
    width, height = picture.height, picture.width
    return replace(picture, width=width, height=height, items=(picture.centred(width / 2, height / 2, 90),))


def _picture(deck_file: DeckFile, printed: Printed | None, width: float, bleed: float) -> Picture:
    """None stands for the back."""
    return front_picture(deck_file, printed, width, bleed) if printed else back_picture(deck_file, width, bleed)


def _look(deck_file: DeckFile, printed: Printed | None) -> object:
    return printed, deck_file.theme, deck_file.deck.name, deck_file.rulebook


def _file_names(designs: list[Printed | None]) -> dict[Printed | None, str]:
    """A card may well have the id "back". The cards come first, and keep their names."""
    labels: dict[str, Printed | None] = {}
    for design in designs:
        label = label_of(design) if design else "back"
        while label in labels:
            label += "_"
        labels[label] = design
    return {labels[label]: name for label, name in safe_names(labels).items()}
