"""The `rulebook:` block of a deck, which can name the user's own wording."""

from cardgen.deck.wording import Wording, parse_wording, standard_wording
from cardgen.errors import InputError
from cardgen.files.text import decode, read_bytes
from cardgen.yamlfile.reader import Value


def read_rulebook(value: Value | None) -> Wording:
    """The mistakes of the wording are reported together with those of the deck."""
    fields = value.mapping("text") if value else {}
    if not value or "text" not in fields or not (path := fields["text"].file()):
        return standard_wording()
    try:
        decoded = decode(read_bytes(path), path)
        wording = parse_wording(decoded.text, path)
    except InputError as error:
        for problem in error.problems:
            value.document.record(problem)
        return standard_wording()
    value.document.warnings += [*decoded.warnings(path), *wording.warnings]
    return wording
