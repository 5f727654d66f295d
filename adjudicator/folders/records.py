"""The record/ folder of an exported campaign."""

from pathlib import Path

import msgspec

from adjudicator import record
from adjudicator.decoding import decode_file
from adjudicator.errors import InputError
from adjudicator.folders import file_names
from adjudicator.folders.files import naming, write_text
from adjudicator.record import RoundRecord


def record_path(folder: Path, number: int) -> Path:
    return folder / "record" / f"{file_names.round_name(number)}.json"


def read_record(folder: Path, number: int) -> RoundRecord | None:
    path = record_path(folder, number)
    if not path.exists():
        return None
    with naming(path):
        try:
            keys = msgspec.json.decode(decode_file(path.read_bytes()), type=dict)
            if isinstance(version := keys.get("format"), int) and version > record.FORMAT:
                raise InputError(f"format {version} is newer than this version reads: upgrade")
            return msgspec.convert(keys, RoundRecord)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"this is no record of a round: {error}") from None


def write_record(folder: Path, stored: RoundRecord) -> None:
    text = msgspec.json.format(msgspec.json.encode(stored)).decode()
    write_text(record_path(folder, stored.round), text + "\n")
