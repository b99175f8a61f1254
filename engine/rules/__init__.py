"""The rules of the game, written to be read. Ids such as R7 and D6 refer to docs/rules.md."""
