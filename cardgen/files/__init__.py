"""The one route to a file. Nothing is left half written, and nothing of the user's is overwritten or removed."""

from cardgen.files.disk import open_file, replace_file, require_writable, write_file
from cardgen.files.file_names import safe_names
from cardgen.files.folders import Output, Part, Written, write_parts
from cardgen.files.signature import MARK

__all__ = [
    "MARK",
    "Output",
    "Part",
    "Written",
    "open_file",
    "replace_file",
    "require_writable",
    "safe_names",
    "write_file",
    "write_parts",
]
