"""The report and the comparison as web pages, each one file that needs nothing else."""

from collections.abc import Callable
from itertools import count

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cardgen.art.face import card_face
from cardgen.deck import DeckFile
from cardgen.deck.theme import Theme
from cardgen.drawing.svg import to_svg
from cardgen.files import MARK
from cardgen.reports.simulate import formats, plots
from cardgen.reports.simulate.comparison import HOW_NOISE_IS_JUDGED, Comparison
from cardgen.reports.simulate.comparison_forms import how_changed, rule_lines
from cardgen.reports.simulate.report import NOT_PEOPLE, Report
from cardgen.reports.simulate.tables import spoken
from engine import Card
from engine.phrases import counted

MOST_PICTURES = 120  # in one gallery; more would make a page that no one reads and browsers labour over


def report_page(report: Report, theme: Theme) -> str:
    rows = sorted(report.cards.rows if report.cards else (), key=lambda row: not row.flags)
    return _render("report.html", report=report, card_rows=rows, picture=_painter(theme, "c"))


def comparison_page(comparison: Comparison, old: DeckFile, new: DeckFile) -> str:
    return _render(
        "compare.html",
        comparison=comparison,
        old=old,
        new=new,
        old_picture=_painter(old.theme, "o"),
        new_picture=_painter(new.theme, "n"),
        how_changed=how_changed,
        rule_lines=rule_lines(comparison),
        how_noise_is_judged=HOW_NOISE_IS_JUDGED,
    )


def _painter(theme: Theme, prefix: str) -> Callable[[Card], Markup]:
    """Two cards may look alike, so each picture gets ids of its own."""
    numbers = count()
    return lambda card: Markup(to_svg(card_face(card, theme), f"{prefix}{next(numbers)}"))


def _with_code(text: str) -> Markup:
    """Our sentences put commands between backticks."""
    pieces = text.split("`")
    if len(pieces) % 2 == 0:
        return Markup.escape(text)
    return Markup().join(Markup("<code>{}</code>").format(s) if n % 2 else s for n, s in enumerate(pieces))


def _render(template: str, **values: object) -> str:
    pages = Environment(
        loader=PackageLoader("cardgen.reports.simulate"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(with_code=_with_code, spoken=spoken)
    pages.globals.update(formats=formats, plots=plots, counted=counted)
    pages.globals.update(mark=MARK, not_people=NOT_PEOPLE, most_pictures=MOST_PICTURES)
    return pages.get_template(template).render(values)
