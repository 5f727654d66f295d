"""A sheet's text, from a text file, a saved message or a web page."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from adjudicator.base.errors import InputError
from adjudicator.base.limits import MAX_MESSAGE_BYTES, MAX_SHEET_BYTES, TOO_LARGE
from adjudicator.core.notices import Notice
from adjudicator.core.ruleset import Ruleset
from adjudicator.folders.files import naming, read_bytes
from adjudicator.kit.sheets import lines_of
from adjudicator.text.decoding import decode_file

if TYPE_CHECKING:
    from adjudicator.mail.message import Incoming

MAX_TEXT_BYTES = 4 * MAX_SHEET_BYTES + 4  # the limit is on the text, which UTF-32 makes longer


class SheetFile(Struct, frozen=True):
    """`notices` are about what the file held besides the text."""

    text: str
    notices: tuple[Notice, ...] = ()


def read_sheet_file(path: Path, player: str, round_number: int, ruleset: Ruleset[Any]) -> SheetFile:
    ending = path.suffix.lower()
    with naming(path):
        if ending not in (".eml", ".html", ".htm"):
            return sheet_from(read_bytes(path, MAX_TEXT_BYTES, TOO_LARGE))
        from adjudicator.mail import message  # slow to import, and most folders hold no mail

        data = read_bytes(path, MAX_MESSAGE_BYTES, "the message is over the limit of 25 MiB")
        read = message.read_message if ending == ".eml" else message.read_html
        is_order = ruleset.features.looks_like_order
        return _fresh_sheet(read(data, open_round=round_number, looks_like_order=is_order), player)


def sheet_from(data: bytes) -> SheetFile:
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(TOO_LARGE)
    text = decode_file(data)
    lines_of(text)  # refused here, the error can name the file
    return SheetFile(text)


def _fresh_sheet(message: "Incoming", player: str) -> SheetFile:
    from adjudicator.mail.message.omissions import omissions

    if message.kind != "person":
        raise InputError(f"this is automatic mail ({message.kind}), not {player}'s sheet")
    if message.is_sealed and not message.written:
        raise InputError("the message is encrypted or packed; save the sheet as plain text")
    if message.unread and not message.text.strip():
        parts = ", ".join(map(str, message.unread))
        raise InputError(f"the message has no text, only {parts}; save the sheet as plain text")
    lines_of(message.text)
    return SheetFile(message.written, tuple(omissions(message, player)))
