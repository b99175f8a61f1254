"""The `language:` of a deck, and its `rulebook:` block, which can name the user's own wording."""

from cardgen.deck.wording import ENGLISH, Wording, find_language, languages, parse_wording, standard_wording
from cardgen.errors import InputError
from cardgen.files.text import decode, read_bytes
from cardgen.yamlfile.reader import Value


def read_language(value: Value | None) -> str:
    """The code of a shipped language. English where the key is missing, empty or wrong."""
    if value is None or value.is_empty:
        return ENGLISH
    if not (code := find_language(value.node.text or "")):
        value.complain(f"language must be {language_choices()}")
    return code or ENGLISH


def language_choices() -> str:
    """The end of a message about an unknown language."""
    shipped = " or ".join(f"{code} ({names[0]})" for code, names in languages().items())
    return f"{shipped}. For another language, translate the file that `cardgen init --wording` writes."


def read_rulebook(value: Value | None, language: str = ENGLISH) -> Wording:
    """The deck's wording. Its mistakes are reported together with those of the deck."""
    fields = value.mapping("text") if value else {}
    if not value or "text" not in fields or not (path := fields["text"].file()):
        return standard_wording(language)
    try:
        decoded = decode(read_bytes(path), path)
        wording = parse_wording(decoded.text, path, language)
    except InputError as error:
        for problem in error.problems:
            value.document.record(problem)
        return standard_wording(language)
    value.document.warnings += [*decoded.warnings(path), *wording.warnings]
    return wording
