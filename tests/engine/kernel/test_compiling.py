import subprocess
import sys

from engine.kernel import batch
from tests.decks import ROOT

NO_FOLDER_CAN_BE_WRITTEN = """
from numba.core import caching
def refuse(self): raise PermissionError
caching._CacheLocator.ensure_cache_path = refuse
"""


def is_compiled_in_a_new_process(before=""):
    script = f"{before}\nfrom engine.kernel import batch\nprint(batch.is_compiled())"
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip()


def test_the_next_process_finds_the_kernel_compiled():
    batch.warm_up()
    assert is_compiled_in_a_new_process() == "True"


def test_the_kernel_can_be_imported_where_nothing_can_be_written():
    assert is_compiled_in_a_new_process(NO_FOLDER_CAN_BE_WRITTEN) == "False"
