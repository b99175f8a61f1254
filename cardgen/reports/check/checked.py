"""The findings about a deck file, each with the lines of its cards."""

from dataclasses import dataclass
from typing import Any

from cardgen.art.contrast import contrast_findings
from cardgen.deck import DeckFile
from cardgen.errors import Problem
from engine.check.check import Analysis, check_deck
from engine.check.findings import Finding, Severity


@dataclass(frozen=True)
class Checked:
    deck_file: DeckFile
    analysis: Analysis
    findings: tuple[Finding, ...]  # errors first

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity is Severity.ERROR)

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity is Severity.WARNING)

    def passes(self, *, strict: bool) -> bool:
        return not (self.findings if strict else self.errors)

    def lines(self, finding: Finding) -> list[int]:
        """The line of each of the finding's cards, in their order."""
        return [line for card_id in finding.cards if (line := self.deck_file.line_of(card_id))]

    def problem(self, finding: Finding) -> Problem:
        line = min(self.lines(finding), default=None)
        return Problem(f"{finding.message} [{finding.code}]", self.deck_file.path, line)

    def describe(self, finding: Finding) -> dict[str, Any]:
        return {
            "code": finding.code,
            "severity": finding.severity.value,
            "message": finding.message,
            "cards": list(finding.cards),
            "lines": self.lines(finding),
        }


def check_deck_file(deck_file: DeckFile, quick: bool = False) -> Checked:
    """A quick check finds every error, and every warning but `unclosable-piece`."""
    analysis = check_deck(deck_file.deck, quick=quick)
    return Checked(deck_file, analysis, (*analysis.findings, *contrast_findings(deck_file.theme)))
