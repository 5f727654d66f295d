import pytest

from adjudicator.mail.message import Reason, Withheld, read_text
from tests.mail.replies.letters import ATTRIBUTION, HEADER_BLOCK, fresh, letter, quote

NEW, OLD = "2 (5,8): M2", "1 (9,9): M9"
ATTRIBUTIONS = [
    ATTRIBUTION,
    "On Sat, 3 May 2025 at 10:15, The Judge <\njudge@example.org> wrote:",
    "On Sat, 3 May 2025\nat 10:15, The Judge\n<judge@example.org> wrote:",
    "On Sat, 3 May 2025 at 10:15, The Judge <judge@example.org\n> wrote:",
    "The Judge <judge@example.org> escreveu no dia sábado, 3/05/2025\nà(s) 10:15:",
    "Am 03.05.25 um 10:15 schrieb The Judge:",
    "Le sam. 3 mai 2025 à 10:15, The Judge <judge@example.org> a\nécrit :",
    "сб, 3 мая 2025 г. в 10:15, The Judge <judge@example.org>:",
    "2025年5月3日(土) 10:15 The Judge <judge@example.org>:",
    "The Judge <judge@example.org> 于2025年5月3日周六 10:15写道：",
    "Ar Sad, 3 Mai 2025 am 10:15, ysgrifennodd The Judge\n<judge@example.org>:",
    "---- On Sat, 03 May 2025 10:15 The Judge wrote ----",
]
HEADER_BLOCKS = [
    HEADER_BLOCK,
    HEADER_BLOCK.replace("\n", "\n\n"),
    "_" * 32 + "\n" + HEADER_BLOCK,
    "-----Message d'origine-----\nDe : Juge\nEnvoyé : samedi 3 mai\n",
    "*Van:* Judge\n*Verzonden:* zaterdag 3 mei 2025 10:15\n*Aan:* Alice\n",
    "差出人: Judge\n送信日時: 2025年5月3日 10:15\n宛先: Alice\n件名: Duel\n",
    "---------- Forwarded message ---------\n" + HEADER_BLOCK,
    "Begin forwarded message:\n\n" + HEADER_BLOCK,
    "Oddi wrth: <judge@example.org>\nAnfonwyd: 3 Mai 2025 10:15\nAt: Alice\nPwnc: Duel\n",
]


@pytest.mark.parametrize("introduction", ATTRIBUTIONS + HEADER_BLOCKS)
@pytest.mark.parametrize("quoted", [OLD, quote(OLD), letter(), quote(letter())], ids=range(4))
def test_a_top_posted_reply_is_only_what_stands_above_the_quote(introduction, quoted):
    reply = read_text(f"{NEW}\n{introduction}\n{quoted}")
    assert reply.text == NEW
    assert OLD in reply.quoted


@pytest.mark.parametrize("introduction", ATTRIBUTIONS + HEADER_BLOCKS)
@pytest.mark.parametrize("mark", ["", "> "])
def test_no_introduction_hides_a_filled_form(introduction, mark):
    assert read_text(f"{introduction}\n{quote(letter(' M2'), mark)}").text == NEW


@pytest.mark.parametrize("attribution", [*ATTRIBUTIONS, "The Judge wrote:"])
def test_a_bottom_posted_reply(attribution):
    assert read_text(f"{attribution}\n{quote(letter())}\n{NEW}").text == NEW


def test_answers_between_quoted_lines_and_under_the_attribution():
    reply = read_text(f"{ATTRIBUTION}\nAlly with Bob\n> {OLD}\n{NEW}\n> More.\n\nT(4,4)^")
    assert fresh(reply) == ["Ally with Bob", NEW, "T(4,4)^"]


def test_our_opening_line_starts_a_quote_without_any_introduction():
    reply = read_text(f"{NEW}\n{letter()}")
    assert reply.text == NEW
    assert "k7f3" in reply.quoted


@pytest.mark.parametrize(
    "typed",
    [
        "-" * 30,
        "_" * 30,
        "----- My orders -----",
        "Thanks,\nAlice",
        "-- \nAlice",
        "Sent from my iPhone",
        "To: Bob\nFrom: Alice\nSubject: peace",
        "From: Alice\nDate: 3 May 2025",
        "From: (5,8)\nTo: (5,10)",
        "From (5,8) I go north",
        "On Monday Bob wrote:",
        "To Bob: on 3 May 2025 at 10:15 you wrote:",
        "Original:",
        "Player: alice@example.com\nDeadline: 2025-05-03 18:00\nRound: 3",
        "1 (8,5): <M2\n1 (8,6): ->M2\n1 (8,7): >M2",
    ],
)
def test_nothing_that_a_player_types_cuts_off_the_orders_below(typed):
    sheet = f"Ally with Bob\n{typed}\n{NEW}"
    reply = read_text(sheet)
    assert fresh(reply) == [line.strip() for line in sheet.splitlines()]
    assert not reply.quoted


@pytest.mark.parametrize("order", ["At (5,8): M2", "On 5,8 move 2", "a 2 at 5,8 M2", "2. 5,8 M2"])
def test_an_order_is_not_taken_for_the_start_of_an_attribution(order):
    assert read_text(f"{order}\nThe Judge wrote:\n> {OLD}").text == order


def test_the_escape_that_mail_servers_put_before_from_is_no_quote():
    assert read_text(">From (5,8) M2\n\n> old").text == "From (5,8) M2"


def test_words_spilled_from_a_long_quoted_line_are_not_fresh():
    reply = read_text(f"{NEW}\n> {'The guns fired and ' * 3}then fell quiet\nagain.\n> More.")
    assert reply.text == NEW


@pytest.mark.parametrize(
    "body",
    [
        f"{HEADER_BLOCK}\n{letter()}\n{NEW}",
        f"{HEADER_BLOCK}\n{NEW}\n{letter()}",
        f"{ATTRIBUTION}\n{quote(letter() + NEW)}",
        f"{ATTRIBUTION}\n\n{NEW}",
    ],
    ids=["below", "above", "in the marks", "quote deleted"],
)
def test_what_is_in_the_quote_but_not_ours_is_withheld(body):
    reply = read_text(body)
    assert (reply.text, reply.withheld) == ("", (Withheld(NEW, Reason.INSIDE_QUOTE),))


@pytest.mark.parametrize("start", ["-- ", "--", "Sent from my iPhone", "Envoyé de mon iPad"])
def test_a_signature_is_located_and_kept(start):
    reply = read_text(f"\nHello\n\n{start}\n{NEW}")
    assert reply.text.splitlines()[reply.signature_line :] == [start.strip(), NEW]


def test_a_row_of_dashes_and_a_quoted_signature_are_no_signature():
    assert read_text(f"{NEW}\n-----\nThanks,\n> -- \n> Bob").signature_line is None
