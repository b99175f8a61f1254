"""The `expert` bot. docs/bots.md explains the method.

`outlook` reads the table, `shortlist` picks the moves worth a look, `network` values a position, and `bot` decides.
"""
