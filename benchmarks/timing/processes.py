"""Running a fresh process, and what it cost."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
ADJUDICATOR = Path(sys.executable).with_name("adjudicator")


class Cost(NamedTuple):
    seconds: float  # of CPU, user and system
    output: str


def run(*command: object, **variables: str) -> Cost:
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        arguments = [str(each) for each in command]
        process = subprocess.Popen(arguments, stdout=output, env=os.environ | variables)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{' '.join(arguments[:4])} failed")
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, output.read(1_000_000))
