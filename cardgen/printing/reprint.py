"""Which cards to print again after a design change, or after a loss."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cardgen.deck import DeckFile
from cardgen.deck.diff import copies_missing
from cardgen.drawing.colours import BLACK, WHITE
from cardgen.drawing.paths import rect
from cardgen.drawing.picture import Item, Picture, Shape
from cardgen.drawing.text import fit_text
from cardgen.errors import InputError
from cardgen.printing.printed import deck_name, front_picture
from cardgen.yamlfile.words import closest, quoted
from engine import Card, Deck

_SHOWN_WIDTH, _GAP, _COLUMNS = 56.0, 6.0, 3


@dataclass(frozen=True)
class Reprint:
    to_print: tuple[Card, ...]  # every copy
    to_take_out: tuple[Card, ...] = ()
    warnings: tuple[str, ...] = ()


def plan_reprint(deck_file: DeckFile, since: DeckFile | None, card_ids: Sequence[str]) -> Reprint:
    """What turns a box of `since` into one of `deck_file`, and one more copy of a card each time that it is named."""
    named = _named_cards(deck_file.deck, card_ids)
    if since is None:
        return Reprint(named)
    new, old = deck_file.deck, since.deck
    if abs(deck_file.printing.card_width - since.printing.card_width) > 0.1:
        warning = f"the cards have another size than in {since.path.name}, so all are printed again."
        return Reprint(new.cards + named, old.cards, (warning,))
    ids_printed = deck_file.theme.show_ids and since.theme.show_ids
    return Reprint(
        copies_missing(new, old, ids_printed=ids_printed) + named,
        copies_missing(old, new, ids_printed=ids_printed),
        tuple(_mismatches(deck_file, since)),
    )


def tally(cards: Iterable[Card]) -> str:
    return ", ".join(f"{count} × {card.id}" for card, count in Counter(cards).items())


def take_out_picture(since: DeckFile, cards: Iterable[Card]) -> Picture:
    """A printed card seldom shows its id, so here is what each looks like."""
    counts, (across, down) = Counter(cards), (_SHOWN_WIDTH + _GAP, _SHOWN_WIDTH / 2 + 2 * _GAP)
    items: list[Item] = []
    for at, (card, count) in enumerate(counts.items()):
        x, y = _GAP + at % _COLUMNS * across, _GAP + at // _COLUMNS * down
        face = front_picture(since, card, _SHOWN_WIDTH, 0)
        items += [face.at(x, y), Shape(rect(x, y, face.width, face.height), stroke=BLACK)]
        items += fit_text(f"{count} × {card.id}", x, y + face.height, face.width, _GAP, 3.5, since.theme.font)
    width, height = _GAP + min(len(counts), _COLUMNS) * across, _GAP + -(-len(counts) // _COLUMNS) * down
    paper = Shape(rect(0, 0, width, height), fill=WHITE)
    return Picture(width, height, (paper, *items), title="Cards to take out of the box")


def _mismatches(deck_file: DeckFile, since: DeckFile) -> Iterator[str]:
    cure = "If that matters, print all of cards.pdf."
    if deck_file.theme != since.theme:
        yield f"the theme differs from that of {since.path.name}, so reprinted cards won't look like the rest. {cure}"
    if deck_file.printing.layout.has_backs and deck_name(deck_file) != deck_name(since):
        yield f"the deck's name differs from that in {since.path.name}, so the backs may give new cards away. {cure}"


def _named_cards(deck: Deck, texts: Sequence[str]) -> tuple[Card, ...]:
    """Each text is one id, which may hold a comma, or a list of them."""
    ids = [part.strip() for text in texts for part in ([text] if text.strip() in deck else text.split(","))]
    ids = list(filter(None, ids))
    if texts and not ids:
        raise InputError("--cards names no card. Give the ids to print again, as in `--cards ID,ID`.")
    if unknown := [card_id for card_id in dict.fromkeys(ids) if card_id not in deck]:
        raise InputError(*(_no_such_card(deck, card_id) for card_id in unknown))
    return tuple(deck[card_id] for card_id in ids)


def _no_such_card(deck: Deck, card_id: str) -> str:
    close = closest(card_id, (card.id for card in deck.designs))
    cure = f"Did you mean {quoted(close)}?" if close else f"Use an id of the deck, such as {quoted(deck.cards[0].id)}."
    return f"--cards: the deck has no card {quoted(card_id)}. {cure}"
