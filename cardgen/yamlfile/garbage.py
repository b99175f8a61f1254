"""A pause for Python's cycle collector."""

from cardgen.yamlfile.nodes import collector_paused

__all__ = ["collector_paused"]
