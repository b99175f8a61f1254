"""Every printed word: the shipped languages, a user's own wording file, and the mistakes that such a file can have.

A language is a folder of `languages/`. Its text files are read together as one wording, `language.txt` first, and
`NAME` lists what it is called, in English first.
"""

import gettext
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from cardgen.deck.markup import NumberedLine, Placeholder, Template, parse_templates
from cardgen.errors import InputError, Problem

LANGUAGES_FOLDER = Path(__file__).with_name("languages")
ENGLISH = "en"  # the default, whose sections and placeholders are those that any wording may have
COPY_NAME = "wording.txt"  # what `init --wording` calls the user's copy
MOST_CHARACTERS = 200_000
LONGEST_PARAGRAPH = 5_000
MOST_PLURAL_FORMS = 6

# Every section may use these. It may also use those of the English section of its name.
DECK_PLACEHOLDERS = ("deck", "cards", "used", "unused", "deal", "hand", "discards")
TEXT_PLACEHOLDERS = ("deck",)
COLOUR_PLACEHOLDER = "colour"
# Any other placeholder holds a number or a text. A number can choose a form.

_FRESH_COPY = "the standard wording, which `cardgen init FOLDER --wording` writes"
_PLURALS, _HYPHENATION = "plurals", "hyphenation"
_HEADER = re.compile(r"\[([^\[\]]*)\]")
_ENGLISH_PLURALS = "n != 1"
# As it stands in a .po file: "Plural-Forms: nplurals=2; plural=(n != 1);\n"
_GETTEXT_HEADER = re.compile(r"nplurals\s*=\s*(?P<count>\d{1,2})\s*;\s*plural\s*=(?P<formula>[^;]*)", re.IGNORECASE)


@dataclass(frozen=True)
class Section:
    """The text under one `[name]`."""

    line: int
    templates: tuple[Template, ...]
    plurals: str  # the formula of the file that it came from

    @property
    def placeholders(self) -> list[Placeholder]:
        """Its placeholders, in order."""
        return [placeholder for template in self.templates for placeholder in template.placeholders]


@dataclass(frozen=True)
class Wording:
    """Every section: the user's own, and those of a shipped language for the rest."""

    source: str  # the user's file if there is one, or else the language as one file
    language: str
    sections: Mapping[str, Section] = field(repr=False, compare=False)
    hyphenation: str | None = None  # the language whose rules divide words, as pyphen names it
    path: Path | None = field(default=None, repr=False, compare=False)  # of the user's file
    warnings: tuple[Problem, ...] = field(default=(), repr=False, compare=False)

    @property
    def spoken(self) -> str:
        """Its language for a screen reader, such as "en-GB", or "" where that isn't known."""
        return (self.hyphenation or "").replace("_", "-")

    def in_language(self, language: str) -> "Wording":
        """The same user's file, if any, on top of another language."""
        return parse_wording(self.source, self.path, language) if self.path else standard_wording(language)

    def phrases(self) -> Iterator[str]:
        """All of its own that it can print."""
        for section in self.sections.values():
            for segment in (segment for template in section.templates for segment in template.segments):
                yield from segment.content.forms if isinstance(segment.content, Placeholder) else [segment.content]


@cache
def languages() -> dict[str, tuple[str, ...]]:
    """The code of each shipped language, with its names: `{"da": ("Danish", "dansk"), ...}`."""
    files = sorted(LANGUAGES_FOLDER.glob("*/NAME"))
    return {file.parent.name: tuple(file.read_text(encoding="utf-8").splitlines()) for file in files}


def find_language(typed: str) -> str | None:
    """The code of a shipped language, however it is typed: `da`, `DA`, `da-DK`, `Danish` or `dansk`."""
    word = re.sub(r"[-_][a-z]{2}$", "", typed.strip().casefold())
    return next((code for code, names in languages().items() if word in (code, *map(str.casefold, names))), None)


