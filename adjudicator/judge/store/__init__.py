"""The judge's SQLite store: many games, every message and every letter."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from adjudicator.base.errors import InputError
from adjudicator.folders.files import aside, resolved
from adjudicator.judge.store import rows, schema
from adjudicator.judge.store.drafts import Connection, StaleError, Statement
from adjudicator.judge.store.tables import Games, Table

T = TypeVar("T")

FILE = "judge.sqlite"
RESTORE = "Restore it from a backup."

_ANEW = "To begin anew, use an empty home with a copy of judge.toml."
_TRACE = "setup.lock"  # in every home that has had a store, of any version
_WIPE = "wipe is due"
_PRIVATE = 0o600  # it holds secret orders
_PATIENCE = 120  # seconds to wait for another process's transaction
_DRAFTS = 5  # of one piece of work, before it takes the lock so as to get done at all


class Store:
    def __init__(self, path: Path) -> None:
        _make_if_new(path)
        self.connection = connection = Connection(path, _PATIENCE)
        self.games = Games(connection)
        self.moderators = Table(connection, "moderators", rows.Moderator)
        self.messages = Table(connection, "messages", rows.Message)
        self.blocks = Table(connection, "blocks", rows.Block)
        self.tokens = Table(connection, "tokens", rows.Token)
        self.links = Table(connection, "links", rows.Link)
        self.sheets = Table(connection, "sheets", rows.Sheet)
        self.rounds = Table(connection, "rounds", rows.Round)
        self.attendance = Table(connection, "attendance", rows.Attendance)
        self.letters = Table(connection, "letters", rows.Letter)
        self.audit = Table(connection, "audit", rows.Entry)
        try:
            connection.execute("PRAGMA synchronous = FULL")  # a commit outlasts a power cut
            connection.execute("PRAGMA fullfsync = ON")  # on macOS too
            connection.execute("PRAGMA secure_delete = ON")
            self._migrate(path)
            connection.execute("PRAGMA temp_store = MEMORY")  # or each savepoint makes a file
        except BaseException:
            connection.close()
            raise

    def close(self) -> None:
        self.connection.close()

    @property
    def version(self) -> int:
        return int(self.connection.execute("PRAGMA user_version").fetchone()[0])

    def _migrate(self, path: Path) -> None:
        latest = len(schema.MIGRATIONS)
        if not self.version:
            raise InputError(f"{FILE} is no judge's store. {RESTORE}")
        if self.version > latest:
            problem = f"has version {self.version}, and this judge reads up to {latest}: upgrade"
            raise InputError(f"{path}: the store {problem}")
        (mode,) = self.connection.execute("PRAGMA journal_mode").fetchone()
        if mode != "wal" or not path.with_name(_TRACE).exists():
            with exclusive(path.with_name(_TRACE), _PATIENCE):  # the switch cannot wait
                self.connection.execute("PRAGMA journal_mode = WAL")
        if self.version < latest:
            with self.transaction():
                schema.migrate(self.connection)

    def atomically(self, work: Callable[[], T]) -> T:
        """As one transaction, but nobody waits while it computes: see `drafts`.

        If what it read changes meanwhile it is called again, so it must change only the store.
        """
        for _ in range(0 if self.connection.is_at_work else _DRAFTS):
            with self.reading() as statements:
                done = work()
                self.games.save()
            with suppress(StaleError):
                with self.transaction():
                    self.connection.repeat(statements)
                return done
        with self.transaction():
            return work()

    @contextmanager
    def reading(self) -> Iterator[list[Statement]]:
        """One moment's store, for which nobody waits. Whatever is written meanwhile is dropped."""
        self.games.forget()
        try:
            with self.connection.drafting() as statements:
                yield statements
        finally:
            self.games.forget()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. After one that failed inside another, games must be fetched afresh."""
        execute, is_inner = self.connection.execute, self.connection.is_at_work
        if is_inner:
            self.games.save()
        else:
            self.games.forget()
        execute("SAVEPOINT inner" if is_inner else "BEGIN IMMEDIATE")
        try:
            yield
            self.games.save()
            execute("RELEASE inner" if is_inner else "COMMIT")
        except BaseException:
            self.games.forget()
            if self.connection.can_undo:
                for statement in (
                    ["ROLLBACK TO inner", "RELEASE inner"] if is_inner else ["ROLLBACK"]
                ):
                    execute(statement)
            raise

    def recall(self, key: str, kind: type[T]) -> T | None:
        row = self.connection.execute("SELECT value FROM state WHERE key = ?", [key]).fetchone()
        return None if row is None else msgspec.json.decode(row[0], type=kind)

    def remember(self, key: str, value: object) -> None:
        if value is None:
            self.connection.execute("DELETE FROM state WHERE key = ?", [key])
        else:
            text = msgspec.json.encode(value).decode()
            self.connection.execute("REPLACE INTO state VALUES (?, ?)", [key, text])

    def wipe_soon(self) -> None:
        """Free space can only be wiped between transactions. Noted here, it outlasts a crash."""
        self.remember(_WIPE, secrets.token_hex(8))  # so that a wipe under way does not count

    @property
    def is_wipe_due(self) -> bool:
        return self.recall(_WIPE, object) is not None

    def wipe_if_due(self) -> str | None:
        """Leaves nothing that was deleted in the file or its log. If it stays due, returns why."""
        execute = self.connection.execute
        for (asked,) in execute("SELECT value FROM state WHERE key = ?", [_WIPE]).fetchall():
            try:
                execute("PRAGMA temp_store = DEFAULT")  # its copy may not fit in memory
                try:
                    execute("VACUUM")
                finally:  # half a copy would keep the disk full
                    is_busy, *_ = execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if is_busy:
                    return "another program is reading the store"
                execute("DELETE FROM state WHERE key = ? AND value = ?", [_WIPE, asked])
            except sqlite3.OperationalError as error:
                return str(error)
        return None

    def back_up(self, target: Path) -> None:
        """A consistent copy, even while others write. Only a sound one takes the last's place."""
        if _has_games(target) and not self.games.names():
            raise InputError("it has games and the store has none, so it is not written over")
        with aside(target, _PRIVATE) as draft, closing(sqlite3.connect(draft)) as copy:
            try:
                self.connection.backup(copy)
            except sqlite3.OperationalError as error:  # the copy's disk, and not the store's
                raise InputError(f"not written: {error}") from error
            if damage := damage_in(copy):
                raise InputError(f"not written, as the store is damaged ({damage}). {RESTORE}")
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it


