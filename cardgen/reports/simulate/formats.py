"""Figures as text, and as values for JSON."""

from __future__ import annotations

import math
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from engine.simulate.targets import Target

if TYPE_CHECKING:
    from engine.simulate.estimates import Estimate

_DIGITS = 12  # well short of where machines differ


class Unit(Enum):
    SHARE = auto()  # 51.2%
    NUMBER = auto()  # 3.14
    POINTS = auto()  # +1.2, a change of a share
    CHANGE = auto()  # +0.25, a change of a number

    @property
    def of_change(self) -> Unit:
        return Unit.CHANGE if self is Unit.NUMBER else Unit.POINTS


def percent(share: float) -> str:
    return f"{_digits(share, Unit.SHARE)}%"


def shown(value: float, unit: Unit = Unit.SHARE) -> str:
    return percent(value) if unit is Unit.SHARE else _digits(value, unit)


def span(estimate: Estimate, unit: Unit = Unit.SHARE) -> str:
    """The 95% interval."""
    low, high = estimate.interval()
    return f"{_digits(low, unit)} to {_digits(high, unit)}" if math.isfinite(high) else "too few games to tell"


def with_interval(estimate: Estimate, unit: Unit = Unit.SHARE) -> str:
    return f"{shown(estimate.value, unit)} ({span(estimate, unit)})"


def aim(target: Target | None) -> str:
    if not target:
        return "none"
    least, most = (f"{share * 100:g}%" for share in target)
    return f"at most {most}" if target[0] == 0 else f"at least {least}" if target[1] == 1 else f"{least} to {most}"


def to_data(estimate: Estimate) -> dict[str, Any]:
    """An end of the interval is null where there is no telling."""
    return {"value": rounded(estimate.value), "interval": [rounded(end) for end in estimate.interval()]}


def rounded(number: float) -> float | None:
    return round(float(number), _DIGITS) if math.isfinite(number) else None


def _digits(value: float, unit: Unit) -> str:
    value = round(value, _DIGITS)  # as JSON has it, so that both round a half the same way
    sign = "+" if unit in (Unit.POINTS, Unit.CHANGE) else ""
    if unit in (Unit.SHARE, Unit.POINTS):
        return f"{value * 100:{sign}z.1f}"
    return f"{value:{sign}z,.{2 if abs(value) < 100 else 0}f}"
