"""Another name for the reader of `print_settings`."""

from cardgen.deck.print_settings import PRINT_KEYS, read_print

__all__ = ["PRINT_KEYS", "read_print"]
