"""What reading a message gives."""

from enum import StrEnum

import msgspec

from adjudicator.mail.message.headers import Headers
from adjudicator.mail.replies.withheld import Withheld


class Kind(StrEnum):
    """Who wrote a message. Only a person's is read for orders or answered."""

    PERSON = "person"
    AUTO_REPLY = "auto-reply"
    BOUNCE = "bounce"
    DSN_SUCCESS = "dsn-success"  # Any delivery report without a failure, so a delay too.
    READ_RECEIPT = "read-receipt"


class Incoming(msgspec.Struct, frozen=True, kw_only=True):
    """A message, read. A header that is missing or malformed gives an empty value."""

    kind: Kind = Kind.PERSON
    text: str = ""  # The fresh text, signature included. Empty for a robot.
    signature_line: int | None = None  # An index into text.splitlines().
    added: frozenset[int] = (
        frozenset()
    )  # Those of its lines that a firm added, such as disclaimers.
    quoted: str = ""  # Without quote marks. All the text of a robot's message is here.
    withheld: tuple[Withheld, ...] = ()
    unread: tuple[str, ...] = ()  # Each part's file name, or else its media type.
    is_sealed: bool = False  # Its text is encrypted, or packed inside its signature.

    headers: Headers = Headers()
    sender: str = ""  # The bare address in From, in the case it was written in.
    sender_name: str = ""
    subject: str = ""
    message_id: str = ""  # Message-IDs keep their angle brackets.
    in_reply_to: str = ""
    references: tuple[str, ...] = ()

    failed_recipients: tuple[str, ...] = ()
    original_message_id: str = ""  # Of the message that a robot is writing about.

    @property
    def written(self) -> str:
        """The text, with blank lines for those that were added."""
        lines = enumerate(self.text.splitlines())
        return "\n".join("" if index in self.added else line for index, line in lines).rstrip()
