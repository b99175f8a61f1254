"""The order of the rulebook, and which of its sections a deck's size and house rules call for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardgen.deck.theme import Theme
from cardgen.deck.words import Block, Words, player_counts
from cardgen.rulebook.diagrams import Diagram
from cardgen.rulebook.plates import components, legend, reminders, sample_card
from cardgen.rulebook.typesetting import Aside, Content, Illustration, Numbers, Prose
from engine.lessons.figure import Lesson
from engine.rules.deck import Deck
from engine.rules.house_rules import STANDARD_RULES, SweepChoice, Variant, discards_return


@dataclass(frozen=True)
class Chapters:
    """The contents of one deck's rulebook."""

    words: Words
    theme: Theme
    lessons: Mapping[Lesson, Diagram]
    example: Sequence[Diagram]

    @property
    def deck(self) -> Deck:
        """The deck that they teach."""
        return self.words.deck

    def rules(self) -> Iterator[Content]:
        """All but the cover and the summary."""
        yield from self._opening()
        yield from self._basic_game()
        yield Prose(self.words.blocks("example", turns=len(self.example)), chapter=True)
        yield from (Illustration(diagram.picture, diagram.caption) for diagram in self.example)
        yield self._chapter("floors")
        yield from self._figures(Lesson.FLOOR_LEAK, Lesson.UNHELD)
        yield from self._version_three()
        yield self._chapter("questions")
        yield Prose(self.words.blocks("answers"))

    def summary(self) -> Iterator[Content]:
        """The last page."""
        rules = self.deck.rules
        yield self._chapter(
            "summary, set-up" if rules.discards else "summary, set-up without discards",
            self.deck.cards_in_game < len(self.deck) and "summary, cards used",
            self._reshuffles() and "summary, reshuffle",
        )
        yield self._chapter("summary, turn")
        yield self._chapter(
            "summary, sets", "summary, columns" if rules.columns_bound_floors else "summary, columns with open floors"
        )
        yield reminders(self.words, self.lessons)
        yield self._chapter("summary, end")
        yield self._chapter("summary, versions", self._has_teams() and "summary, teams")
        if player_counts(self.deck):
            yield self._numbers()
        if rules.sweep_choice is not SweepChoice.NEVER:
            yield self._chapter("summary, sweeps" + " always" * rules.sweep_brings_choice(Variant.PIPES))
        yield Aside(self.words.blocks("credit"))

    def _opening(self) -> Iterator[Content]:
        yield self._chapter("idea")
        yield Illustration(sample_card(self.deck, self.theme), self.words.blocks("a card"))
        yield Prose(self.words.blocks("box", designs=len(self.deck.designs)), chapter=True)
        yield components(self.words, self.theme)
        stand_ins = any(diagram.figure.stand_in for diagram in (*self.lessons.values(), *self.example))
        yield legend(self.words, self.theme, stand_ins=stand_ins)

    def _basic_game(self) -> Iterator[Content]:
        yield self._set_up()
        if not self.deck.can_deal(2):
            yield Aside(self.words.blocks("set-up, too few cards", needed=2 * self.deck.rules.deal))
        if changes := self._blocks(*self._house_rules()):
            yield Aside(self.words.blocks("house rules") + changes)
        yield self._chapter("turn")
        yield self._chapter("laying")
        yield from self._figures(Lesson.MATCH, Lesson.APART)
        yield self._chapter("sets")
        yield from self._figures(Lesson.LEAK, Lesson.CROSSING)
        yield self._chapter("collecting")
        yield from self._figures(Lesson.TWO_SETS, Lesson.SHARED)
        yield self._chapter("columns")
        yield from self._figures(Lesson.COLUMN, Lesson.AFAR)
        yield self._chapter("scoring")

    def _set_up(self) -> Prose:
        deck = self.deck
        return self._chapter(
            "set-up",
            "set-up, shuffle some" if deck.cards_in_game < len(deck) else "set-up, shuffle",
            "set-up, deal and discard" if deck.rules.discards else "set-up, deal only",
            "set-up, no pile" if deck.can_deal(2) and not self._pile(2) else "set-up, pile",
        )

    def _version_three(self) -> Iterator[Content]:
        rules = self.deck.rules
        most = {2: "two", 3: "three", 4: "four"}[max(player_counts(self.deck), default=2)]
        yield self._chapter(
            "open",
            f"open, {most} players",
            bool(rules.discards) and "open, discards",
            self._reshuffles() and "open, reshuffle",
        )
        yield Prose(self.words.blocks("teams"))
        if not self._has_teams():
            yield Aside(self.words.blocks("teams, too few cards", needed=Variant.TEAMS.player_counts[0] * rules.deal))
        yield self._chapter("sweeps")
        yield from self._figures(Lesson.SWEEP, Lesson.SWEEP)
        if rules.sweep_brings_choice(Variant.OPEN):
            elsewhere = "always" if rules.sweep_brings_choice(Variant.PIPES) else "not in the basic game"
            yield Prose(self._blocks("sweeps, choice", f"sweeps, {elsewhere}"))
        else:
            yield Prose(self._blocks("sweeps, never"))

    def _house_rules(self) -> list[str | bool]:
        rules = self.deck.rules
        return [
            (rules.deal, rules.hand) != (STANDARD_RULES.deal, STANDARD_RULES.hand) and "house rule, deal",
            self.deck.cards_in_game < len(self.deck) and "house rule, cards used",
            not rules.columns_bound_floors and "house rule, open floors",
            rules.sweep_choice is not STANDARD_RULES.sweep_choice and f"house rule, sweeps {rules.sweep_choice}",
        ]

    def _numbers(self) -> Numbers:
        counts = player_counts(self.deck)
        rows = {"players": counts, "pile": [*map(self._pile, counts)], "turns": [*map(self.deck.turns, counts)]}
        return Numbers(tuple((self.words.text(f"table, {name}"), *map(str, row)) for name, row in rows.items()))

    def _pile(self, players: int) -> int:
        """At the first turn: every card that will be laid, and is in no hand."""
        return self.deck.turns(players) - players * self.deck.rules.hand

    def _has_teams(self) -> bool:
        return all(map(self.deck.can_deal, Variant.TEAMS.player_counts))

    def _reshuffles(self) -> bool:
        return bool(self.deck.rules.discards) and any(map(discards_return, player_counts(self.deck)))

    def _figures(self, first: Lesson, last: Lesson) -> list[Illustration]:
        order = list(Lesson)
        return [
            Illustration(self.lessons[lesson].picture, self.lessons[lesson].caption, order.index(lesson) + 1)
            for lesson in order[order.index(first) : order.index(last) + 1]
        ]

    def _chapter(self, *sections: str | bool) -> Prose:
        return Prose(self._blocks(*sections), chapter=True)

    def _blocks(self, *sections: str | bool) -> tuple[Block, ...]:
        """False stands for a section that this deck doesn't need."""
        return tuple(block for name in sections if isinstance(name, str) for block in self.words.blocks(name))
