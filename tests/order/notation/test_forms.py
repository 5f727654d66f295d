"""Lines as people type them, by kind."""

import pytest

from adjudicator import order
from adjudicator.kit.parsing import Grammar
from tests.order.notation.reader import OPENING, codes, orders

CAVALRY = "2 (5,8): M2LF3 5"


def spelt(template, meaning, *parts):
    return [(template.format(part), meaning) for part in parts]


ANYWHERE = [
    *spelt("{} 2 (5,8): M2LF3", CAVALRY, *"-*+•·◦▪➢►👉🔹§Øo", "1.", "12)", "(1)", "a)", "iv."),
    *spelt("{} 2 (5,8): M2LF3", CAVALRY, "- [x]", r"1\.", r"\-", "Moves:", "Here are my orders:"),
    *spelt("2 (5,8): M2LF3{}", CAVALRY, ".", "!", "…", "。", ",", ";", " # M9", " // T(4,4)N"),
    *spelt("2{0}(5,8):{0}M2LF3{0}5", CAVALRY, "\t", "\u00a0", "\u3000", " \u200b", "&nbsp;"),
    *spelt("{0}2 (5,8): M2LF3{0}", CAVALRY, "**", "_", "`", '"', "\ufeff"),
    *spelt("2 (5,8): {0}M2LF3{0} 5", CAVALRY, "**", "*", "`", "__"),
    *spelt("{}", CAVALRY, "(5,8): m2lf3", "２ （５，８）： Ｍ２ＬＦ３", "2 (٥,٨): M٢LF٣"),
    *spelt("{}", CAVALRY, "| 2 | (5,8) | M2LF3 | 5 |", r"2 \(5,8\): M2LF3", "[2 (5,8): M2LF3]"),
    *spelt("{}", CAVALRY, "**2 (5,8):** M2LF3", "2 (5,8): “M2LF3”"),
]
RANKS = [
    *spelt("{} (5,8): M2LF3", CAVALRY, "", "②", "❷", "⑵", "2️⃣", "(2)", "[2]", "R2", "®", "®️"),
    *spelt("{} (5,8): M2LF3", CAVALRY, "(R)", "rank 2", "Rank: 2", "Rank-2", "rank two", "CAVALRY"),
]
SQUARES = [
    *spelt("2 {}: M2LF3", CAVALRY, "(5, 8)", "5,8", "[5;8]", "(5 8)", "(05,08)", "at (5,8)"),
    *spelt("2 {}: M2LF3", CAVALRY, "( 5 , 8 )", "(x=5, y=8)", "(5,8", "5, 8"),
    *spelt("2 (5,8){} M2LF3", CAVALRY, "", " -", " –", " —", ":-", " =", ".", ": -", "\t"),
]
COMMANDS = [
    *spelt(
        "2 (5,8): {}",
        CAVALRY,
        *("M2 L F3", "M2, L, F3", "M 2 L F 3", "M2 then L and F3", "M²LF³"),
        *("move 2, turn left, then fire 3.", "Forward 2 left shoot 3", "advance2 L fire range 3"),
        *("Move 2. Turn left. Fire 3.", "moves 2, turns left, fires 3"),
        *("move two squares, left, fire (range 3)", "move by 2, left, fire with a range of 3"),
    ),
    *spelt("1 (8,8): {} 2", "1 (8,8): D2 2", "delay", "Wait", "HOLD"),
    *spelt("1 (8,8): {}", "1 (8,8): R2 2", "turn right 2", "right twice", "turn right twice"),
    *spelt("infantry (12,3): {}", "1 (12,3): C", "capture", "©", "©️", "(c)", "capture Bob's home"),
    ("1 (12,3) capture it", "1 (12,3): C"),
    ("2 (5,8): Mlm", "2 (5,8): MLM 2"),
    ("1 (8,5): EMM", "1 (8,5): →MM 2"),
]
WAYS = {
    "↑": ["^", "⬆️", "⇧", "▲", "🡅", "🞁", "👆🏽", "∧", "á", "é", "\uf0e1", "n", "North", "upwards"],
    "→": [">", "->", "--->", "=>", "—>", "➡️", "⟶", "➔", "➥", "＞", "&gt;", "à", "è", "E", "east"],
    "↓": ["v", "V", "⬇️", "⇩", "▼", "🔽", "↡", "â", "ê", "S", "south", "down", "face down"],
    "←": ["<", "<-", "<==", "<—", "⬅️", "⇐", "◀️", "￩", "ß", "ç", "W", "face west", "face left"],
}
ARROWS = [
    form
    for arrow, ways in WAYS.items()
    for form in (
        *spelt("1 (8,5): {} M2", f"1 (8,5): {arrow}M2 2", *ways),
        *spelt("T(4,4) {}", f"T(4,4){arrow}", *ways),
    )
] + [("1 (8,5): left M", "1 (8,5): LM 2"), ("1 (8,5): D M", "1 (8,5): DM 2")]
ENDINGS = [
    *spelt("2 (5,8): M2LF3 {}", CAVALRY, "5", "p5", "priority 5", "(5)", "= 5", "at priority 5"),
    *spelt("2 (5,8): M2LF3 5 {}", CAVALRY, "to cover the north", "OK", ":)", "I hope", "left wing"),
    *spelt("2 (5,8): M2LF3 {}", f"{CAVALRY} 1st", "5 1st", "First", "(1st)", "(5, 1st)", "1ˢᵗ 5"),
    *spelt("2 (5,8): M2LF3 5 {}", f"{CAVALRY} 1st", "- 1st", "in first place", "place: 1st"),
    *spelt("2 (5,8): M2LF3 {}", f"{CAVALRY} Last", "LAST", "[5] [Last]", "5 goes last"),
    ("2 (5,8): M2LF3 5 last time this failed", CAVALRY),
    ("2 (5,8): M2LF3 second", f"{CAVALRY} 2nd"),
    ("2 (5,8): fire 3", "2 (5,8): F3 2"),
    ("2 (5,8): M 2 F 2", "2 (5,8): M2F2 3"),
    ("2 (5,8): M2F 2", "2 (5,8): M2F 2"),
    ("2 (5,8): MLM 2", "2 (5,8): MLM 2"),
    ("2 (5,8): fire 0", "2 (5,8): F 0"),
    ("1 (8,8): M 1", "1 (8,8): M 1"),
]
TRANSFORMATIONS = [
    *spelt("{}", "T(4,4)↑", "t (4, 4) ^", "T 4,4 up", "T 4 4 up", "T4,4N", "Transform: (4,4)^"),
    *spelt("T(4,4) {}", "T(4,4)↑", "north, please", "(new piece) north", "to face north", "N."),
    *spelt("{}", "T(4,4)←", "Transform 4,4 facing left", "T(4,4) left", "create (4,4) L"),
    *spelt("{} (5,8)", "T(5,8)", "Promote", "I'll promote", "promote my cavalry at"),
    *spelt("{} (5,10)", "T(5,10)", "Clear", "destroy the barrier at"),
    ("Destroy Bob's piece at (7,11)", "T(7,11)"),
]


