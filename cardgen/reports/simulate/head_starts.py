"""The head start that evens the seats, for each table whose games show a gap."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardgen.reports.simulate.tables import ORDINALS, players_of
from engine import HouseRules, Variant
from engine.match import Match, even_share
from engine.phrases import listed
from engine.rules.house_rules import setting_key
from engine.simulate.estimates import Estimate
from engine.simulate.fairness import setting_name
from engine.simulate.scoresheet import Scoresheet
from engine.simulate.study import Study


@dataclass(frozen=True)
class HeadStart:
    """Points for each seat of one table, and what each seat wins in the match without them and with them."""

    match: Match
    points: tuple[float, ...]
    before: Sequence[Estimate]
    after: Sequence[Estimate]

    @property
    def key(self) -> str:
        """The table, as the house rule names it."""
        return setting_key(self.match.variant, self.match.players)

    @property
    def table(self) -> str:
        """The table in words."""
        return setting_name(self.match).capitalize()

    @property
    def players(self) -> str:
        """Whose games it comes from."""
        return players_of(self.match)

    @property
    def sides(self) -> range:
        """A seat of each side."""
        return range(self.match.players // len(self.match.variant.side(0)))

    @property
    def words(self) -> str:
        """Such as "½ to the first seat"."""
        gifts = [f"{_halves(points)} to the {ORDINALS[seat]}" for seat, points in enumerate(self.points) if points]
        noun = "team" if self.match.variant is Variant.TEAMS else "seat"
        return listed([f"{gifts[0]} {noun}", *gifts[1:]]) if gifts else "none"


def head_starts(study: Study) -> tuple[HeadStart, ...]:
    """From the experts' games where they show a gap. Or else from the beginners', if the experts' get no worse."""
    experts = {(run.tally.match.variant, run.tally.match.players): run.extra(Scoresheet) for run in study.experts}
    tests = sum(run.tally.match.players for run in study.tables)
    found = []
    for run in study.tables:
        match, expert = run.tally.match, experts.get((run.tally.match.variant, run.tally.match.players))
        present, even = (
            match.deck.rules.head_start_for(match.variant, match.players),
            even_share(match.variant, match.players),
        )
        for sheet in filter(None, (expert, run.extra(Scoresheet))):
            before = sheet.seat_shares(present)
            if any(share.differs_from(even, tests) for share in before):
                points = sheet.best_head_start()
                helps = sheet.unevenness(points) < sheet.unevenness(present)
                if helps and not (expert and expert.unevenness(points) > expert.unevenness(present)):
                    found.append(HeadStart(sheet.match, points, before, sheet.seat_shares(points)))
                break
    return tuple(found)


def deck_line(recommended: Sequence[HeadStart], rules: HouseRules) -> str:
    """For the deck's `rules:`. It keeps the head starts of the other tables."""
    points = {**(rules.head_start or {}), **{each.key: each.points for each in recommended}}
    rows = HouseRules(head_start=points).describe().get("head_start", {})
    return "head_start: " + (f"{{{', '.join(f'{key}: {seats}' for key, seats in rows.items())}}}" if rows else "none")


def _halves(points: float) -> str:
    return f"{int(points) or ''}{'½' if points % 1 else ''}"
