import subprocess
import sys

import pytest

from adjudicator.mail.transport import smtp
from adjudicator.mail.transport.failures import Cause, TransportError
from adjudicator.mail.transport.outcomes import (
    AccountPaused,
    MessageRefused,
    RecipientRefused,
    RetryLater,
    Sent,
)
from adjudicator.mail.transport.smtp import Session
from tests import servers
from tests.servers import DROP, PASSWORD, USER

ALICE = "alice@example.org"
RAW = b"Subject: hello\r\n\r\nbody\r\n"


def send(server, recipient=ALICE, raw=RAW, times=1, **changes):
    with Session(server.account(**changes)) as session:
        return [session.send(USER, recipient, raw) for _ in range(times)]


def kinds(outcomes):
    return [type(outcome) for outcome in outcomes]


def token(value):
    return {"password": None, "token_command": (sys.executable, "-c", f"print({value!r})")}


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_letters_share_one_login(certificates, security):
    with servers.smtp(certificates, security) as server:
        assert kinds(send(server, times=2)) == [Sent, Sent]
    letters = [(each.sender, each.recipients, each.raw) for each in server.received]
    assert letters == [(USER, [ALICE], RAW)] * 2
    assert server.logins == ["PLAIN"]


def test_a_local_relay_needs_no_login(certificates):
    with servers.smtp(certificates, "none") as server:
        assert kinds(send(server, user=None, password=None)) == [Sent]


def test_dots_and_bare_line_feeds_cannot_end_a_letter_early(smtp_server):
    send(smtp_server, raw=b"Subject: x\n\n.\n..two\r.\r\nFrom here\n\xc3\xa9")
    [letter] = smtp_server.received
    assert letter.raw == b"Subject: x\r\n\r\n.\r\n..two\r\n.\r\nFrom here\r\n\xc3\xa9\r\n"
    assert "BODY=8BITMIME" in letter.options


@pytest.mark.parametrize(
    ("step", "reply", "expected"),
    [
        ("MAIL", "451 4.3.0 Try again", RetryLater),
        ("RCPT", "450 4.2.0 Greylisted", RetryLater),
        ("RCPT", "452 4.2.2 The account is over quota", RetryLater),
        ("RCPT", "552 5.5.3 Too many recipients", RetryLater),
        ("DATA", "421 4.7.0 Closing", RetryLater),
        ("MAIL", DROP, RetryLater),
        ("RCPT", DROP, RetryLater),
        ("DATA", DROP, RetryLater),
        ("RCPT", "550 5.1.1 No such user", RecipientRefused),
        ("RCPT", "550 Unrouteable address", RecipientRefused),
        ("RCPT", "552 5.2.2 Mailbox quota exceeded", RecipientRefused),
        ("RCPT", "550 <quota@example.org>: unknown", RecipientRefused),
        ("DATA", "550 5.1.1 No such user", RecipientRefused),
        ("DATA", "552 5.2.2 The email account that you tried is over quota", RecipientRefused),
        ("DATA", "552 Mailbox is full, quota exceeded", RecipientRefused),
        ("DATA", "554 5.7.1 This looks like spam", MessageRefused),
        ("DATA", "552 5.3.4 Message too big", MessageRefused),
    ],
)
def test_a_fault_with_one_letter_does_not_touch_the_next(smtp_server, step, reply, expected):
    smtp_server.script(step, reply)
    assert kinds(send(smtp_server, times=2)) == [expected, Sent]
    assert len(smtp_server.received) == 1


