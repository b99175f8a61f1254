"""The deck and its findings, as the Design tab shows them."""

from collections import defaultdict
from collections.abc import Sequence

from cardgen.art.floors import wedge_outline
from cardgen.deck import DeckFile, Entry
from cardgen.errors import Problem
from cardgen.studio.cards import Artist, card_in_words
from cardgen.studio.web.endpoints import Json, sentence
from engine import Placement, Port
from engine.check.findings import Finding


def describe_cards(draft: DeckFile, saved: DeckFile, findings: Sequence[Finding], artist: Artist) -> list[Json]:
    concerning: dict[str, set[int]] = defaultdict(set)
    for index, finding in enumerate(findings):
        for card_id in finding.cards:
            concerning[card_id].add(index)
    in_file = set(saved.entries)
    return [
        _describe_entry(entry, artist)
        | {
            "edited": entry not in in_file,
            "findings": sorted({index for card in entry.designs for index in concerning[card.id]}),
        }
        for entry in draft.entries
    ]


def describe_findings(draft: DeckFile, findings: Sequence[Finding]) -> list[Json]:
    """A twin is edited through the card that it comes with, so a finding leads there."""
    listed_as = {card.id: entry.card.id for entry in draft.entries for card in entry.designs}
    return [
        {
            "severity": finding.severity,
            "title": finding.code.replace("-", " "),
            "message": sentence(finding.message),
            "cards": list(dict.fromkeys(listed_as[card_id] for card_id in finding.cards)),
        }
        for finding in findings
    ]


def describe_problem(problem: Problem, draft_name: str) -> Json:
    file = problem.path.name if problem.path and problem.path.name != draft_name else ""
    line = f"line {problem.line}" if problem.line else ""
    return {"place": ", ".join(filter(None, (file, line))), "message": sentence(problem.message)}


def describe_ports() -> list[Json]:
    """Where each port and its wedge lie, as fractions of the card's width and height."""
    return [
        {
            "name": port.name,
            "x": (inside[0] + outside[0] + 1) / 4,
            "y": (inside[1] + outside[1] + 1) / 2,
            "outward": (outside[0] - inside[0], outside[1] - inside[1]),
            "outline": [(x / 2, y) for x, y in wedge_outline(port, 2)],
        }
        for port, (inside, outside) in zip(Port, Placement((0, 0)).edges, strict=True)
    ]


def _describe_entry(entry: Entry, artist: Artist) -> Json:
    card = entry.card
    return {
        "id": card.id,
        "count": entry.count,
        "twin": entry.twin,
        "line": entry.line,
        "description": card_in_words(card),
        "pictures": [artist.face(design) for design in entry.designs],
        "pipes": [
            {"name": str(pipe), "colour": pipe.colour, "ports": [p.name for p in pipe.ports]} for pipe in card.pipes
        ],
        "port_colours": card.pipe_colours,
        "floors": card.floors,
    }
