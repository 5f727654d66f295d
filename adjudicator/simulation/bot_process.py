"""A computer player in a process of its own, which can be stopped whatever it is doing."""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

import msgspec

from adjudicator.simulation import bot_main
from adjudicator.simulation.bot_main import Reply
from adjudicator.simulation.forfeits import Forfeit

_TO_LOAD = 30.0  # seconds, which are not taken from any sheet's
_PATIENCE = 3  # how many times its limit a player may spend asleep, or waiting for a program
_TICK = 0.05
_SLACK = 0.25  # seconds for the request and the reply, and for the coarseness of the system's count
# It leads the player's process group, and ends all of it once our end of the pipe is closed. The
# system closes that however we die, and the player's own threads may never run again.
_WARDEN = "import os; os.read(0, 1); os.killpg(0, 9)"


class BotProcess:
    """Call `load` first. Once `is_alive` is false, only `close` is of use."""

    def __init__(self, ruleset: str, name: str, *, is_heard: bool) -> None:
        self.is_alive = True
        with ExitStack() as stack:
            group = None
            if sys.platform != "win32":
                warden = [sys.executable, "-I", "-S", "-c", _WARDEN]
                started = subprocess.Popen(warden, stdin=subprocess.PIPE, process_group=0)
                group = stack.enter_context(started).pid
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", bot_main.__name__, ruleset, name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if is_heard else subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"},
                process_group=group,
            )
            self._warden = stack.pop_all()

    def load(self, seconds: float) -> Forfeit | None:
        outcome = self.ask(b"", max(seconds, _TO_LOAD))
        self.is_alive = isinstance(outcome, str)
        return None if isinstance(outcome, str) else outcome

    def close(self) -> None:
        self._process.kill()
        self._warden.close()
        with suppress(OSError), self._process:  # closes its pipes, and waits for it
            pass

    def ask(self, request: bytes, seconds: float) -> str | Forfeit:
        lines: list[bytes] = []
        talk = Thread(target=self._talk, args=(request, lines), daemon=True)
        watch = _Stopwatch(self._process.pid, seconds)
        talk.start()
        while talk.is_alive() or not lines:
            talk.join(_TICK)
            if not lines and (forfeit := self._failure(watch, has_hung_up=not talk.is_alive())):
                self.is_alive = False
                return forfeit
        reply = msgspec.json.decode(lines[0], type=Reply)
        return Forfeit("time") if reply.seconds > seconds else reply.outcome

    def _failure(self, watch: "_Stopwatch", *, has_hung_up: bool) -> Forfeit | None:
        if has_hung_up:
            with suppress(subprocess.TimeoutExpired):
                return Forfeit("exit", str(self._process.wait(_TICK)))
        if not watch.has_run_out():
            return None
        code = self._process.poll()  # a child that it forked may hold the pipe open
        return Forfeit("time") if code is None else Forfeit("exit", str(code))

    def _talk(self, request: bytes, lines: list[bytes]) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError, ValueError):  # it has gone, or we have closed the pipes
            self._process.stdin.write(request)
            self._process.stdin.flush()
            if (line := self._process.stdout.readline()).endswith(b"\n"):
                lines.append(line)


class _Stopwatch:
    """Counts what a process computes and what it sleeps, and not its waiting for a core.

    Sleep is counted in ticks and not by a clock, which would run on while the machine is suspended.
    Where there is no /proc, every tick counts as sleep.
    """

    def __init__(self, pid: int, seconds: float) -> None:
        self._folder, self._seconds = Path(f"/proc/{pid}"), seconds
        self._began, self._slept = self._computed(), 0.0

    def has_run_out(self) -> bool:
        """To be asked once a tick."""
        self._slept += _TICK * self._is_asleep()
        spent = max(self._computed() - self._began, self._slept / _PATIENCE)
        return spent > self._seconds + _SLACK

    def _computed(self) -> float:
        fields = _status(self._folder)
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") if fields else 0.0

    def _is_asleep(self) -> bool:
        with suppress(OSError):
            return not any(_status(each)[:1] == [b"R"] for each in self._folder.glob("task/*"))
        return True


def _status(folder: Path) -> list[bytes]:
    """The fields of proc_pid_stat(5) from the third, which is the state."""
    try:
        return (folder / "stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return []