@pytest.mark.parametrize(
    ("step", "reply", "cause"),
    [
        ("AUTH", "534 5.7.9 Application-specific password required", Cause.LOGIN),
        ("RCPT", "550 Authentication is required for relay", Cause.LOGIN),
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded", Cause.QUOTA),
        ("RCPT", "550 5.4.5 No more today", Cause.QUOTA),
        ("DATA", "550 5.4.5 Daily user sending quota exceeded", Cause.QUOTA),
        ("RCPT", "550 5.4.6 Recipient address rejected: Sender Hourly Quota Exceeded", Cause.QUOTA),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceeded", Cause.QUOTA),
        ("MAIL", "550 No", Cause.SENDER),
        ("RCPT", f"553 5.7.1 <{USER}>: Sender address rejected: not owned", Cause.SENDER),
        ("RCPT", f"554 5.7.1 <{ALICE}>: Relay access denied", Cause.SENDER),
        ("RCPT", f"550 5.1.1 <{USER}>: Sender address rejected: User unknown", Cause.SENDER),
        ("DATA", "554 5.2.252 SendAsDenied", Cause.SENDER),
        ("DATA", "551 5.7.1 Not authorised to send from this header address", Cause.SENDER),
        ("DATA", "550 5.7.0 From address is not one of your addresses", Cause.SENDER),
        ("DATA", "554 5.2.2 mailbox full; Submission.Exception:QuotaExceeded", Cause.QUOTA),
    ],
)
def test_a_fault_with_the_account_ends_the_session_unless_said_of_one_letter(
    smtp_server, step, reply, cause
):
    smtp_server.script(step, reply)
    first, second = send(smtp_server, times=2)
    assert (type(first), first.cause) == (AccountPaused, cause)
    assert reply in first.reason
    if step in ("RCPT", "DATA"):
        assert (first.is_certain, type(second), len(smtp_server.received)) == (False, Sent, 1)
    else:
        assert (first.is_certain, second, smtp_server.received) == (True, first, [])
    assert len(smtp_server.logins) == 1


@pytest.mark.parametrize(
    ("sender", "ehlo", "name"),
    [
        (USER, None, "example.org"),
        (USER, "judge.example.net", "judge.example.net"),
        ("judge@localhost", None, "[127.0.0.1]"),
    ],
)
def test_the_judge_greets_by_its_domain(smtp_server, sender, ehlo, name):
    with smtp.Session(smtp_server.account(ehlo=ehlo)) as session:
        session.send(sender, ALICE, b"Subject: x\r\n\r\nx\r\n")
    assert smtp_server.received[0].greeting == name


def test_an_authority_made_by_a_plain_openssl_req_is_trusted(tmp_path):
    """It has no key usage, which Python 3.13's default settings ask of an authority."""
    new_key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for command in (
        f"req -x509 {new_key} -keyout ca.key -out ca.pem -subj /CN=Club",
        f"req {new_key} -keyout key.pem -out asked.pem -subj /CN=mail "
        f"-addext subjectAltName=IP:{servers.HOST}",
        "x509 -req -in asked.pem -CA ca.pem -CAkey ca.key -copy_extensions copy -out signed.pem",
    ):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    chain = tmp_path / "server.pem"
    chain.write_text((tmp_path / "key.pem").read_text() + (tmp_path / "signed.pem").read_text())
    with servers.smtp(servers.Certificates(tmp_path / "ca.pem", chain)) as server:
        assert kinds(send(server)) == [Sent]


def test_the_wrong_authority_is_not_advised_to_set_cafile(smtp_server):
    with servers.certificates() as other, pytest.raises(TransportError, match="Check that cafile"):
        smtp.probe(smtp_server.account(cafile=str(other.authority)), USER)


@pytest.mark.parametrize("reply", ["454 4.7.0 Cannot authenticate now", DROP])
def test_a_passing_fault_at_login_is_an_outage(smtp_server, reply):
    smtp_server.script("AUTH", reply)
    assert [outcome.outage for outcome in send(smtp_server, times=2)] == [True, True]
    assert len(smtp_server.logins) == 1


def test_a_lost_acknowledgement_is_retried_rather_than_assumed(smtp_server):
    smtp_server.script("QUEUED", DROP)
    assert kinds(send(smtp_server)) == [RetryLater]
    assert len(smtp_server.received) == 1


