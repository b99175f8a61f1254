"""Finds a Chromium, for the studio's tests and its screenshot."""

import shutil
from pathlib import Path

from playwright.sync_api import Browser, Playwright

_ARGUMENTS = ["--disable-gpu", "--disable-software-rasterizer"]  # a graphics card that is only imitated is slow


def launch_chromium(playwright: Playwright) -> Browser | None:
    """Playwright's own if it is installed, or else one on the PATH."""
    if Path(playwright.chromium.executable_path).exists():
        return playwright.chromium.launch(args=_ARGUMENTS)
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=found, args=_ARGUMENTS) if found else None