@pytest.mark.parametrize(
    ("typed", "meaning"), ANYWHERE + RANKS + SQUARES + COMMANDS + ARROWS + ENDINGS + TRANSFORMATIONS
)
def test_a_line_with_one_meaning_is_followed_without_a_notice(typed, meaning):
    assert (orders(typed), codes(typed)) == ([meaning], [])


@pytest.mark.parametrize(
    ("sequence", "meaning", "notices"),
    [
        ("M 3", "M3 3", ["number-as-magnitude"]),
        ("M F 2", "MF 2", ["number-after-blank"]),
        ("right 2", "R2 2", ["distance-as-turns"]),
        ("ML 3", "ML 2", ["number-as-priority"]),
        ("fire (3)", "F 1", ["number-as-priority"]),
        ("MXM2", "MD2 3", ["unintelligible", "too-long"]),
        ("M?M2", "MD2 3", ["unintelligible"]),
        ("M please M", "MD 2", ["unintelligible"]),
        ("MM0M", "MD 2", ["unintelligible"]),
        ("2M", "D 1", ["unintelligible"]),
        ("mem", "D0 0", ["unintelligible"]),
        ("mvoe 2", "D0 0", ["unintelligible"]),
        ("move to (8,9)", "M 1", ["unintelligible"]),
        ("first move 2", "D2 2", ["unintelligible"]),
        ("M2. Left flank next", "M2D 3", ["unintelligible"]),
        ("»M2", "D2 2", ["unintelligible"]),
        ("↗M2", "D2 2", ["unintelligible"]),
        ("L?2RD", "LD2 3", ["unintelligible"]),
        ("M2 2 and I hope 1st", "M2 2", ["ignored-text"]),
        ("M999999999999", "M3 3", ["too-long"]),
    ],
)
def test_a_doubtful_sequence_is_never_read_in_silence(sequence, meaning, notices):
    line = f"1 (8,8): {sequence}"
    assert (orders(line), codes(line)) == ([f"1 (8,8): {meaning}"], notices)


@pytest.mark.parametrize("way", ["NE", "northeast", "north-east", "nroth", "↗", "-> N"])
def test_a_transformation_with_no_one_direction_is_void(way):
    assert (orders(f"T(4,4) {way}"), codes(f"T(4,4) {way}")) == ([], ["unreadable-arrow"])


