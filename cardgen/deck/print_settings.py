"""The print options, in one table.

Each field of `PrintSettings` is a row. It gives the key of the deck's `print:` block, the flag of `build` with its
help, the keyword in Python and the field in the studio.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, get_type_hints

from cardgen.deck.paper import PAPERS, Paper, parse_card, parse_offset, parse_paper
from cardgen.errors import InputError
from cardgen.yamlfile.kinds import Kind, Length, Parsed, Word
from cardgen.yamlfile.reader import Value
from cardgen.yamlfile.words import quoted, suggestion

MOST_MARGIN, MOST_BLEED = 50.0, 20.0
LEAST_STOCK, MOST_STOCK = 0.05, 5.0


class Layout(StrEnum):
    """How cards and their backs are arranged on paper."""

    SHARED = "shared"
    BLEED = "bleed"
    FOLD = "fold"
    DUPLEX_LONG = "duplex-long"
    DUPLEX_SHORT = "duplex-short"
    SINGLE = "single"

    @property
    def is_duplex(self) -> bool:
        """Whether both sides of a sheet are printed."""
        return self in (Layout.DUPLEX_LONG, Layout.DUPLEX_SHORT)

    @property
    def has_backs(self) -> bool:
        """Whether the cards get a back."""
        return self not in (Layout.SHARED, Layout.BLEED)


@dataclass(frozen=True)
class PrintOption:
    """One row of the table."""

    kind: Kind[Any]  # reads it from the deck, a flag, a keyword or the studio
    label: str  # of the studio's field
    help: str
    metavar: str | None = None
    idle: Callable[[PrintSettings], str] = lambda _: ""  # why it does nothing with those settings, if so
    key: str = ""
    attribute: str = ""

    @property
    def flag(self) -> str:
        """Such as `--margin`."""
        return "--" + self.key.replace("_", "-")

    def typed(self, settings: PrintSettings) -> str:
        """Its value in those settings, as text that reads back the same. Empty where it isn't set."""
        setting = getattr(settings, self.attribute)
        parts = setting if isinstance(setting, tuple) else () if setting is None else (setting,)
        return (self.kind.joint or "").join(f"{part:.10g}" if isinstance(part, float) else str(part) for part in parts)


def _needs_bleed(settings: PrintSettings) -> str:
    return "in the layout `shared`, whose cards touch. Add `--layout bleed`." * (settings.layout is Layout.SHARED)


def _needs_duplex(settings: PrintSettings) -> str:
    cure = "Use `--layout duplex-long` or `duplex-short`."
    return "" if settings.layout.is_duplex else f"in the layout `{settings.layout}`. {cure}"


@dataclass(frozen=True)
class PrintSettings:
    """How a deck is printed. Every length is in millimetres."""

    paper: Annotated[
        Paper,
        PrintOption(Parsed(parse_paper, " x "), "Paper", f"{', '.join(sorted(PAPERS))}, or a size such as 8.5x11in"),
    ] = PAPERS["a4"]
    layout: Annotated[
        Layout, PrintOption(Word(Layout), "Layout", f"{', '.join(Layout)} (default: shared, fronts only)")
    ] = Layout.SHARED
    card_width: Annotated[
        float, PrintOption(Parsed(parse_card, " x "), "Card size", "two squares, such as 80x40mm", "SIZE", key="card")
    ] = 88.9
    margin: Annotated[
        float, PrintOption(Length(0, MOST_MARGIN), "Margin", "the edge that the printer can't reach", "MM")
    ] = 6.0
    bleed: Annotated[
        float, PrintOption(Length(0, MOST_BLEED), "Bleed", "how far the art runs past the cut", "MM", _needs_bleed)
    ] = 3.0
    offset: Annotated[
        tuple[float, float],
        PrintOption(
            Parsed(parse_offset, "; "), "Offset", "move duplex backs, as read off calibration.pdf", "X,Y", _needs_duplex
        ),
    ] = (0.0, 0.0)
    stock: Annotated[
        float, PrintOption(Length(LEAST_STOCK, MOST_STOCK), "Stock", "the thickness of a card, for the box", "MM")
    ] = 0.3

    @property
    def card_height(self) -> float:
        """The short side of a card."""
        return self.card_width / 2

    @property
    def printed_bleed(self) -> float:
        """The bleed that each front gets in this layout."""
        return 0.0 if self.layout is Layout.SHARED else self.bleed

    def changed(self, **given: object) -> PrintSettings:
        """These settings with some options changed, each given as text, a number or a pair. None changes nothing.

        >>> PrintSettings().changed(paper="letter", margin=4, offset=(1, -2)).margin
        4.0
        """
        changes: dict[str, Any] = {}
        for key, setting in given.items():
            if key not in PRINT_OPTIONS:
                raise InputError(f"{quoted(key)} is not a print option. {suggestion(key, PRINT_OPTIONS)}")
            if setting is not None:
                option = PRINT_OPTIONS[key]
                changes[option.attribute] = setting if isinstance(setting, Paper) else option.kind.read(setting, key)
        return replace(self, **changes)

    def describe(self) -> dict[str, str]:
        """The options that differ from their defaults, as text that `changed` and the `print:` block read back."""
        default = PrintSettings()
        return {key: row.typed(self) for key, row in PRINT_OPTIONS.items() if row.typed(self) != row.typed(default)}

    def idle_warnings(self, keys: Iterable[str]) -> list[str]:
        """A warning for each of these options that is set, and does nothing with the other settings."""
        options = [PRINT_OPTIONS[key] for key in keys if getattr(self, PRINT_OPTIONS[key].attribute)]
        return [f"{option.flag} does nothing {reason}" for option in options if (reason := option.idle(self))]


_ROWS = {name: hint.__metadata__[0] for name, hint in get_type_hints(PrintSettings, include_extras=True).items()}
PRINT_OPTIONS: dict[str, PrintOption] = {
    row.key or name: replace(row, key=row.key or name, attribute=name) for name, row in _ROWS.items()
}
PRINT_KEYS = tuple(PRINT_OPTIONS)


def read_print(value: Value | None, base: PrintSettings | None = None) -> PrintSettings:
    """The `print:` block. What it leaves out is as in `base`, or else the default."""
    keys = value.mapping(*PRINT_KEYS) if value else {}
    read = {key: given.read(PRINT_OPTIONS[key].kind) for key, given in keys.items()}
    return (base or PrintSettings()).changed(**read)
