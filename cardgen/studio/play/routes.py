"""What the Play tab asks for. Each request names the version of the game that the page was showing."""

import random
import secrets
import threading
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from starlette.responses import Response
from starlette.routing import Route

from cardgen.errors import InputError
from cardgen.studio.cards import Artist
from cardgen.studio.design.workbench import Workbench
from cardgen.studio.keeping import Memory, keep
from cardgen.studio.play.records import RecordRoutes, case_file
from cardgen.studio.play.rulings import describe_fits, describe_hint, describe_try
from cardgen.studio.play.scene import case_of, describe_facings, describe_moment
from cardgen.studio.play.seating import describe_options, new_session
from cardgen.studio.play.session import Session
from cardgen.studio.web.endpoints import Answer, Json, OutOfDate, action, download
from cardgen.studio.web.fields import Fields
from cardgen.studio.web.pictures import Pictures
from engine import Card, ChooseGoal, Discard, Facing, Goal, Keep, Phase, Placement, Play, Record, View, record_to_json
from engine.bots.registry import make_bot
from engine.phrases import counted

HINT_BOT = "search"
_RECORD_FILE = "game.jsonl"
_FURTHEST = 10**9  # squares; a browser counts exactly far beyond this


class PlayRoutes:
    """With a `seed`, the games of one run are dealt as in any other. Without, nobody can know the deal."""

    def __init__(
        self,
        bench: Workbench,
        pictures: Pictures,
        memory: Memory,
        *,
        own_bots: Sequence[str],
        seed: int | None,
    ) -> None:
        self._bench, self._pictures, self._memory, self._own_bots = bench, pictures, memory, own_bots
        self._records = RecordRoutes(bench, pictures)
        self._seeds = count(secrets.randbits(128) if seed is None else seed)
        self._session: Session | None = None
        self._lock = threading.RLock()
        self._thinking = threading.Lock()  # held instead while a bot thinks, so that the page can still load or undo

    def routes(self) -> list[Route]:
        steps: dict[str, Callable[[Session, Fields], Answer | None]] = {
            "goal": lambda session, fields: session.choose(ChooseGoal(fields.word("goal", Goal))),
            "keep": lambda session, _: session.choose(Keep()),
            "discard": lambda session, fields: session.choose(_discard(session.own_view(), fields)),
            "lay": lambda session, fields: session.choose(_play(session, fields)),
            "reveal": lambda session, _: session.reveal(),
            "pick-up": lambda session, _: session.pick_up(),
            "undo": lambda session, _: session.undo(),
            "fits": lambda session, fields: describe_fits(session.own_view(), _card(session, fields)),
            "try": self._try,
            "case": _case,
            "record": lambda session, _: download(_RECORD_FILE, _as_file(_record(session))),
            "record-so-far": self._keep_record,
            "review": lambda session, _: self._records.open_game(_record(session), session.names),
        }
        return [
            action("/api/play", lambda _: self._state()),
            action("/api/play/new", self._new),
            action("/api/play/bot", self._move_bot),
            action("/api/play/hint", self._hint),
            *(action(f"/api/play/{name}", partial(self._step, step)) for name, step in steps.items()),
            *self._records.routes(),
        ]

    def _new(self, fields: Fields) -> Json:
        deck_file = self._bench.fresh_draft()
        session = new_session(deck_file.deck, fields, self._own_bots, next(self._seeds))
        with self._lock:
            self._session, self._artist = session, Artist(self._pictures, deck_file.theme)
            return self._state()

    def _step(self, step: Callable[[Session, Fields], Answer | None], fields: Fields) -> Answer:
        with self._lock:
            return step(self._current(fields), fields) or self._state()

    def _try(self, session: Session, fields: Fields) -> Json:
        return describe_try(session.own_view(), _play(session, fields), session.names, self._artist)

    def _keep_record(self, session: Session, _: Fields) -> Json:
        """It shows every hand and the pile, so it goes to the disk and not to the page."""
        return {"file": str(keep(self._memory.out, "unfinished", _RECORD_FILE, _as_file(Record.of(session.game))))}

    def _move_bot(self, fields: Fields) -> Json:
        with self._thinking:
            with self._lock:
                session = self._current(fields)
                session.require("bot")
                view = session.game.view()
            player = session.players[view.seat]
            assert player.bot
            try:
                chosen = player.bot.act(view)
                with self._lock:
                    self._current(fields).apply(chosen)
            except OutOfDate:
                raise
            except Exception as error:  # a user's own bot can go wrong in any way
                raise InputError(f"{player.name} couldn't move ({type(error).__name__}: {error}).") from None
            return self._state()

    def _hint(self, fields: Fields) -> Json:
        """The bot is given the asker's own view, so a hint gives nothing away."""
        with self._lock:
            session = self._current(fields)
            view, rng = session.own_view(), random.Random(len(session.game.events))
        with self._thinking:
            return describe_hint(view, make_bot(HINT_BOT, rng).act(view))

    def _current(self, fields: Fields) -> Session:
        if not self._session or self._session.version != fields.text("version"):
            raise OutOfDate
        return self._session

    def _state(self) -> Json:
        with self._lock:
            game = None
            if self._session:
                deck_changed = self._bench.draft.deck != self._session.game.deck
                game = _describe(self._session, self._artist) | {"deck_changed": deck_changed}
            return {"options": describe_options(self._own_bots), "game": game}


