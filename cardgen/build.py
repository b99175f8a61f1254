"""The main job: check a deck, make its parts and write them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardgen.deck import DeckFile
from cardgen.errors import InputError, Problem
from cardgen.files import Part, Written, write_parts
from cardgen.reports.check import Checked, check_deck_file
from engine import SetupError
from engine.simulate.pool import Pool

PARTS = ("cards", "sheets", "rulebook", "report")
REPORT_DEPTHS = ("quick", "full")
_NEED_A_WORKING_DECK = ("rulebook", "report")


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    only: Collection[str] = PARTS
    force: bool = False  # go on although the deck has errors
    since: DeckFile | None = None  # also reprint what differs from this deck
    card_ids: Sequence[str] = ()  # also reprint these
    report: str = "quick"


@dataclass(frozen=True)
class Built:
    checked: Checked
    files: Written | None = None  # None when errors stopped the build
    notes: tuple[str, ...] = ()  # what to print and how
    warnings: tuple[Problem | str, ...] = ()  # besides the findings


def build(deck_file: DeckFile, folder: Path, options: BuildOptions, pool: Pool) -> Built:
    checked = check_deck_file(deck_file, quick=True)
    if checked.errors and not options.force:
        return Built(checked)
    parts = []
    for name in (name for name in PARTS if name in options.only):
        try:
            parts.append(_make_part(name, deck_file, options, pool))
        except (InputError, SetupError) as error:
            if not checked.errors or name not in _NEED_A_WORKING_DECK:
                raise
            # An empty part also removes the files that were made for an earlier deck.
            parts.append(Part(name, (), notes=[f"The {name} is left out: {error}"]))
    files = write_parts(folder, parts, inputs=[*deck_file.sources, *(options.since.sources if options.since else ())])
    notes = [note for part in parts for note in part.notes]
    if any(part.name == "report" and part.outputs for part in parts):
        from cardgen.reports.simulate.outputs import written_verdict

        notes.append(written_verdict(folder))
    warnings = dict.fromkeys(warning for part in parts for warning in part.warnings)
    return Built(checked, files, tuple(notes), (*warnings, *files.warnings))


def _make_part(name: str, deck_file: DeckFile, options: BuildOptions, pool: Pool) -> Part:
    """Each part's libraries are slow to import, so only those that are asked for are."""
    if name == "cards":
        from cardgen.art.outputs import cards_part

        return cards_part(deck_file)
    if name == "sheets":
        from cardgen.printing.outputs import sheets_part

        return sheets_part(deck_file, since=options.since, card_ids=options.card_ids)
    if name == "rulebook":
        from cardgen.rulebook.outputs import rulebook_part

        return rulebook_part(deck_file)
    from cardgen.reports.simulate.outputs import report_part

    return report_part(deck_file, options.report, pool)
