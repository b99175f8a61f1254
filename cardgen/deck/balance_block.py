"""The `balance:` block: what `cardgen balance` aims for, and what it may change."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cardgen.yamlfile.reader import Value
from cardgen.yamlfile.words import choose
from engine.balance.brief import Brief, Busiest
from engine.rules.cards import PORTS
from engine.rules.deck import MOST_CARDS
from engine.simulate.targets import TARGETS, Target, Targets, Topic, topics_of

_BUSY_KEYS = {"most_pipes": ("pipes", 2), "most_crossings": ("crossings", 0), "most_patches": ("patches", 1)}
_KEYS = ("targets", "locked", "most_changes", "size", *_BUSY_KEYS)


@dataclass(frozen=True)
class BalanceBlock:
    brief: Brief = field(default_factory=Brief)
    line: int | None = None
    locked_lines: tuple[tuple[str, int], ...] = ()  # whether these ids exist matters only when the balancer runs
    turned_off: frozenset[Topic] = frozenset()

    @property
    def targets(self) -> Targets:
        """What the balancer aims for."""
        return dict(self.brief.targets)

    @property
    def report_targets(self) -> Targets:
        """What the report judges by: the same, and those of `expert` unless the deck turns them off."""
        return {
            **{topic: TARGETS[topic] for topic in topics_of("expert") if topic not in self.turned_off},
            **self.targets,
        }


def read_balance(value: Value | None) -> BalanceBlock:
    if value is None:
        return BalanceBlock()
    keys = value.mapping(*_KEYS)
    locked = tuple(_read_locked(keys["locked"])) if "locked" in keys else ()
    busy = {name: keys[key].whole(least, len(PORTS)) for key, (name, least) in _BUSY_KEYS.items() if key in keys}
    targets = _read_targets(keys.get("targets"))
    brief = Brief(
        targets=tuple((topic, target) for topic, target in targets.items() if target),
        locked=frozenset(card_id for card_id, _ in locked),
        most_changes=keys["most_changes"].whole(0) if "most_changes" in keys else None,
        size=keys["size"].whole(2, MOST_CARDS) if "size" in keys else None,
        busiest=Busiest(**{name: most for name, most in busy.items() if most is not None}) if busy else None,
    )
    return BalanceBlock(brief, value.line, locked, frozenset(topic for topic, target in targets.items() if not target))


def _read_locked(value: Value) -> Iterator[tuple[str, int]]:
    return ((card_id, item.line) for item in value.items() if (card_id := item.text()))


def _read_targets(value: Value | None) -> dict[Topic, Target | None]:
    targets: dict[Topic, Target | None] = dict(Brief().targets)
    for key, target in (value.mapping(*Topic) if value else {}).items():
        targets[Topic(key)] = _read_target(Topic(key), target)
    return targets


def _read_target(topic: Topic, value: Value) -> Target | None:
    """Two shares; one, where the target is a floor or a ceiling; `on` for the usual target; or `off`."""
    usual = least, most = TARGETS[topic]
    if switch := choose(value.node.text or "", ("on", "true", "yes", "off", "false", "no")):
        return usual if switch in ("on", "true", "yes") else None
    if not (len(items := value.items()) == 2 or (len(items) == 1 and (least == 0 or most == 1))):
        value.complain(f"{topic} needs the least and the most, as in `{topic}: [{least:.0%}, {most:.0%}]`, or `off`.")
        return None
    shares = [share for item in items if (share := _read_share(item)) is not None]
    if len(shares) < len(items):
        return None
    if len(shares) == 1:
        return (0, shares[0]) if least == 0 else (shares[0], 1)
    return min(shares), max(shares)


def _read_share(value: Value) -> float | None:
    share = value.number(0)
    if share is not None and share > 1:
        value.complain(f"{value.name} is {value.node.text}, but a share is at most 100%. Write it with a % sign.")
        return None
    return share
