"""Mistakes in what the user gave us, each with its place, its cause and its cure."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    """One mistake or warning. As a string it is `file:line: message`."""

    message: str  # the cause, then the cure
    path: Path | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{place}: {self.message}" if place else self.message

    def describe(self) -> dict[str, object]:
        """As --json has it."""
        return {"file": self.path and str(self.path), "line": self.line, "message": self.message}


class InputError(Exception):
    """A file or a call is wrong. `problems` holds every mistake that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(problem) if isinstance(problem, str) else problem for problem in problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def problems_of(error: Exception) -> tuple[Problem, ...]:
    """Any error in the words that a user is shown."""
    if isinstance(error, InputError):
        return error.problems
    if isinstance(error, OSError):
        return (Problem(f"{error.strerror or error}.", error.filename),)
    return (Problem(str(error)),)
