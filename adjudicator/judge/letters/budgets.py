"""Caps on answers, which end any loop with a robot that does not admit to being one.

A cap withholds only the answer: the message is still stored and acted on, and reports have none.
Each kind of answer has its own budget, so that a forger cannot use up a player's receipts.
"""

from typing import Literal

from adjudicator.judge.desk import Judge, log
from adjudicator.judge.durations import DAY, HOUR
from adjudicator.judge.game import address_key

Budget = Literal["orders", "commands", "idle", "doubtful", "newcomer", "stranger"]

# The period, and the most answers in it to one address and to all addresses together.
CAPS: dict[Budget, tuple[int, int, int | None]] = {
    "orders": (HOUR, 100, None),
    "commands": (HOUR, 60, 1000),
    "idle": (DAY, 6, 300),
    "doubtful": (DAY, 12, 500),
    "newcomer": (DAY, 10, 200),
    "stranger": (DAY, 3, 40),
}


def allows(judge: Judge, budget: Budget, address: str) -> bool:
    period, each, overall = CAPS[budget]
    since, letters = judge.now() - period, judge.store.letters
    recent = "budget = ? AND written > ?"
    is_spent = (
        len(letters.ids(f"recipient = ? AND {recent}", address_key(address), budget, since)) >= each
    )
    if overall and not is_spent:
        is_spent = len(letters.ids(recent, budget, since)) >= overall
    if is_spent:
        log.warning("no answer to %a: the cap on %s answers is reached", address, budget)
    return not is_spent