@cache
def plural_rule(formula: str) -> Callable[[int], int]:
    """From a number to the index of its form. gettext accepts nothing but arithmetic on n."""
    return gettext.c2py(formula)


@cache
def standard_wording(language: str = ENGLISH) -> Wording:
    """A shipped language, by its code."""
    folder = LANGUAGES_FOLDER / language
    files = sorted(folder.glob("*.txt"), key=lambda file: (file.stem != "language", file.name))
    source = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    reading = _Reading(source, folder)
    english = {} if language == ENGLISH else standard_wording(ENGLISH).sections
    return Wording(source, language, {**english, **reading.sections}, reading.hyphenation or None)


def parse_wording(source: str, path: Path, language: str = ENGLISH) -> Wording:
    """A user's file, on top of a shipped language. Raises `InputError` with all of its mistakes."""
    if len(source) > MOST_CHARACTERS:
        message = f"the wording has {len(source):,} characters, and the limit is {MOST_CHARACTERS:,}. Shorten it."
        raise InputError(Problem(message, path))
    standard = standard_wording(language)
    reading = _Reading(unicodedata.normalize("NFC", source), path)
    reading.compare_with(standard_wording(ENGLISH).sections)
    if reading.problems:
        raise InputError(*sorted(reading.problems, key=lambda problem: problem.line or 0))
    # English is only the default, so a file on top of it may be in any language.
    assumed = None if language == ENGLISH else standard.hyphenation
    hyphenation = assumed if reading.hyphenation is None else reading.hyphenation or None
    sections = {**standard.sections, **reading.sections}
    return Wording(source, language, sections, hyphenation, path, tuple(reading.missing(standard)))


