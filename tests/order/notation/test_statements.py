"""Statements, and the names in them."""

import pytest

from tests.order.notation.reader import among, codes, orders

AWKWARD = ["Ally", "Ward", "Player 1", "Player 2", "Player 10", "Mary", "Mary Ann", "José", "Zoë"]
FOREIGN = [
    "李明",
    "Иван",
    "محمد",
    "राम",
    "O'Brien",
    "Dr. No",
    "Søren",
    "İpek",
    "Tom & Jerry",
    "And",
]
PLAYERS = among(*AWKWARD[:5], *FOREIGN[:4]), among(*AWKWARD[5:], *FOREIGN[4:])


def game_of(name):
    return next(position for position in PLAYERS if name in position.players)


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        *(
            (typed, ["Ally with Bob"])
            for typed in (
                *("ALLY WITH BOB", "Ally Bob", "ally: bob", "Alliance with B", "Ally w/ bo"),
                *("Offer alliance to Bob", "Offer Bob an alliance", "I'd like to ally with Bob."),
                *("Ally with Bob :)", "Ally with player B", "Ally with Bob, thanks Carol"),
            )
        ),
        *(
            (typed, ["War with Carol"])
            for typed in (
                *("I declare war on carol!", "1. **War with Carol**", "Hi Bob. War on Carol."),
                *("Hi all, war with Carol", "War with Carol, sorry Bob", "War with Carol; war C"),
            )
        ),
        ("Ally with Bob and Carol", ["Ally with Bob", "Ally with Carol"]),
        ("War with B, sorry, and C", ["War with Bob", "War with Carol"]),
        ("Ally with Bob, war with Carol", ["Ally with Bob", "War with Carol"]),
    ],
)
def test_a_plain_statement_is_followed(typed, meaning):
    assert (orders(typed), codes(typed)) == (meaning, [])


@pytest.mark.parametrize(
    "typed",
    [
        *("No war with Carol this time.", "I won't ally with Bob", "Ally with Bob?"),
        *("Should I ally with Bob", "I would ally with Bob", "Ally with Bob, if he agrees"),
        *("Ally with Bob next round", "War with Carol seems unwise", "War with Carol... not!"),
        *("War with Carol, just kidding", "Bob declares war on Carol", "Peace with Bob"),
        *("Allay with Bob", "Aly with Bob", "Wat with Carol", "Offer Bob money for an alliance"),
    ],
)
def test_anything_else_about_war_and_a_player_is_a_remark_with_a_notice(typed):
    assert (orders(typed), codes(typed)) == ([], ["statement-not-plain"])


@pytest.mark.parametrize("name", AWKWARD + FOREIGN)
@pytest.mark.parametrize("stance", ["Ally", "War"])
def test_any_name_reads_back(stance, name):
    line = f"{stance} with {name}"
    assert (orders(line, game_of(name)), codes(line, game_of(name))) == ([line], [])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ward and Ally", ["Ward", "Ally"]),
        ("Ward, Ally and Player 1", ["Ward", "Ally", "Player 1"]),
        ("Player 1, Player 2 & player10", ["Player 1", "Player 2", "Player 10"]),
        ("иван、李", ["Иван", "李明"]),
        ("mary-ann, Mary", ["Mary Ann", "Mary"]),
        ("jose and ZOE\u0308", ["José", "Zoë"]),
        ("O’Brien, Dr No, Soren, ipek", ["O'Brien", "Dr. No", "Søren", "İpek"]),
        ("Tom and Jerry and And", ["Tom & Jerry", "And"]),
    ],
)
def test_several_names_as_people_type_them(typed, names):
    line, position = f"War with {typed}", game_of(names[0])
    assert (orders(line, position), codes(line, position)) == ([f"War with {n}" for n in names], [])


@pytest.mark.parametrize("chat", ["Ally", "Thanks, Ally", "Ally, Ward", "Hi Ally and Ward"])
def test_a_player_called_ally_may_be_greeted(chat):
    assert (orders(chat, game_of("Ally")), codes(chat, game_of("Ally"))) == ([], [])


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Mary-Lou", "Mary"), ("रामू", "राम"), ("Player 3", "Player 1"), ("her", "Herbert")],
)
def test_a_near_miss_is_void(typed, name):
    line, position = f"War with {typed}", among(name)
    assert (orders(line, position), codes(line, position)) == ([], ["unknown-player"])


@pytest.mark.parametrize("gap", ["; ", ". And ", "\nand ", "\n- "])
def test_a_name_that_strays_from_its_statement_is_not_lost_in_silence(gap):
    line = f"Ally with Bob{gap}Carol"
    assert (orders(line), codes(line)) == (["Ally with Bob"], ["statement-not-plain"])


def test_a_greeting_and_a_signature_are_no_stray_names():
    assert codes("Bob,\nWar with Carol\nAlice") == []


def test_no_on_the_form_is_not_short_for_noah():
    assert orders("Ally with: no", among("Noah")) == []


def test_accents_count_where_they_alone_tell_players_apart():
    position = among("Rene", "René")
    assert orders("War with rené\nAlly with RENE", position) == ["War with René", "Ally with Rene"]


@pytest.mark.parametrize(
    ("sheet", "meaning"),
    [
        ("If he attacks me next round I will\ndeclare war on Bob.", []),
        ("I have thought it over for days and am quite sure that I won't make\nwar on Bob", []),
        ("War with Carol, lol jk", []),
        ("Alliance with Bob: ended", []),
        ("War with Carol - Bob", ["War with Carol"]),
        ("not much to say\nwar with carol", ["War with Carol"]),
        ("I will not forget this.\nwar with carol", ["War with Carol"]),
        (
            "If only I had known how the last round would go, I would have\nWar with Carol",
            ["War with Carol"],
        ),
    ],
)
def test_a_statement_is_read_with_the_words_around_it(sheet, meaning):
    assert orders(sheet) == meaning
    assert meaning or codes(sheet) == ["statement-not-plain"]


def test_a_name_after_a_dash_is_not_passed_over_in_silence():
    assert codes("War with Carol - Bob") == ["statement-not-plain"]