@pytest.mark.parametrize(
    ("line", "second", "notices"),
    [
        ("1 (8,8): M2; T(4,4)S", "T(4,4)↓", []),
        ("1 (8,8): M2 2 T(4,4)S", "T(4,4)↓", ["joined-orders"]),
        ("1 (8,8): M2 / 2 (5,8): L", "2 (5,8): L 0", ["joined-orders"]),
        ("1 (8,8): M2 and cavalry (5,8): L", "2 (5,8): L 0", []),
        ("(8,8) M2, (5,8) L2", "2 (5,8): L2 1", ["joined-orders"]),
        ("1 (8,8): M2. War with Carol", "War with Carol", ["joined-orders"]),
    ],
)
def test_two_orders_on_a_line_both_count(line, second, notices):
    assert (orders(line), codes(line)) == (["1 (8,8): M2 2", second], notices)


@pytest.mark.parametrize(
    "talk",
    [
        "(5,8) is a good square",
        "(5,8) left me exposed last round",
        "(5,8) right in front of you",
        "(5,8) M3 was a mistake",
        "From (5,8) north is open",
        "(5,8): this one is in danger",
        "2 (5,8) - this one is in danger",
        "2 (5,8): I think I will leave it",
        '"2 (5,8): M3" was my last order',
        "Last round I played 2 (5,8): M3",
        "At 5,8 we rest",
        "Bob's rank 1 from (5,8), facing north",
        "BOB’S cavalry at (5,8): M3",
        "The enemy piece at (5,8), facing north",
        "> 2 (5,8): M3",
        "~~2 (5,8): M3~~",
        "Cavalry #1 (5,8): M3",
        "Promote (5,8) next round",
        "Promote (5,8)?",
        "Don't promote (5,8)",
        "LF3",
        "Fire!",
        "F",
    ],
)
def test_talk_that_looks_like_an_order_earns_a_notice_and_uses_up_no_line(talk):
    reading = f"{talk}\n2 (5,8): M2"
    assert orders(reading) == ["2 (5,8): M2 1"]
    assert len(codes(reading)) == 1


@pytest.mark.parametrize(
    "chat",
    [
        "Hi all,\n\nMoves:\n\nThanks, and good luck\nAlice",
        "Hi Bob, all the best\n- A",
        "Sent from my iPhone",
        "On Mon, Dec 5, 2026 at 3:10 PM Bob wrote:",
        "Dec 5, 12:30",
        "Rounds 3, 4 were fun, and I paid 1,000 for it",
        "Tel (030 1234)",
        "Right, then",
        "War is hell",
        "2 (5.4).",
        "2 (5.8)",
        "rank 2 (5.8). It stays there.",
        "2 (9.5, 9.7).",
        "Transform:\nAlly with:\nWar with: none",
    ],
)
def test_chat_is_passed_over_in_silence(chat):
    assert (orders(chat), codes(chat)) == ([], [])


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("Alice's rank 2 at (5,8): M2", "2 (5,8): M2 1"),
        ("Demote the enemy piece at (7,11)", "T(7,11)"),
        ("2 (5.8): M2", "2 (5,8): M2 1"),
        ("2 (5.8). M2", "2 (5,8): M2 1"),
        ("Promote rank 2 (5.8).", "T(5,8)"),
    ],
)
def test_an_owner_or_a_dotted_square_can_still_be_part_of_an_order(line, meaning):
    assert orders(line) == [meaning]


@pytest.mark.parametrize("sentence", ["5,8 x. war. ", "1. "])
def test_a_line_of_many_sentences_is_not_parsed_again_for_each(sentence, monkeypatch):
    parsed, parse = [], Grammar.parse

    def counting(grammar, text, rule):
        if not rule.startswith("find_"):  # these stop at what they find
            parsed.append(text)
        return parse(grammar, text, rule)

    monkeypatch.setattr(Grammar, "parse", counting)
    line = sentence * 150 + "x war (1,1)"
    assert orders(line) == []
    assert len(line) / 2 < sum(map(len, parsed)) < 4 * len(line)


@pytest.mark.parametrize("line", ["1. 1 (8,11): >M2", "① (8,11) -> M2", "Infantry 3 8,11 east M2"])
def test_the_first_round_takes_the_same_forms(line):
    assert (orders(line, OPENING), codes(line, OPENING)) == (["1 (8,11): →M2 2"], [])


@pytest.mark.parametrize(
    ("line", "codes"),
    [("Ally with:", 0), ("Hi Ally", 0), ("Thanks Ally!", 0), ("No war with Ally", 1)],
)
def test_one_word_is_not_both_a_stance_and_a_name(line, codes):
    position = order.Position.from_dict({"players": ["Ally Smith", "Ted"], "round": 2})
    notices = order.RULESET.read(position, "Ted", line).notices
    assert sum(each.line == 1 for each in notices) == codes