class _Reading:
    """One pass over a file, which gathers its problems."""

    def __init__(self, source: str, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        bodies = self._split(source)
        plurals, self.plural_forms = self._plurals(*bodies.pop(_PLURALS, (1, [])))
        self._hyphenation_line, chosen = bodies.pop(_HYPHENATION, (1, []))
        self.hyphenation = re.sub("(?i)^none$", "", _joined(chosen)) if _joined(chosen) else None  # "" for none
        self.sections = {name: Section(line, parse_templates(body), plurals) for name, (line, body) in bodies.items()}

    def compare_with(self, standard: Mapping[str, Section]) -> None:
        if self.hyphenation:
            self._check_hyphenation(self.hyphenation)
        elif not self.sections and not self.problems:
            self._complain(1, f"the wording has no sections. Start from {_FRESH_COPY}.")
        for name, section in self.sections.items():
            if name not in standard:
                cure = (
                    _suggestion(name, [*standard, _PLURALS, _HYPHENATION], "[{}]") or f"Compare it with {_FRESH_COPY}."
                )
                self._complain(section.line, f"there is no section [{name}]. {cure}")
                continue
            known = list(
                dict.fromkeys([*(placeholder.name for placeholder in standard[name].placeholders), *DECK_PLACEHOLDERS])
            )
            for placeholder in section.placeholders:
                self._check_placeholder(placeholder, name, known)
            for template in section.templates:
                self._check_template(template)

    def missing(self, standard: Wording) -> Iterator[Problem]:
        """One warning for all, at the section after which the first of them belongs."""
        names = list(standard.sections)
        if lacking := [name for name in names if name not in self.sections]:
            before = names.index(lacking[0]) - 1
            shown = ", ".join(f"[{name}]" for name in lacking[:5])
            more = f" and {len(lacking) - 5} more" if len(lacking) > 5 else ""
            yield Problem(
                f"the wording lacks {shown}{more}, so the standard {languages()[standard.language][0]} is printed "
                f"there. Copy what is missing from {_FRESH_COPY}.",
                self.path,
                self.sections[names[before]].line if before >= 0 else 1,
            )

    def _split(self, source: str) -> dict[str, tuple[int, list[NumberedLine]]]:
        bodies: dict[str, tuple[int, list[NumberedLine]]] = {}
        body: list[NumberedLine] | None = None
        for number, line in enumerate((line.strip() for line in re.split(r"\r\n|\r|\n", source)), 1):
            if header := _HEADER.fullmatch(line):
                name, body = " ".join(header[1].lower().split()), []
                if name in bodies:
                    self._complain(number, f"[{name}] is also on line {bodies[name][0]}. Remove one of the two.")
                bodies.setdefault(name, (number, body))
            elif line.startswith("#"):
                continue
            elif body is not None:
                body.append((number, line))
            elif line:
                self._complain(number, "this text is in no section. Put a [section] above it, or a # before it.")
                body = []
        return bodies

    def _plurals(self, line: int, body: list[NumberedLine]) -> tuple[str, int | None]:
        """The formula, and how many forms it chooses from."""
        pasted = _GETTEXT_HEADER.search(text := _joined(body).replace('" "', ""))
        formula = (pasted["formula"] if pasted else text).strip(" ;").removeprefix("plural=") or _ENGLISH_PLURALS
        try:
            forms = {plural_rule(formula)(number) for number in range(200)}
        except (ValueError, ArithmeticError, SyntaxError):
            forms = set()
        if forms and forms <= set(range(MOST_PLURAL_FORMS)):
            return formula, max(max(forms) + 1, int(pasted["count"]) if pasted else 0)
        self._complain(
            line,
            f"[{_PLURALS}] needs a formula that gives each number n a form from 0 to {MOST_PLURAL_FORMS - 1}, "
            f"such as: {_ENGLISH_PLURALS}",
        )
        return _ENGLISH_PLURALS, None

    def _check_hyphenation(self, name: str) -> None:
        import pyphen

        self.hyphenation = pyphen.language_fallback(name)
        if not self.hyphenation:
            known = ", ".join(sorted(code for code in pyphen.LANGUAGES if "_" not in code))
            self._complain(self._hyphenation_line, f'[{_HYPHENATION}] must be "none" or one of these: {known}.')

    def _check_template(self, template: Template) -> None:
        for line in dict.fromkeys(template.stray_braces):
            self._complain(line, "a brace has no partner. Close the {placeholder}, or write \\{ or \\} for a brace.")
        if template.length > LONGEST_PARAGRAPH:
            message = f"the paragraph is longer than {LONGEST_PARAGRAPH:,} characters. Divide it with a blank line."
            self._complain(template.line, message)

    def _check_placeholder(self, placeholder: Placeholder, section: str, known: list[str]) -> None:
        name, forms = placeholder.name, len(placeholder.forms)
        if name not in known:
            listed = ", ".join(f"{{{other}}}" for other in known)
            cure = _suggestion(name, known, "{{{}}}") or f"It can use {listed}."
            self._complain(placeholder.line, f"[{section}] has no placeholder {{{name}}}. {cure}")
        elif name in TEXT_PLACEHOLDERS:
            if forms:
                self._complain(placeholder.line, f"{{{name}}} is text, and has no forms. Write just {{{name}}}.")
        elif name == COLOUR_PLACEHOLDER:
            if forms != 2:
                self._complain(placeholder.line, "{colour} needs a word for each colour, as in {colour|light|dark}.")
        elif self.plural_forms and forms not in (0, self.plural_forms):
            self._complain(
                placeholder.line,
                f"[{_PLURALS}] asks for {self.plural_forms} forms, but {{{name}|…}} has {forms}. "
                'Give each form after a "|".',
            )

    def _complain(self, line: int, message: str) -> None:
        self.problems.append(Problem(message, self.path, line))


def _joined(body: list[NumberedLine]) -> str:
    return " ".join(text for _, text in body).strip()


def _suggestion(name: str, known: list[str], shape: str) -> str | None:
    close = get_close_matches(name[:60], known, n=1)
    return f"Did you mean {shape.format(close[0])}?" if close else None
