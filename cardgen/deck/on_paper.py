"""What the user has printed, kept beside the deck as DECK.printed.json. docs/commands.md describes the file."""

import base64
import json
import os
from collections.abc import Collection, Mapping
from dataclasses import astuple, dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from cardgen.deck.loader import PRINTED_SUFFIX, DeckFile, load_deck
from cardgen.deck.print_settings import PRINT_OPTIONS, PrintSettings
from cardgen.deck.theme import Finish, Palette, Theme
from cardgen.drawing.bitmaps import Bitmap
from cardgen.drawing.fonts import BOLD, REGULAR, Font
from cardgen.errors import InputError, Problem
from cardgen.files import write_file
from cardgen.files.fingerprint import digest
from cardgen.files.folders import memo_of
from cardgen.files.signature import BLANK_SEAL, SEAL, sealed
from cardgen.files.text import read_text
from engine import Card, Deck, HouseRules

FORMAT = 1
_MOST_BYTES = 300_000_000  # it holds the theme's pictures and fonts
_CARD_SIZE = ("card", "sleeve")  # the options that decide it
_PARTS_OF_A_THEME: dict[str, Any] = {kind.__name__: kind for kind in (Theme, Palette, Font, Bitmap)}
_BUNDLED_FONTS = {font.key: font for font in (REGULAR, BOLD)}


@dataclass(frozen=True)
class Edition:
    """A deck as it goes on paper, and what its file said at the time.

    The second tells a choice that the user has changed since from a flag that they have merely left out.
    """

    deck_file: DeckFile  # with any flags applied
    own_options: Mapping[str, str]
    own_look: str
    flags: Collection[str] = ()  # the names of those that were given

    @classmethod
    def of(cls, own: DeckFile, flagged: DeckFile | None = None, flags: Collection[str] = ()) -> "Edition":
        """A deck file as it is, or as these flags have changed it."""
        return cls(flagged or own, _options(own), _look(own), flags)

    def matching(self, printed: "Edition") -> "Edition":
        """These cards in the look and size of the printed ones. Other options are theirs too, unless chosen anew."""
        box, now = printed.deck_file, self.deck_file
        options = _options(box)
        for key, text in _options(now).items():
            is_chosen = key in self.flags or self.own_options[key] != printed.own_options.get(
                key, self.own_options[key]
            )
            if is_chosen and key not in _CARD_SIZE:
                options[key] = text
        back_name = box.back_name if box.printing.layout.has_backs else now.back_name
        deck_file = replace(now, theme=box.theme.with_marks(now.marks), back_name=back_name)
        return replace(self, deck_file=_with_options(deck_file, options))

    def has_new_look(self, printed: "Edition") -> bool:
        """Whether the user has chosen a look, back or size that the printed cards don't have."""
        is_chosen = self.own_look != printed.own_look or not {"theme", *_CARD_SIZE}.isdisjoint(self.flags)
        return is_chosen and _look(self.deck_file) != _look(self.matching(printed).deck_file)

    def describe(self) -> dict[str, Any]:
        """As plain values, for the file."""
        deck, marks = self.deck_file.deck, self.deck_file.marks
        return {
            "format": FORMAT,
            "name": deck.name,
            "back_name": self.deck_file.back_name,
            "rules": deck.rules.describe(),
            "options": _options(self.deck_file),
            "cards": [
                {"id": card.id, **card.describe(), "count": count, "mark": marks.get(card.id)}
                for card, count in deck.counts.items()
            ],
            "own_options": dict(self.own_options),
            "own_look": self.own_look,
            "theme": _plain(self.deck_file.theme),
        }


def printed_path(deck_path: Path) -> Path:
    """Where it is kept for this deck, such as deck.printed.json. A note that stands for a deck is its own."""
    return deck_path if is_note(deck_path) else deck_path.with_name(deck_path.stem + PRINTED_SUFFIX)


def note_printed(deck_file: DeckFile, *, whole: bool | None = None) -> Edition:
    """Note that the deck is on paper as it is now. Gives what was noted.

    `whole` says whether all its cards were printed anew, or only a reprint that matches the earlier ones. By default
    it was a reprint, unless the look has been changed.
    """
    return _keep(deck_file, _choices(Edition.of(deck_file), last_printed(deck_file)), whole)


def build_memo(edition: Edition, printed: Edition | None, folder: Path) -> dict[str, Any]:
    """What a build's sheets leave in the manifest of their folder, for `note_last_build`."""
    return {"deck": place_from(folder, edition.deck_file), **_choices(edition, printed)}


def note_last_build(deck_file: DeckFile, folder: Path, *, whole: bool | None = None) -> Edition:
    """As `note_printed`, for the sheets in this folder: with their flags, and whatever the deck has become since."""
    if not isinstance(memo := memo_of(folder, "sheets"), dict) or not memo.keys() >= {"deck", "whole"}:
        raise InputError(Problem("this folder has no sheets that cardgen knows. Run `cardgen build` first.", folder))
    if memo["deck"] != place_from(folder, deck_file):
        cure = "Name that deck, give --out the right folder, or run `cardgen build` first."
        raise InputError(Problem(f"the sheets here were made from another deck than {deck_file.path}. {cure}", folder))
    return _keep(deck_file, memo, whole)


