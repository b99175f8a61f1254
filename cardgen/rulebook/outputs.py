"""The rulebook's part of a build: the booklet, and each of its figures as SVG and as a rule case."""

from dataclasses import replace
from functools import partial

from cardgen.art.lettering import lettering_warnings
from cardgen.deck import DeckFile
from cardgen.deck.cases import cases_to_yaml
from cardgen.deck.words import Words
from cardgen.drawing.picture import Picture
from cardgen.drawing.svg import to_svg
from cardgen.files import Output, Part
from cardgen.rulebook.booklet import booklet_pdf
from cardgen.rulebook.chapters import Chapters
from cardgen.rulebook.diagrams import example_diagrams, lesson_diagrams
from engine.lessons.search import find_figures
from engine.phrases import listed


def rulebook_part(deck_file: DeckFile) -> Part:
    """The outputs, with a note on printing them and any warnings."""
    deck, theme, settings = deck_file.deck, deck_file.theme, deck_file.printing
    words, figures = Words(deck_file.rulebook, deck), find_figures(deck)
    chapters = Chapters(words, theme, lesson_diagrams(figures, words, theme), example_diagrams(figures, words, theme))
    named = {f"{number:02}-{lesson}": diagram for number, (lesson, diagram) in enumerate(chapters.lessons.items(), 1)}
    named |= {diagram.figure.case.name: diagram for diagram in chapters.example}
    cases = [replace(diagram.figure.case, name=name) for name, diagram in named.items()]
    booklet_key = (deck, theme, deck_file.rulebook.source, settings.paper, settings.margin)
    outputs = [
        Output("rulebook.pdf", partial(booklet_pdf, chapters, settings), booklet_key),
        *(Output(f"diagrams/{name}.svg", partial(_svg, one.picture), one.picture.key) for name, one in named.items()),
        Output("diagrams/cases.yaml", lambda: cases_to_yaml(cases).encode()),
    ]
    note = f"rulebook.pdf: the rules on {settings.paper.name}, with {len(named)} figures. Print it on plain paper."
    lacking_letters = lettering_warnings(theme, [words.deck_name, *deck_file.rulebook.phrases()])
    return Part("rulebook", outputs, [note], [*_stand_in_warnings(chapters), *lacking_letters])


def _svg(picture: Picture) -> bytes:
    return to_svg(picture).encode()


def _stand_in_warnings(chapters: Chapters) -> list[str]:
    numbered = enumerate(chapters.lessons.values(), 1)
    lacking = [f"figure {number} ({one.figure.case.name})" for number, one in numbered if one.figure.stand_in]
    lacking += ["the worked example"] * chapters.example[0].figure.stand_in
    if not lacking:
        return []
    return [
        f"the deck's own cards could not show {listed(lacking, 'or')}, "
        "so the rulebook uses stand-in cards there, marked as examples."
    ]
