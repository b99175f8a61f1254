"""The simulator checked against exact odds: whether its deals can be believed."""

from dataclasses import dataclass

from cardgen.reports.simulate.formats import with_interval
from engine import Colour
from engine.check.dealing import chance_of_no_cap
from engine.phrases import counted
from engine.simulate.deal_tally import DealTally
from engine.simulate.estimates import RISK, Estimate

_FALSE_ALARMS = 0.0005  # of each check, since an alarm accuses the simulator itself


@dataclass(frozen=True)
class Odds:
    colour: Colour
    exact: float
    simulated: Estimate

    @property
    def agrees(self) -> bool:
        return not self.simulated.differs_from(self.exact, RISK / _FALSE_ALARMS)

    def __str__(self) -> str:
        figures = f"{self.exact:.2%} exactly, {with_interval(self.simulated)} simulated"
        return f"Opening hands with no {self.colour} cap: {figures}. They {'agree' if self.agrees else 'DISAGREE'}."


@dataclass(frozen=True)
class DealChecks:
    deals: int
    p_value: float | None
    odds: tuple[Odds, ...]

    @property
    def uniform(self) -> bool | None:
        return None if self.p_value is None else self.p_value >= _FALSE_ALARMS

    @property
    def lines(self) -> list[str]:
        shuffle = f"The shuffle wasn't tested: {counted(self.deals, 'deal')} of this deck can't show a bias."
        if self.p_value is not None:
            test = f"each card against each place in {counted(self.deals, 'deal')}, chi-squared p = {self.p_value:.2g}"
            shuffle = f"The shuffle is {'uniform' if self.uniform else 'NOT uniform'} ({test})."
        return [shuffle, *map(str, self.odds)]


def check_deals(tally: DealTally) -> DealChecks:
    odds = (Odds(colour, float(chance_of_no_cap(tally.match.deck, colour)), tally.no_cap(colour)) for colour in Colour)
    return DealChecks(tally.deals, tally.shuffle_p_value(), tuple(odds))
