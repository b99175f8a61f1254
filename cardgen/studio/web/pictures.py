"""Addresses for pictures. The page can fetch only those that it has been told of, and each is drawn when it does."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardgen.drawing.picture import Picture
from cardgen.drawing.svg import to_svg
from cardgen.studio.web.endpoints import off_the_loop

_Recipe = tuple[Callable[..., Picture], tuple[object, ...]]
_DRAWING = threading.Lock()  # fonts are read as they are needed, through one open file
_HEADERS = {
    "Cache-Control": "private, max-age=86400, immutable",
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'",
}


class Pictures:
    """The same drawing of the same things keeps its address, so the browser fetches only what has changed."""

    def __init__(self, folder: str, capacity: int) -> None:
        self._folder, self._capacity = folder, capacity
        self._lock = threading.Lock()
        self._names: OrderedDict[_Recipe, str] = OrderedDict()  # the least recently used first
        self._recipes: dict[str, _Recipe] = {}
        self.route = Route(f"/{folder}/{{name}}.svg", self._serve)

    def address(self, draw: Callable[..., Picture], *arguments: object) -> str:
        """The arguments must be hashable."""
        recipe = draw, arguments
        with self._lock:
            name = self._names.setdefault(recipe, secrets.token_hex(8))
            self._names.move_to_end(recipe)
            self._recipes.setdefault(name, recipe)
            if len(self._names) > self._capacity:
                del self._recipes[self._names.popitem(last=False)[1]]
        return f"/{self._folder}/{name}.svg"

    async def _serve(self, request: Request) -> Response:
        recipe = self._recipes.get(request.path_params["name"])
        return await off_the_loop(partial(_draw, recipe)) if recipe else Response(status_code=404)


def _draw(recipe: _Recipe) -> Response:
    draw, arguments = recipe
    with _DRAWING:
        return Response(to_svg(draw(*arguments)), media_type="image/svg+xml", headers=_HEADERS)