def _describe(session: Session, artist: Artist) -> Json:
    awaits, viewer = session.waits_for, session.viewer
    view = session.game.view()
    return describe_moment(session.moment, session.names, artist) | {
        "version": session.version,
        "awaits": awaits,
        "advice": _advice(session),
        "hand": [] if viewer is None else [artist.card(card) for card in session.game.view(viewer).hand],
        "goals": [artist.goal(goal) for goal in view.goals_on_offer()] if awaits in (Phase.GOAL, Phase.SWEEP) else [],
        "shows_hands": bool(session.people) and awaits != Phase.OVER,
        "discards": view.deck.rules.discards,
        "facings": describe_facings(),
        "can_undo": session.can_undo,
        "can_hint": session.viewer_acts,
        "has_case": session.last_case is not None,
    }


def _advice(session: Session) -> str:
    advice: dict[str, str] = {
        Phase.GOAL: "Look at your cards, then choose what you will collect.",
        Phase.DISCARD: f"Pick the {counted(session.game.deck.rules.discards, 'card')} that you want least.",
        Phase.PLAY: "Pick a card from your hand.",
        Phase.SWEEP: "If you take a new goal, the others choose again.",
        "reveal": f"Pass the screen to {session.names[session.game.to_move]}, and look away.",
        "pick-up": "The closed sets are marked on the table.",
    }
    return advice.get(session.waits_for, "")


def _card(session: Session, fields: Fields) -> Card:
    session.require(Phase.PLAY)
    hand = session.own_view().hand
    return hand[fields.whole("slot", 0, len(hand) - 1)]


def _play(session: Session, fields: Fields) -> Play:
    x, y = (fields.whole(axis, -_FURTHEST, _FURTHEST) for axis in "xy")
    return Play(_card(session, fields), Placement((x, y), fields.word("facing", Facing)))


def _discard(view: View, fields: Fields) -> Discard:
    return Discard(tuple(view.hand[slot] for slot in sorted(set(fields.wholes("slots", 0, len(view.hand) - 1)))))


def _case(session: Session, fields: Fields) -> Response:
    """Of the card that is being tried, or else of the last one laid."""
    return case_file(case_of(session.own_view(), _play(session, fields)) if "slot" in fields else session.last_case)


def _record(session: Session) -> Record:
    if not session.game.over:
        raise InputError("A record shows every hand and the pile, so it can be had only when the game is over.")
    return Record.of(session.game)


def _as_file(record: Record) -> bytes:
    return f"{record_to_json(record)}\n".encode()
