"""What the Design tab asks for."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from starlette.routing import Route

from cardgen.deck import DeckFile, Entry
from cardgen.deck.words import Words
from cardgen.errors import InputError
from cardgen.reports.check import check_deck_file
from cardgen.studio.cards import Artist, card_in_words
from cardgen.studio.design import card_edits, figures
from cardgen.studio.design.background import Background, Failed, Worker
from cardgen.studio.design.gallery import describe_cards, describe_findings, describe_ports, describe_problem
from cardgen.studio.design.workbench import Workbench
from cardgen.studio.web.endpoints import Json, action, sentence
from cardgen.studio.web.fields import Fields
from cardgen.studio.web.pictures import Pictures
from engine import Deck, Port
from engine.check.findings import Finding
from engine.rules.deck import MOST_CARDS

_PORT_EDITS = {"flip-pipe": card_edits.flip_pipe, "flip-wedge": card_edits.flip_wedge, "split": card_edits.split}


class DesignRoutes:
    def __init__(self, bench: Workbench, pictures: Pictures, checker: Worker, simulator: Worker) -> None:
        self._bench, self._pictures = bench, pictures
        self._checks: Background[tuple[Finding, ...]] = Background(checker)
        self._findings: tuple[Finding, ...] = ()  # the latest, which stand in while the next are awaited
        self._simulations: Background[Any] = Background(simulator)

    def routes(self) -> list[Route]:
        changes: dict[str, Callable[[Fields], Json | None]] = {
            "edit": self._edit,
            "add": self._add,
            "undo": lambda _: self._bench.undo(),
            "redo": lambda _: self._bench.redo(),
            "save": lambda _: self._bench.save(),
            "settle": lambda fields: self._bench.settle(mine=fields.flag("mine")),
        }
        return [
            action("/api/design", self._poll),
            *(action(f"/api/design/{name}", partial(self._change, change)) for name, change in changes.items()),
        ]

    def _poll(self, fields: Fields) -> Json:
        with self._bench.lock:
            self._bench.refresh()
            return self._state(fields.text("since") if "since" in fields else None)

    def _change(self, change: Callable[[Fields], Json | None], fields: Fields) -> Json:
        with self._bench.lock:
            self._bench.refresh()
            return (change(fields) or {}) | self._state(None)

    def _edit(self, fields: Fields) -> Json:
        entries = list(self._bench.draft.entries)
        index = self._index_of(fields.text("card"))
        edited = _edited(entries[index], fields)
        entries[index : index + 1] = [edited] if edited else []
        if not entries:
            raise InputError("A deck needs at least one card. Add another before you remove this one.")
        if edited and sum(entry.card.id == edited.card.id for entry in entries) > 1:
            raise InputError(f"Another card is called “{edited.card.id}”. Choose a different name.")
        self._bench.edit(entries)
        return {"opened": edited and edited.card.id, "said": card_in_words(edited.card) if edited else "Removed."}

    def _add(self, fields: Fields) -> Json:
        """A new card at the end, or a copy after the card that it is `like`."""
        draft = self._bench.draft
        entries = list(draft.entries)
        index = self._index_of(fields.text("like")) if "like" in fields else len(entries) - 1
        model = entries[index] if "like" in fields else Entry(card_edits.BLANK, twin=entries[index].twin)
        cards = (replace(model.card, id=f"{model.card.id}-{number}") for number in count(2 if "like" in fields else 1))
        card = next(card for card in cards if card.id not in draft.deck and card.twin().id not in draft.deck)
        entries.insert(index + 1, Entry(card, model.count, model.twin))
        self._bench.edit(entries)
        return {"opened": card.id}

    def _index_of(self, card_id: str) -> int:
        for index, entry in enumerate(self._bench.draft.entries):
            if entry.card.id == card_id:
                return index
        raise InputError(f"The deck no longer has a card called “{card_id}”.")

    def _state(self, since: str | None) -> Json:
        """Empty if nothing has changed `since` that version. It never waits for the check or the simulation."""
        bench, name = self._bench, self._bench.path.name
        checked, measured = self._results() if bench.saved else (None, {})
        version = f"{bench.version} {checked is not None} {len(measured)}"
        if version == since:
            return {}
        state = {
            "version": version,
            "deck_version": bench.version,
            "file": name,
            "name": name,
            "loaded": bench.saved is not None,
            "problems": [describe_problem(problem, name) for problem in bench.problems],
            "set_aside": list(bench.set_aside),
        }
        if not bench.saved:
            return state
        if checked is not None:
            self._findings = () if isinstance(checked, Failed) else checked
        draft = bench.draft
        findings = [finding for finding in self._findings if all(card in draft.deck for card in finding.cards)]
        return state | {
            "name": Words(draft.rulebook, draft.deck).deck_name,
            "size": len(draft.deck),
            "unsaved": bench.unsaved,
            "can_undo": bench.can_undo,
            "can_redo": bench.can_redo,
            "ports": describe_ports(),
            "cards": describe_cards(draft, bench.saved, findings, Artist(self._pictures, draft.theme)),
            "warnings": [describe_problem(warning, name) for warning in draft.warnings],
            "check": _progress(checked) | {"findings": describe_findings(draft, findings)},
            "fairness": self._fairness(measured),
        }

    def _results(self) -> tuple[tuple[Finding, ...] | Failed | None, dict[Hashable, Any]]:
        draft, before = self._bench.draft, self._bench.deck_before
        key = draft.deck, draft.theme
        checked = self._checks.want({key: partial(_check, draft)}).get(key)
        decks = [draft.deck, *([before] if before else [])]
        return checked, self._simulations.want({deck: partial(figures.measure, deck) for deck in decks})

    def _fairness(self, measured: dict[Hashable, Any]) -> Json:
        def figures_of(deck: Deck | None) -> Any:
            return None if isinstance(result := measured.get(deck), Failed) else result

        deck, before = self._bench.draft.deck, self._bench.deck_before
        return _progress(measured.get(deck)) | {
            "rows": figures.describe_figures(figures_of(deck), figures_of(before), self._bench.draft.balance.targets),
            "before": before and ("As saved" if self._bench.unsaved else "Before"),
            "games": figures.games_for(deck),
            "bot": figures.BOT,
        }


def _check(deck_file: DeckFile) -> tuple[Finding, ...]:
    return tuple(check_deck_file(deck_file).findings)


def _progress(result: object) -> Json:
    return {"pending": result is None, "failed": sentence(result.message) if isinstance(result, Failed) else None}


def _edited(entry: Entry, fields: Fields) -> Entry | None:
    def port(key: str) -> Port:
        return Port[fields.word(key, Port.__members__)]

    match kind := fields.word("kind", ["remove", "id", "count", "twin", "join", *_PORT_EDITS]):
        case "remove":
            return None
        case "id":
            if not (card_id := " ".join(fields.text("id").split())):
                raise InputError("A card needs a name.")
            return replace(entry, card=replace(entry.card, id=card_id))
        case "count":
            return replace(entry, count=fields.whole("count", 1, MOST_CARDS))
        case "twin":
            return replace(entry, twin=fields.flag("twin"))
        case "join":
            return replace(entry, card=card_edits.join(entry.card, port("port"), port("other")))
        case _:
            return replace(entry, card=_PORT_EDITS[kind](entry.card, port("port")))
