"""Sending stored letters through the judge's SMTP account."""

import re
import smtplib
from base64 import b64encode
from contextlib import suppress
from typing import Self

from adjudicator.mail.transport import failures, network
from adjudicator.mail.transport.account import SmtpAccount
from adjudicator.mail.transport.credentials import Credentials, credentials_of
from adjudicator.mail.transport.failures import Cause, TransportError, one_line
from adjudicator.mail.transport.outcomes import (
    AccountPaused,
    Outcome,
    RecipientRefused,
    RetryLater,
    Sent,
    Step,
    account_failure,
    of_failure,
    of_refusal,
)
from adjudicator.text.addresses import AddressError, ascii_domain, wire_address

_LINE_END = re.compile(rb"\r\n|\r|\n")


class Session:
    """One pass over the outbox. It connects at the first letter, and again after a drop.

    Once it cannot connect, or the account is surely paused, every later letter gets the same
    outcome without a word to the server: providers lock an account that keeps failing to log in.
    """

    def __init__(self, account: SmtpAccount) -> None:
        self._account = account
        self._client: smtplib.SMTP | None = None
        self._halted: Outcome | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._client:
            with suppress(OSError):
                self._client.quit()
        self._drop()

    def send(self, sender: str, recipient: str, raw: bytes) -> Outcome:
        """Never raises for a fault of the network, the server, the account or an address.

        A connection lost just as the letter ends gives RetryLater though it may have gone, so a
        retry should keep its Message-ID.
        """
        try:
            outcome = self._halted or self._transact(sender, recipient, raw)
        except TransportError as error:
            outcome = self._halted = of_failure(error)
        except OSError as error:
            self._drop()
            outcome = RetryLater(str(network.failure(self._account, error)))
        if isinstance(outcome, AccountPaused) and outcome.is_certain:
            self._halted = outcome
        return outcome

    def _transact(self, sender: str, recipient: str, raw: bytes) -> Outcome:
        client = self._ready(sender)
        try:
            address = _on_the_wire(client, recipient)
        except AddressError as error:
            return RecipientRefused(str(error))
        raw = _LINE_END.sub(b"\r\n", raw)
        code, text = _mail_from(self._account, client, sender, address, raw)
        if code != 250:
            return of_refusal(self._account, Step.MAIL, code, text)
        code, text = client.docmd("RCPT", f"TO:<{address}>")
        if code not in (250, 251):
            return of_refusal(self._account, Step.RCPT, code, text)
        code, text = _data(client, raw)
        if code != 250:
            return of_refusal(self._account, Step.DATA, code, text)
        return Sent(f"{code} {one_line(text)}")

    def _ready(self, sender: str) -> smtplib.SMTP:
        # RSET clears what a refused letter left, and finds out whether the server has hung up.
        with suppress(OSError):
            if self._client and self._client.rset()[0] == 250:
                return self._client
        self._drop()
        self._client = _connect(self._account, sender)
        return self._client

    def _drop(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


def probe(account: SmtpAccount, sender: str) -> str:
    """Log in and offer a letter from `sender` to itself, but send none. Raises TransportError."""
    client = _connect(account, sender)
    try:
        step, (code, text) = Step.MAIL, _mail_from(account, client, sender, "", b"")
        if code == 250:
            step, (code, text) = Step.RCPT, client.docmd("RCPT", f"TO:<{wire_address(sender)}>")
        with suppress(OSError):
            client.quit()
    except OSError as error:
        raise network.failure(account, error) from None
    finally:
        client.close()
    if code not in (250, 251):
        outcome, reply = of_refusal(account, step, code, text), f"{code} {one_line(text)}"
        if isinstance(outcome, RetryLater):
            raise failures.busy(account, reply)
        cause = outcome.cause if isinstance(outcome, AccountPaused) else Cause.SENDER
        raise account_failure(account, cause, reply)
    return f"{account.server} (security: {account.security}) accepts mail from {sender}"


def _on_the_wire(client: smtplib.SMTP, address: str) -> str:
    address = wire_address(address)
    if not address.isascii() and not client.has_extn("smtputf8"):
        raise AddressError(f"{address} is not ASCII, and the server does not offer SMTPUTF8")
    return address


def _mail_from(
    account: SmtpAccount, client: smtplib.SMTP, sender: str, recipient: str, raw: bytes
) -> tuple[int, bytes]:
    try:
        sender = _on_the_wire(client, sender)
    except AddressError as error:
        raise account_failure(account, Cause.SENDER, str(error)) from None
    words = [f"FROM:<{sender}>"]
    if raw and client.has_extn("size"):
        words.append(f"SIZE={len(raw)}")
    if not raw.isascii() and client.has_extn("8bitmime"):
        words.append("BODY=8BITMIME")
    if not (sender.isascii() and recipient.isascii()):
        words.append("SMTPUTF8")
    client.command_encoding = "utf-8"
    return client.docmd("MAIL", " ".join(words))


def _data(client: smtplib.SMTP, raw: bytes) -> tuple[int, bytes]:
    try:
        return client.data(raw)  # which doubles each line's leading dot
    except smtplib.SMTPDataError as error:
        return error.smtp_code, one_line(error.smtp_error).encode()


def _connect(account: SmtpAccount, sender: str) -> smtplib.SMTP:
    credentials = credentials_of(account)
    client = _greeted(account, account.ehlo or _our_name(sender))
    try:
        _secure(account, client)
        if credentials:
            _log_in(account, client, credentials)
    except BaseException as error:
        client.close()
        if isinstance(error, OSError):
            raise _failure(account, error) from None
        raise
    return client


def _our_name(sender: str) -> str:
    """smtplib would ask DNS for this machine's name, which can stall and tells it to the world."""
    domain = ascii_domain(sender.rpartition("@")[2]) or ""
    return domain if "." in domain else "[127.0.0.1]"


def _greeted(account: SmtpAccount, name: str) -> smtplib.SMTP:
    host, port, timeout = account.host, account.port, account.timeout
    try:
        if account.security == "tls":
            context = network.tls_context(account)
            return smtplib.SMTP_SSL(host, port, name, timeout=timeout, context=context)
        return smtplib.SMTP(host, port, name, timeout=timeout)
    except smtplib.SMTPResponseException as error:
        raise _failure(account, error) from None
    except (OSError, UnicodeError) as error:
        raise network.failure_to_connect(account, error) from None


def _secure(account: SmtpAccount, client: smtplib.SMTP) -> None:
    client.ehlo_or_helo_if_needed()
    if account.security == "starttls":
        if not client.has_extn("starttls"):
            raise failures.no_starttls(account)
        client.starttls(context=network.tls_context(account))
        client.ehlo_or_helo_if_needed()


def _log_in(account: SmtpAccount, client: smtplib.SMTP, credentials: Credentials) -> None:
    # Not smtplib's login, which takes only ASCII and knows no OAuth2.
    mechanism = credentials.mechanism(client.esmtp_features.get("auth", "").upper().split())
    if mechanism is None:
        raise failures.no_mechanism(account)
    code, text = client.docmd("AUTH", mechanism)
    for response in credentials.responses(mechanism):
        if code == 334:
            code, text = client.docmd(b64encode(response).decode())
    if code != 235:
        reply = credentials.scrubbed(f"{code} {text.decode(errors='replace')}")
        raise (failures.busy if 400 <= code < 500 else failures.login_refused)(account, reply)


def _failure(account: SmtpAccount, error: OSError) -> TransportError:
    if not isinstance(error, smtplib.SMTPResponseException):
        return network.failure(account, error)
    if 400 <= error.smtp_code < 500:
        return failures.busy(account, f"{error.smtp_code} {one_line(error.smtp_error)}")
    return failures.not_served(account, one_line(error.smtp_error))
