"""Mistakes in what the user gave us, each with its place, its cause and its cure."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    message: str  # the cause, then the cure
    path: Path | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class InputError(Exception):
    """A file or a call is wrong. `problems` holds every mistake that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(problem) if isinstance(problem, str) else problem for problem in problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