def place_from(folder: Path, deck_file: DeckFile) -> str | None:
    """The way from an output folder to the deck, which stays the same when the two are moved together."""
    try:
        return (
            Path(os.path.relpath(deck_file.path.resolve(), folder.resolve())).as_posix() if deck_file.on_disk else None
        )
    except ValueError:  # on another drive
        return str(deck_file.path.resolve())


def last_printed(deck_file: DeckFile) -> Edition | None:
    """What is on paper of this deck, if that was noted. Raises `InputError` if the note can't be read."""
    path = printed_path(deck_file.path)
    return _read(path, deck_file) if deck_file.on_disk and path.exists() else None


def load_since(path: Path, deck_file: DeckFile) -> DeckFile:
    """The OLD of `--since`: another deck file, or a DECK.printed.json of this deck or its base."""
    return _read(path, deck_file).deck_file if is_note(path) else load_deck(path)


def is_note(path: Path) -> bool:
    """Whether this is the name of a note of what was printed, and not of a deck."""
    return path.name.endswith(PRINTED_SUFFIX)


def _choices(edition: Edition, printed: Edition | None) -> dict[str, Any]:
    whole, matching = edition.describe(), edition.matching(printed).describe() if printed else None
    is_new = bool(printed and edition.has_new_look(printed))
    return {"whole": whole, "reprint": None if matching == whole else matching, "new_look": is_new}


def _keep(deck_file: DeckFile, choices: Mapping[str, Any], whole: bool | None) -> Edition:
    whole = choices.get("new_look") if whole is None else whole
    described = (not whole and choices.get("reprint")) or choices["whole"]
    about = f"What is printed of this deck. To have cardgen forget it, delete this file. {BLANK_SEAL}"
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in {"about": about, **described}.items())
    path = printed_path(deck_file.path)
    write_file(path, sealed("{\n" + ",\n".join(lines) + "\n}\n").encode(), inputs=deck_file.sources)
    return _read(path, deck_file)


def _read(path: Path, deck_file: DeckFile) -> Edition:
    text = read_text(path, _MOST_BYTES)
    try:
        kept = json.loads(text)
        if kept["format"] > FORMAT:
            raise InputError(Problem("a later version of cardgen wrote this file. Update cardgen.", path))
        if not SEAL.search(text) or sealed(text) != text:
            raise ValueError
        cards: list[Card] = []
        for card in kept["cards"]:
            design = Card.parse(card["id"], light=card["light"], dark=card["dark"], floors=card["floors"])
            cards += [design] * card["count"]
        marks = {card["id"]: card["mark"] for card in kept["cards"] if card["mark"]}
        theme = _restored(kept["theme"])
        box = replace(
            deck_file,
            path=path,
            on_disk=True,
            deck=Deck(cards, HouseRules.parse(kept["rules"]), kept["name"]),
            marks=marks,
            back_name=kept["back_name"],
            theme=replace(theme, finish=Finish(theme.finish)).with_marks(marks),
        )
        return Edition(_with_options(box, kept["options"]), kept["own_options"], kept["own_look"])
    except (ValueError, LookupError, TypeError, RecursionError):
        cure = "Restore it, or delete it and run `cardgen printed` again."
        raise InputError(Problem(f"this note of what was printed is damaged, or was edited. {cure}", path)) from None


def _options(deck_file: DeckFile) -> dict[str, str]:
    return {key: row.typed(deck_file.printing) for key, row in PRINT_OPTIONS.items()} | {"language": deck_file.language}


def _with_options(deck_file: DeckFile, options: Mapping[str, str]) -> DeckFile:
    printing = PrintSettings().changed(**{key: options.get(key) or None for key in PRINT_OPTIONS})
    return replace(deck_file.in_language(options["language"]), printing=printing)


def _look(deck_file: DeckFile) -> str:
    """Only what the user chooses, so that it stays the same when a later cardgen knows more about a theme."""
    theme = deck_file.theme
    images = theme.back_image, theme.light_floor_image, theme.dark_floor_image
    look = [theme.name, astuple(theme.palette), theme.pipe_width, theme.font.key, theme.bold_font.key, theme.show_ids]
    look += [[image and image.digest for image in images], deck_file.back_name, round(deck_file.printing.card_width, 1)]
    return digest(json.dumps(look).encode())


def _plain(value: Any) -> Any:
    """A theme for JSON, with the user's pictures and fonts in it, since their files may change."""
    if isinstance(value, Font) and value.key in _BUNDLED_FONTS:
        return {"type": "bundled font", "key": value.key}
    if isinstance(value, bytes):
        return {"type": "bytes", "base64": base64.b64encode(value).decode()}
    if is_dataclass(value):
        names = (field.name for field in fields(value) if field.name not in ("marks", "notes"))
        return {"type": type(value).__name__} | {name: _plain(getattr(value, name)) for name in names}
    return value


def _restored(plain: Any) -> Any:
    match plain:
        case {"type": "bundled font", "key": key}:
            return _BUNDLED_FONTS[key]
        case {"type": "bytes", "base64": text}:
            return base64.b64decode(text)
        case {"type": kind, **values}:
            return _PARTS_OF_A_THEME[kind](**{str(name): _restored(value) for name, value in values.items()})
        case list():
            return tuple(plain)
    return plain
