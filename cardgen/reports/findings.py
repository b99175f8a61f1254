"""Where in a deck's files the cards of a finding stand. A build that checks nothing anew needs this alone."""

from pathlib import Path
from typing import Any

from cardgen.deck import DeckFile
from engine.check.findings import Finding


def place_of(finding: Finding, deck_file: DeckFile) -> tuple[Path, int | None]:
    """The file and line of its first card. The deck's own cards come before included ones."""
    places = [
        (card_id in deck_file.included_ids, deck_file.file_of(card_id), line)
        for card_id in finding.cards
        if (line := deck_file.line_of(card_id))
    ]
    return min(places)[1:] if places else (deck_file.path, None)


def describe_finding(finding: Finding, deck_file: DeckFile) -> dict[str, Any]:
    """As --json has it."""
    path, line = place_of(finding, deck_file)
    return {
        "code": finding.code,
        "severity": finding.severity.value,
        "message": finding.message,
        "cards": list(finding.cards),
        "lines": [line for card_id in finding.cards if (line := deck_file.line_of(card_id))],
        "file": str(path) if deck_file.on_disk else None,
        "line": line,
    }
