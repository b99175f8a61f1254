"""The one route to a file. Nothing is left half written, and nothing of the user's is overwritten or removed."""

from cardgen.files.disk import holds_only_records, open_file, overwrite, replace_file, require_writable, write_file
from cardgen.files.file_names import safe_names
from cardgen.files.folders import Output, Part, Written, require_room, write_parts
from cardgen.files.signature import MARK

__all__ = [
    "MARK",
    "Output",
    "Part",
    "Written",
    "holds_only_records",
    "open_file",
    "overwrite",
    "replace_file",
    "require_room",
    "require_writable",
    "safe_names",
    "write_file",
    "write_parts",
]
