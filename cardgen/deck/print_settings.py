"""What the deck's `print:` block and the flags of `build` choose."""

from dataclasses import dataclass
from enum import StrEnum

from cardgen.deck.paper import PAPERS, Paper

MOST_MARGIN, MOST_BLEED = 50.0, 20.0
LEAST_STOCK, MOST_STOCK = 0.05, 5.0


class Layout(StrEnum):
    SHARED = "shared"
    BLEED = "bleed"
    FOLD = "fold"
    DUPLEX_LONG = "duplex-long"
    DUPLEX_SHORT = "duplex-short"
    SINGLE = "single"

    @property
    def is_duplex(self) -> bool:
        return self in (Layout.DUPLEX_LONG, Layout.DUPLEX_SHORT)

    @property
    def has_backs(self) -> bool:
        return self not in (Layout.SHARED, Layout.BLEED)


@dataclass(frozen=True)
class PrintSettings:
    """Every length is in millimetres."""

    paper: Paper = PAPERS["a4"]
    layout: Layout = Layout.SHARED
    card_width: float = 88.9  # the long side
    margin: float = 6.0  # the edge of the paper that the printer can't reach
    bleed: float = 3.0  # in every layout but `shared`
    offset: tuple[float, float] = (0.0, 0.0)  # moves duplex backs right and down on their own page
    stock: float = 0.3  # the thickness of one sheet

    @property
    def card_height(self) -> float:
        return self.card_width / 2

    @property
    def printed_bleed(self) -> float:
        return 0.0 if self.layout is Layout.SHARED else self.bleed
