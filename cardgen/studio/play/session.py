"""A game at one screen between people and bots: whose cards may be shown, and what can be taken back."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from cardgen.errors import InputError
from cardgen.studio.play.scene import Moment, case_of, closes_a_set, is_formality
from engine import Acted, Bot, Deck, Discard, Game, Phase, Play, Variant, View
from engine.rules.actions import Action
from engine.rules.case import Case

_CHOICES = (Phase.GOAL, Phase.DISCARD, Phase.PLAY, Phase.SWEEP)


@dataclass(frozen=True)
class Player:
    name: str
    bot: Bot | None = None  # None is a person


class Session:
    """The seed gives away every hand, so it never leaves this object."""

    game: Game
    version: str  # changes whenever anything else does
    closing: bool  # the sets of the last turn are being shown
    last_case: Case | None
    _revealed: int | None

    def __init__(self, deck: Deck, variant: Variant, players: Sequence[Player], seed: int) -> None:
        self.players = tuple(players)
        self.people = [seat for seat, player in enumerate(players) if player.bot is None]
        self._seed = seed
        self._restart(Game(deck, variant, len(players), seed=seed))
        self._skip_empty_discards()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def moment(self) -> Moment:
        return Moment.of(self.game, closing=self.closing)

    @property
    def viewer(self) -> int | None:
        """The seat whose hand may be on the screen. Where people share it, each must first ask for theirs."""
        return self.people[0] if len(self.people) == 1 else self._revealed

    @property
    def waits_for(self) -> str:
        """A "pick-up", a "bot", a "reveal", a phase in which the viewer acts, or "over"."""
        if self.closing:
            return "pick-up"
        if self.game.over or self.game.to_move == self.viewer:
            return self.game.phase
        return "reveal" if self.game.to_move in self.people else "bot"

    @property
    def viewer_acts(self) -> bool:
        return self.waits_for in _CHOICES

    def require(self, *awaited: str) -> None:
        if self.waits_for not in awaited:
            raise InputError("That can't be done at this point of the game.")

    def own_view(self) -> View:
        """The view of the person who is to act now."""
        self.require(*_CHOICES)
        return self.game.view()

    def choose(self, action: Action) -> None:
        """Act for the person whose hand is shown."""
        self.require(*_CHOICES)
        self.apply(action)

    def apply(self, action: Action) -> None:
        """Act for the seat to move, whoever has it."""
        self._apply(action)
        self.closing = closes_a_set(self.game.events[-1])
        self._skip_empty_discards()
        if self.closing or self.game.to_move != self._revealed:  # everyone looks at a closed set
            self._revealed = None

    def reveal(self) -> None:
        self.require("reveal")
        self._revealed = self.game.to_move
        self._changed()

    def pick_up(self) -> None:
        self.require("pick-up")
        self.closing = False
        self._changed()

    @property
    def can_undo(self) -> bool:
        return any(map(self._is_a_persons_choice, self._acted()))

    def undo(self) -> None:
        """Go back to before the last choice that a person made."""
        if not self.can_undo:
            raise InputError("There is nothing to take back.")
        acted, game = self._acted(), self.game
        while not self._is_a_persons_choice(acted.pop()):
            pass
        self._restart(Game(game.deck, game.variant, game.players, seed=self._seed))
        for event in acted:
            self._apply(event.action)

    def _restart(self, game: Game) -> None:
        self.game = game
        self.closing = False
        self.last_case = None
        self._revealed = None
        self._changed()

    def _apply(self, action: Action) -> None:
        before = self.game.view()
        self.game.apply(action)
        if isinstance(action, Play):
            self.last_case = case_of(before, action)
        self._changed()

    def _skip_empty_discards(self) -> None:
        while self.game.phase is Phase.DISCARD and not self.game.deck.rules.discards:
            self._apply(Discard(()))

    def _changed(self) -> None:
        self.version = secrets.token_hex(8)

    def _acted(self) -> list[Acted]:
        return [event for event in self.game.events if isinstance(event, Acted)]

    def _is_a_persons_choice(self, event: Acted) -> bool:
        return event.seat in self.people and not is_formality(event)
