"""The commands. Each module parses its flags, calls one function and says what came of it."""
