"""The size limits on a sheet, which every game shares."""

from adjudicator.errors import TooLargeError

MAX_SHEET_BYTES = 256 * 1024
MAX_LINES = 5_000
MAX_LINE_LENGTH = 2_000
MAX_MESSAGE_BYTES = 25 * 1024 * 1024


def lines_of(sheet: str) -> list[str]:
    """A sheet's lines, whatever ends them. Refuses a sheet over the limits."""
    if len(sheet) > MAX_SHEET_BYTES or len(sheet.encode(errors="replace")) > MAX_SHEET_BYTES:
        raise TooLargeError(f"the sheet is over the limit of {MAX_SHEET_BYTES // 1024} KiB")
    lines = sheet.splitlines()
    if len(lines) > MAX_LINES:
        raise TooLargeError(f"the sheet has {len(lines):,} lines; the limit is {MAX_LINES:,}")
    if len(sheet) > MAX_LINE_LENGTH:
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE_LENGTH:
                raise TooLargeError(
                    f"line {number} has {len(line):,} characters; the limit is {MAX_LINE_LENGTH:,}"
                )
    return lines
