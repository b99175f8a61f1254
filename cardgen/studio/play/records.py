"""What the Records tab asks for."""

import io
import threading
from itertools import islice

from starlette.responses import Response
from starlette.routing import Route

from cardgen.deck.cases import cases_to_yaml
from cardgen.deck.records import RecordLine, records_in
from cardgen.deck.theme import DEFAULT_THEME
from cardgen.errors import InputError
from cardgen.studio.cards import Artist
from cardgen.studio.design.workbench import Workbench
from cardgen.studio.play.replaying import Replay, fault_in_words
from cardgen.studio.play.scene import describe_moment
from cardgen.studio.web.endpoints import Json, action, download, upload
from cardgen.studio.web.fields import Fields
from cardgen.studio.web.pictures import Pictures
from engine import Record, record_to_json
from engine.rules.case import Case

LARGEST_FILE = 10_000_000  # bytes
MOST_GAMES = 5000
_TOO_MANY = "Copy the games that you want, one a line, into a smaller file, or use `cardgen replay`."


class RecordRoutes:
    def __init__(self, bench: Workbench, pictures: Pictures) -> None:
        self._bench, self._pictures = bench, pictures
        self._lock = threading.RLock()
        self._games: list[RecordLine] = []
        self._names: list[str] = []  # known only for a game that was played here
        self._replay: Replay | None = None
        self._number, self._step = 1, 0

    def routes(self) -> list[Route]:
        too_large = f"The file is over {LARGEST_FILE // 10**6} MB. {_TOO_MANY}"
        return [
            action("/api/records", lambda _: self._state()),
            upload("/api/records/open", self._open_file, LARGEST_FILE, too_large),
            action("/api/records/game", self._choose_game),
            action("/api/records/step", self._go_to_step),
            action("/api/records/case", self._case),
        ]

    def open_game(self, record: Record, names: list[str]) -> Json:
        return self._open([RecordLine(1, record_to_json(record))], names)

    def _open_file(self, content: bytes) -> Json:
        games = list(islice(records_in(io.BytesIO(content)), MOST_GAMES + 1))
        if len(games) > MOST_GAMES:
            raise InputError(f"The file has over {MOST_GAMES:,} lines. {_TOO_MANY}")
        if not any(game.record for game in games):
            cause = f"Line {games[0].line}: {games[0].error}" if games else "It is empty."
            raise InputError(f"The file holds no game record. {cause} Open one that was saved here or by `simulate`.")
        return self._open(games, [])

    def _open(self, games: list[RecordLine], names: list[str]) -> Json:
        with self._lock:
            self._games, self._names = games, names
            return self._show_game(1)

    def _choose_game(self, fields: Fields) -> Json:
        with self._lock:
            return self._show_game(fields.whole("game", 1, len(self._games)))

    def _show_game(self, number: int) -> Json:
        record = self._games[number - 1].record
        self._number, self._step, self._replay = number, 0, Replay(record) if record else None
        return self._state()

    def _go_to_step(self, fields: Fields) -> Json:
        with self._lock:
            self._step = fields.whole("step", 0, self._replay.last_step if self._replay else 0)
            return self._state()

    def _case(self, _: Fields) -> Response:
        with self._lock:
            step = self._replay.step(self._step) if self._replay else None
            return case_file(step.case if step else None)

    def _state(self) -> Json:
        with self._lock:
            state: Json = {"largest_file": LARGEST_FILE, "games": len(self._games), "number": self._number}
            if self._replay:
                return state | self._describe(self._replay)
            error = self._games[self._number - 1].error if self._games else None
            return state | {"fault": fault_in_words(error) if error else None}

    def _describe(self, replay: Replay) -> Json:
        if not (step := replay.step(self._step)):
            return {"fault": replay.fault}
        artist = Artist(self._pictures, self._bench.saved.theme if self._bench.saved else DEFAULT_THEME)
        names = self._names or [f"Player {seat + 1}" for seat in range(replay.record.players)]
        hand = [] if step.moment.closing else [artist.card(card) for card in step.moment.view.hand]
        return {
            "fault": replay.fault,
            "step": min(self._step, replay.last_step),
            "last_step": replay.last_step,
            "has_case": step.case is not None,
            "game": describe_moment(step.moment, names, artist) | {"hand": hand},
        }


def case_file(case: Case | None) -> Response:
    if not case:
        raise InputError("No card has been laid yet, so there is no position to save.")
    return download("case.yaml", cases_to_yaml([case]).encode())