def test_a_connection_closed_between_letters_costs_no_retry(smtp_server):
    smtp_server.script("RSET", DROP)
    assert kinds(send(smtp_server, times=2)) == [Sent, Sent]
    assert len(smtp_server.logins) == 2


def test_a_letter_over_the_servers_limit_is_refused(certificates):
    with servers.smtp(certificates, data_size_limit=10) as server:
        assert kinds(send(server)) == [MessageRefused]


def test_each_recipient_has_an_outcome(smtp_server):
    smtp_server.refused = {"gone@example.org": "550 5.1.1 No", "later@example.org": "450 Later"}
    recipients = ["gone@example.org", ALICE, "later@example.org", "nonsense"]
    with Session(smtp_server.account()) as session:
        outcomes = [session.send(USER, each, RAW) for each in recipients]
    assert kinds(outcomes) == [RecipientRefused, Sent, RetryLater, RecipientRefused]
    assert smtp_server.received[0].recipients == [ALICE]


def test_an_address_cannot_carry_a_command(smtp_server):
    outcomes = send(smtp_server, f"{ALICE}>\r\nRCPT TO:<eve@example.org")
    assert (kinds(outcomes), smtp_server.received) == ([RecipientRefused], [])


def test_international_addresses(smtp_server):
    assert kinds(send(smtp_server, "zoë@bücher.example")) == [Sent]
    [letter] = smtp_server.received
    assert letter.recipients == ["zoë@xn--bcher-kva.example"]
    assert "SMTPUTF8" in letter.options


def test_without_smtputf8_only_the_domain_may_be_international(certificates):
    with servers.smtp(certificates, enable_SMTPUTF8=False) as server:
        assert kinds(send(server, "zoë@example.org")) == [RecipientRefused]
        assert kinds(send(server, "zoe@faß.example")) == [Sent]
    assert server.received[0].recipients == ["zoe@xn--fa-hia.example"]


@pytest.mark.parametrize("mechanism", ["PLAIN", "LOGIN", "XOAUTH2", "OAUTHBEARER"])
def test_each_way_to_log_in(certificates, mechanism):
    others = {"PLAIN", "LOGIN", "XOAUTH2", "OAUTHBEARER"} - {mechanism}
    using = (lambda value: {"password": value}) if mechanism in ("PLAIN", "LOGIN") else token
    with servers.smtp(certificates, auth_exclude_mechanism=others) as server:
        server.password = "gëheim"
        assert kinds(send(server, **using("gëheim"))) == [Sent]
        assert send(server, **using("wrong"))[0].cause is Cause.LOGIN
    assert server.logins == [mechanism, mechanism]


def test_a_server_without_oauth2_is_not_given_the_token(certificates):
    with servers.smtp(certificates, auth_exclude_mechanism=["XOAUTH2", "OAUTHBEARER"]) as server:
        assert "offers no OAuth2 login" in send(server, **token(PASSWORD))[0].reason
    assert server.logins == []


def test_a_missing_login_is_named(smtp_server):
    assert send(smtp_server, user=None, password=None)[0].cause is Cause.LOGIN


def test_an_untrusted_certificate_pauses_before_any_login(smtp_server):
    assert send(smtp_server, cafile=None)[0].cause is Cause.CERTIFICATE
    assert smtp_server.logins == []


def test_an_echoed_password_is_not_repeated(smtp_server):
    smtp_server.script("AUTH", f"535 {PASSWORD} is wrong")
    assert "(535 ... is wrong)" in send(smtp_server)[0].reason


def test_a_probe_tries_the_sender_and_sends_nothing(smtp_server):
    assert USER in smtp.probe(smtp_server.account(), USER)
    smtp_server.script("RCPT", "553 5.7.1 Sender address rejected")
    with pytest.raises(TransportError, match="may send as"):
        smtp.probe(smtp_server.account(), USER)
    assert smtp_server.received == []
