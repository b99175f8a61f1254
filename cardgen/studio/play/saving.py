"""Games on disk: the one in progress, which outlasts a restart, and those that the user has saved."""

import re
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

from cardgen.deck.records import read_records
from cardgen.errors import InputError
from cardgen.studio.keeping import Memory, keep
from cardgen.studio.play.seating import USUAL_BOT, Seating
from cardgen.studio.play.session import Player, Session
from engine import IllegalAction, Record, RecordError, record_from_json, record_to_json

RECORD_FILE = "game.jsonl"
_TOPIC = "game"
_SAVED = re.compile(rf"unfinished-\d+-{re.escape(RECORD_FILE)}")
_MOST_OFFERED = 5


def as_file(record: Record) -> bytes:
    """A records file of one game."""
    return f"{record_to_json(record)}\n".encode()


def remember_game(memory: Memory, session: Session) -> None:
    """Keep the game for the next run. Raises `InputError` if it can't be written."""
    game = {"record": record_to_json(session.record), "seed": session.seed, "closing": session.closing}
    memory.remember(_TOPIC, game | {"players": list(map(asdict, session.players))})


def recall_game(memory: Memory, seating: Seating) -> Session | None:
    """The game of the last run. A file must not be able to run code, so a bot that isn't on offer is replaced."""
    if not (kept := memory.recall(_TOPIC)):
        return None
    players = [Player(**player) for player in kept["players"]]
    missing = [player for player in players if player.kind not in seating.kinds]
    players = [replace(player, kind=USUAL_BOT) if player in missing else player for player in players]
    try:
        session = Session(record_from_json(kept["record"]), players, kept["seed"])
    except (RecordError, IllegalAction):  # kept by a later cardgen
        return None
    session.closing = kept["closing"]
    session.warnings = [
        f"The studio wasn’t started with `--bot {player.kind}`, so the {USUAL_BOT} bot plays for {player.name}."
        for player in missing
    ]
    return session


def save_game(out: Path, record: Record) -> Path:
    """Write a new file in the output folder."""
    return keep(out, "unfinished", RECORD_FILE, as_file(record))


def saved_games(out: Path) -> dict[str, str]:
    """The names of the newest files that `save_game` wrote, each with the time."""
    times = {
        path.name: path.stat().st_mtime for path in out.glob("*") if _SAVED.fullmatch(path.name) and path.is_file()
    }
    newest = sorted(times, key=lambda name: (times[name], len(name), name), reverse=True)[:_MOST_OFFERED]
    return {name: f"{datetime.fromtimestamp(times[name]):%d %b, %H:%M}".lstrip("0") for name in newest}


def load_game(path: Path) -> tuple[Record, int]:
    """A saved game, and the seat to move in it. Raises `InputError` for a file that has been spoiled since."""
    line = next(read_records(path), None)
    try:
        if not (line and line.record):
            raise (line and line.error) or RecordError("it is empty.")
        *_, game = line.record.steps()
    except RecordError as error:
        raise InputError(f"The game in {path.name} can't be played on: {error}") from None
    return line.record, game.to_move
