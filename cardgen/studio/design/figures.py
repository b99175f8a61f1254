"""The fairness figures of the deck as it is, beside those of the deck as it was."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardgen.reports.simulate.formats import aim
from cardgen.studio.web.endpoints import Json
from engine import Deck
from engine.simulate.targets import Target, Targets

if TYPE_CHECKING:
    from engine.simulate.estimates import Estimate
    from engine.simulate.fairness import Figure

BOT, SEED = "greedy", 0  # one seed, so that both decks get the same deals as far as they can
_MOST_GAMES, _FEWEST_GAMES, _CARDS_LAID = 2000, 24, 100_000


def games_for(deck: Deck) -> int:
    """In each kind of game. A larger deck gets fewer, so that its figures take about as long."""
    return max(_FEWEST_GAMES, min(_MOST_GAMES, _CARDS_LAID // deck.cards_in_game))


def measure(deck: Deck) -> tuple[Figure, ...]:
    """Runs in a child process, so the server never waits for the simulator's imports."""
    from engine.simulate.fairness import PIPES, fairness
    from engine.simulate.pool import Pool

    deck.require_playable(*PIPES)
    with Pool(1) as pool:
        return fairness(deck, BOT, games_for(deck), SEED, pool)


def describe_figures(now: tuple[Figure, ...] | None, before: tuple[Figure, ...] | None, targets: Targets) -> list[Json]:
    """Either may still be on its way."""
    new, old = ({figure.key: figure for figure in figures or ()} for figures in (now, before))
    return [
        {
            "label": figure.label,
            "aim": aim(targets.get(figure.topic)),
            "now": _describe(new[key].estimate, targets.get(figure.topic)) if key in new else None,
            "before": _describe(old[key].estimate, targets.get(figure.topic)) if key in old else None,
            "moved": key in new and key in old and (new[key].estimate - old[key].estimate).differs_from(0, len(new)),
        }
        for key, figure in (old | new).items()
    ]


def _describe(estimate: Estimate, target: Target | None) -> Json:
    low, high = estimate.low, min(estimate.high, max(estimate.value, 1.0))  # JSON has no infinity
    off_target = target is not None and (high < target[0] or low > target[1])
    return {"value": estimate.value, "low": low, "high": high, "off_target": off_target}
