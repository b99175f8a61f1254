"""The figures of each card, and which of them stand out by more than chance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from cardgen.reports.simulate.formats import Unit
from engine import Card, Deck, Variant
from engine.match import even_share
from engine.simulate.card_tally import CardTally
from engine.simulate.estimates import Estimate
from engine.simulate.tally import bots_of
from engine.simulate.targets import Targets, Topic

_DISCARD_AT_RANDOM = {"random", "greedy"}
_NOTABLE_EFFECT = 0.02


class Trait(StrEnum):
    LAID = "laid"
    COLLECTED = "collected"
    DISCARDED = "discarded"
    EFFECT = "win_effect"

    @property
    def label(self) -> str:
        return "Wins if dealt" if self is Trait.EFFECT else self.capitalize()

    @property
    def unit(self) -> Unit:
        return Unit.POINTS if self is Trait.EFFECT else Unit.SHARE


Column = tuple[Variant, Trait]


@dataclass(frozen=True)
class Flag:
    column: Column
    text: str


@dataclass(frozen=True)
class CardFigures:
    card: Card
    copies: int
    figures: dict[Column, Estimate]  # without those that no game bears on
    flags: tuple[Flag, ...]


@dataclass(frozen=True)
class CardTable:
    columns: tuple[Column, ...]
    rows: tuple[CardFigures, ...]

    @property
    def variants(self) -> tuple[Variant, ...]:
        return tuple(dict.fromkeys(variant for variant, _ in self.columns))

    @property
    def traits(self) -> tuple[Trait, ...]:
        return tuple(dict.fromkeys(trait for _, trait in self.columns))


@dataclass(frozen=True)
class _Series:
    """One figure of every design, and the range outside which it deserves a flag."""

    figures: Sequence[Estimate | None]
    below: tuple[float, str] | None = None
    above: tuple[float, str] | None = None


def card_table(deck: Deck, tallies: Sequence[CardTally], targets: Targets) -> CardTable:
    """Each column comes from the first of the tallies that has it."""
    series: dict[Column, _Series] = {}
    for tally in tallies:
        for trait, each in _series(tally, targets):
            series.setdefault((tally.match.variant, trait), each)
    columns = tuple(sorted(series, key=lambda column: (list(Variant).index(column[0]), list(Trait).index(column[1]))))
    tests = len(deck.designs) * sum(trait is not Trait.LAID for _, trait in columns)
    rows = []
    for design, (card, copies) in enumerate(deck.counts.items()):
        figures = {column: figure for column in columns if (figure := series[column].figures[design])}
        flags = (_flag(column, figure, series[column], tests) for column, figure in figures.items())
        rows.append(CardFigures(card, copies, figures, tuple(filter(None, flags))))
    return CardTable(columns, tuple(rows))


def _series(tally: CardTally, targets: Targets) -> Iterator[tuple[Trait, _Series]]:
    match = tally.match
    yield Trait.LAID, _Series(tally.laid_shares())
    least, _ = targets.get(Topic.LEAST_COLLECTED, (0, 1))
    rare = tally.collected().value * least
    yield Trait.COLLECTED, _Series(tally.collected_shares(), below=(rare, "rarely collected"))
    if _DISCARD_AT_RANDOM.isdisjoint(bots_of(match)):
        usual = match.deck.rules.discards / match.deck.rules.deal
        yield Trait.DISCARDED, _Series(tally.discarded_shares(), above=((1 + usual) / 2, "usually discarded"))
    even = even_share(match.variant, match.players)
    effects = [share and share.above(even) for share in tally.win_shares()]
    yield Trait.EFFECT, _Series(effects, below=(0, "hurts its holder"), above=(0, "helps its holder"))


def _flag(column: Column, figure: Estimate, series: _Series, tests: int) -> Flag | None:
    variant, trait = column
    if trait is Trait.EFFECT and abs(figure.value) < _NOTABLE_EFFECT:
        return None
    low, high = figure.interval(tests)
    if series.below and high < series.below[0]:
        return Flag(column, f"{series.below[1]} in {variant}")
    if series.above and low > series.above[0]:
        return Flag(column, f"{series.above[1]} in {variant}")
    return None
