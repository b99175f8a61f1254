"""A game, turn by turn, as pictures with captions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from html import escape

from cardgen.art.table import case_picture
from cardgen.deck.theme import Theme
from cardgen.drawing.picture import Picture
from cardgen.drawing.svg import to_svg
from cardgen.files import MARK, Output, Part
from engine.phrases import listed
from engine.rules.actions import Acted, Phase, Play
from engine.rules.cards import Goal
from engine.rules.case import Case
from engine.rules.grid import Square
from engine.rules.record import RecordError
from engine.verify.script import Script

_PAGE = """<!doctype html>
<!-- {mark} -->
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ font: 16px/1.4 system-ui, sans-serif; margin: 0 auto; padding: 1rem; max-width: 60rem; color: #222 }}
figure {{ margin: 0; padding: 1rem 0; border-top: 1px solid #ccc; break-inside: avoid }}
img {{ display: block; max-width: 100%; max-height: 80vh; margin-top: .5rem }}
</style>
<h1>{title}</h1>
<p>{verdict}</p>
<p>A star marks the card just laid. A traced set is picked up before the next picture.</p>
{figures}
</html>
"""
_FIGURE = '<figure><figcaption>{caption}</figcaption><img src="{file}" alt="The table" loading="lazy"></figure>'


@dataclass(frozen=True)
class Frame:
    turn: int
    case: Case
    scores: tuple[int, ...]  # before the turn
    goals_are_new: bool

    @property
    def caption(self) -> str:
        case, ruling = self.case, self.case.judge()
        goals = f" Goals by seat: {', '.join(case.goals)}." if self.goals_are_new else ""
        player = f"Turn {self.turn}.{goals} Seat {case.seat}"
        if not ruling.took:
            return f"{player} can't lay {case.play.card.id} at {case.play.placement}: {ruling.reason}."
        takers = [f" Seat {seat} takes {listed(ids)}." for seat, ids in enumerate(ruling.took) if ids]
        scores = " : ".join(str(score + len(ids)) for score, ids in zip(self.scores, ruling.took, strict=True))
        return f"{player} lays {case.play.card.id} at {case.play.placement}.{''.join(takers)} Score {scores}."

    def picture(self, theme: Theme, view: Iterable[Square] = ()) -> Picture:
        return case_picture(replace(self.case, name=self.caption), theme, view)


def frames_of(script: Script) -> Iterator[Frame]:
    """Each recorded play as the engine judges it, up to and including one that is wrong."""
    events, turn = script.record.events, 0
    last_goals: tuple[Goal, ...] = ()
    try:
        for game, event in zip(script.steps(), events, strict=False):
            if game.phase is Phase.PLAY and isinstance(event, Acted) and isinstance(event.action, Play):
                turn += 1
                case = Case.of(game.view(), event.action)
                yield Frame(turn, case, game.scores, case.goals != last_goals)
                last_goals = case.goals
    except RecordError:
        return


def frames_part(folder: str, frames: list[Frame], title: str, verdict: str, theme: Theme) -> Part:
    """An SVG for each turn, all with one view of the table, and a page that shows them in order."""
    view = sorted(
        {at for frame in frames for laid in (*frame.case.table, frame.case.play) for at in laid.placement.squares}
    )
    files = {f"turn-{frame.turn:03}.svg": frame for frame in frames}
    figures = "\n".join(_FIGURE.format(caption=escape(frame.caption), file=file) for file, frame in files.items())
    page = _PAGE.format(mark=MARK, title=escape(title), verdict=escape(verdict), figures=figures)
    outputs = [Output(f"{folder}/{file}", partial(_svg, frame, theme, view)) for file, frame in files.items()]
    return Part(folder, [*outputs, Output(f"{folder}/index.html", partial(page.encode, errors="replace"))])


def _svg(frame: Frame, theme: Theme, view: list[Square]) -> bytes:
    return to_svg(frame.picture(theme, view)).encode()