def was_made(path: Path) -> bool:
    """Even if it has been lost since."""
    return path.exists() or path.with_name(_TRACE).exists()


def _make_if_new(path: Path) -> None:
    """A store appears whole, so an empty file is a lost one, which SQLite would take for new."""
    if not was_made(path):
        with exclusive(path.with_name("new.lock"), _PATIENCE):  # a failure must leave no trace
            if not was_made(path):
                with aside(path, _PRIVATE) as draft, closing(sqlite3.connect(draft)) as new:
                    new.execute("BEGIN")
                    schema.migrate(new)
                    new.commit()
    if not path.exists():
        raise InputError(f"{FILE} is missing, though this home has had one. {RESTORE} {_ANEW}")
    if not path.stat().st_size:
        raise InputError(f"{FILE} is empty, so it is damaged. {RESTORE} {_ANEW}")


def damage_in(connection: sqlite3.Connection) -> str | None:
    """Reads every page, and compares each index with its table."""
    try:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def is_trouble(error: Exception) -> bool:
    """Whether the fault is the store's or the disk's, and not that of the work in hand."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


def is_store(path: Path) -> bool:
    """Or an empty file, which holds nothing to lose."""
    with path.open("rb") as file:
        return file.read(16) in (b"SQLite format 3\0", b"")


def _has_games(path: Path) -> bool:
    address = f"{resolved(path).as_uri()}?mode=ro"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as store:
        return bool(Games(store).names())
    return False


@contextmanager
def exclusive(path: Path, patience: float) -> Iterator[bool]:
    """A lock between processes, which dies with its holder. Yields whether it was got in time."""
    with closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            is_ours = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            is_ours = False
        yield is_ours
