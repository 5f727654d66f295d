"""A person across their games: one address, one password and one absence."""

from adjudicator.judge.campaign import Campaign, Seat, address_key
from adjudicator.judge.home import Judge
from adjudicator.judge.passwords import is_among, name_of
from adjudicator.text.spelling import fold

Place = tuple[Campaign, Seat]


def elsewhere(judge: Judge, game: Campaign, seat: Seat) -> list[Place]:
    """The holder's seats in other games. At a family's address, names tell them apart."""
    address, places = seat.address or "", []
    for other in judge.store.games.played_from(address):
        there = other.seats_at(address) if other.name != game.name else []
        is_shared = len(there) > 1 or len(game.seats_at(address)) > 1
        places += [(other, s) for s in there if not is_shared or fold(s.name) == fold(seat.name)]
    return places


def meets_elsewhere(judge: Judge, game: Campaign, seat: Seat, address: str | None) -> bool:
    """Whether they play in another game together, whose secrets the seat's mail may hold."""
    others = elsewhere(judge, game, seat) if seat.address else []
    return any(other.phase != "finished" and other.is_seated(address) for other, _ in others)


def recognise(judge: Judge, game: Campaign, seat: Seat) -> None:
    """Gives a new seat the password and the absence that its holder has already."""
    known = sorted(elsewhere(judge, game, seat), key=lambda place: place[0].phase != "running")
    if known:
        seat.password = known[0][1].password
    # Whoever takes a seat in a round under way is here for it.
    since = max(judge.now(), game.deadline or 0)
    for start, end in (there.absence for _, there in known if there.absence):
        length = end - max(start, since)
        if 0 < length <= game.options.absence - seat.time_absent and not seat.absence:
            seat.absence = max(start, since + bool(game.deadline)), end
            seat.time_absent += length


def set_password(judge: Judge, game: Campaign, seat: Seat, password: str) -> None:
    for _, each in [(game, seat), *elsewhere(judge, game, seat)]:
        each.password = password


def seats_of(judge: Judge, sender: str) -> list[Place]:
    games = judge.store.games.played_from(sender)
    return [(game, seat) for game in games for seat in game.people if seat.may_write_from(sender)]


def moderator_lock(judge: Judge, address: str) -> str:
    """Empty for someone who has no moderator's password."""
    known = judge.store.moderators.first("address = ?", address_key(address))
    return known.password if known else ""


def locks_of(judge: Judge, address: str) -> list[str]:
    """Those of its seats, and its own as a moderator."""
    locks = {seat.password for _, seat in seats_of(judge, address)}
    return sorted(filter(None, {*locks, moderator_lock(judge, address)}))


def holding(judge: Judge, password: str) -> list[Place]:
    """The seats that it opens."""
    games = judge.store.games.with_password(password)
    return [(g, seat) for g in games for seat in g.people if is_among(seat.password, [password])]


def change_lock(judge: Judge, name: str, *, adding: str = "", without: str = "") -> bool:
    """Adds a hash, or takes one out. False if nobody has that lock any longer."""

    def changed(lock: str) -> str:
        return " ".join(each for each in [*lock.split(), adding] if each not in ("", without))

    store = judge.store
    with store.transaction():
        games = store.games.with_lock(name)
        seats = [seat for game in games for seat in game.people if name_of(seat.password) == name]
        for seat in seats:
            seat.password = changed(seat.password)
        moderators = store.moderators.where("substr(password, 1, ?) = ?", len(name), name)
        for moderator in moderators:
            store.moderators.update(moderator, password=changed(moderator.password))
    return bool(seats or moderators)
