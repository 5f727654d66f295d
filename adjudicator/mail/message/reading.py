"""The three ways in: a whole message, a page of HTML, or a plain-text body."""

from msgspec.structs import replace

from adjudicator.base.errors import TooLargeError
from adjudicator.base.limits import MAX_MESSAGE_BYTES
from adjudicator.mail.message import mime, reports
from adjudicator.mail.message.headers import Headers
from adjudicator.mail.message.parts import Contents, contents_of, declared_charset, page_lines
from adjudicator.mail.message.result import Incoming, Kind
from adjudicator.mail.message.robots import kind_of
from adjudicator.mail.replies import phrases
from adjudicator.mail.replies.authors import Correspondents
from adjudicator.mail.replies.fresh import Context, Sorted, sort_lines
from adjudicator.mail.replies.lines import Line
from adjudicator.mail.replies.plain import plain_lines
from adjudicator.mail.replies.shapes import IsOrder
from adjudicator.mail.replies.signatures import signature_line
from adjudicator.mail.replies.wingdings import without_faces
from adjudicator.mail.replies.withheld import Reason, Withheld
from adjudicator.text.decoding import decode_file
from adjudicator.text.prose import may_be_order


def read_message(
    data: bytes, *, open_round: int | None = None, looks_like_order: IsOrder = may_be_order
) -> Incoming:
    """Reads an RFC 5322 message. Bytes with no header are read as a plain-text body.

    A form filled in inside the quote is taken only if it is for `open_round`, or if that is None.
    `looks_like_order` is the game's. No line that it accepts is taken for a firm's addition.
    """
    _check_size(len(data))
    if data[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in data[:4]:
        data = decode_file(data).encode()  # Saved again by an editor.
    message = mime.parse(data)
    if message is None:
        return read_text(
            decode_file(data), open_round=open_round, looks_like_order=looks_like_order
        )
    headers = message.headers
    if (kind := kind_of(message)) is not Kind.PERSON:
        return _with_headers(_from_robot(message, kind), headers)
    recipients = headers.addresses("to") + headers.addresses("cc")
    ends = Correspondents.of(headers.addresses("from"), headers.display_name("from"), recipients)
    context = Context(open_round, looks_like_order, ends)
    is_forward = bool(phrases.FORWARD_SUBJECT.match(headers.text("subject")))
    contents = contents_of(message, context)
    return _with_headers(_from_person(contents, context, is_forward=is_forward), headers)


def read_html(
    data: bytes, *, open_round: int | None = None, looks_like_order: IsOrder = may_be_order
) -> Incoming:
    """Reads the body of a message saved as a web page."""
    _check_size(len(data))
    context = Context(open_round, looks_like_order)
    lines = page_lines(decode_file(data, declared_charset(data)), context)
    return _from_person(Contents(lines), context)


def read_text(
    text: str, *, open_round: int | None = None, looks_like_order: IsOrder = may_be_order
) -> Incoming:
    """Reads a plain-text body."""
    _check_size(len(text))
    _check_size(len(text.encode(errors="replace")))
    context = Context(open_round, looks_like_order)
    return _from_person(Contents(plain_lines(text, context.budget)), context)


def _check_size(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise TooLargeError(f"the message is over the limit of {MAX_MESSAGE_BYTES >> 20} MiB")


def _from_person(contents: Contents, context: Context, *, is_forward: bool = False) -> Incoming:
    whole = context.weighed.get(tuple(contents.body)) or sort_lines(contents.body, context)
    # Forwarding an old message sends its attachments along with it.
    attachments_are_old = is_forward and any(whole.quoted) and not whole.answers_us
    for lines in contents.attachments:
        attachment = sort_lines(lines, context)
        _append(whole, _as_old(attachment) if attachments_are_old else attachment)
    for lines in contents.forwarded:
        _append(whole, sort_lines(lines, context))
    return Incoming(
        text="\n".join(without_faces(line.text, context.is_order) for line in whole.fresh),
        signature_line=signature_line(whole.fresh),
        added=frozenset(index for index, line in enumerate(whole.fresh) if line.added),
        quoted="\n".join(whole.quoted).strip(),
        withheld=tuple(whole.withheld),
        unread=tuple(contents.unread),
        is_sealed=contents.is_sealed,
    )


def _as_old(part: Sorted) -> Sorted:
    old = [
        Withheld(line.text, Reason.EARLIER_MESSAGE)
        for line in part.fresh
        if line.text and not line.added
    ]
    return Sorted(quoted=part.quoted, withheld=part.withheld + old)


def _append(whole: Sorted, part: Sorted) -> None:
    if whole.fresh and part.fresh:
        whole.fresh.append(Line(""))
    whole.fresh += part.fresh
    whole.quoted += part.quoted
    whole.withheld += part.withheld


def _from_robot(message: mime.Part, kind: Kind) -> Incoming:
    return Incoming(
        kind=kind,
        quoted="\n".join(reports.texts(message)).strip(),
        failed_recipients=reports.failed_recipients(message) if kind is Kind.BOUNCE else (),
        original_message_id=reports.original_message_id(message),
    )


def _with_headers(incoming: Incoming, headers: Headers) -> Incoming:
    return replace(
        incoming,
        headers=headers,
        sender=next(iter(headers.addresses("from")), ""),
        sender_name=headers.display_name("from"),
        subject=headers.text("subject"),
        message_id=headers.message_id("message-id"),
        in_reply_to=headers.message_id("in-reply-to"),
        references=headers.message_ids("references"),
    )
