"""The `rulebook:` block of a deck, which can name the user's own wording."""

from cardgen.deckfile.reader import Value, read_text
from cardgen.rulebook.wording import Wording, parse_wording, standard_wording


def read_rulebook(value: Value | None) -> Wording:
    fields = value.mapping("text") if value else {}
    path = fields["text"].file() if "text" in fields else None
    return parse_wording(read_text(path), path) if path else standard_wording()
