import pytest
from django.core.exceptions import ValidationError

from accounts.names import clean_name
from tests.support.people import make_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["Ada Lovelace", "Jürgen", "李明", "Ольга", "محمد", "अनु", "O'Brien", "Ai", "42", "Al"]
)
def test_a_name_may_be_in_any_script(name):
    assert clean_name(name) == name


def test_spaces_and_accents_are_tidied():
    assert clean_name(" Ju\u0308rgen \u3000 K ") == "Jürgen K"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *[(f"A{c}da", "invisible") for c in "\n\r\t\0\u200b\u200f\u202e\u2066\u2028\u3164\ufe0f"],
        ("ada@example.org", "@"),
        ("ada＠example", "@"),
        ("...", "letter or digit"),
        ("", "letter or digit"),
        ("x" * 31, "at most 30"),
        ("\ufdfa" * 30, "at most 30"),
        *[
            (name, "uses that name")
            for name in ("Hard AI", "hard-ai 2", "Hard Al", "Ｅａｓｙ ＡＩ", "Guest 7", "Gueѕt")
        ],
        ("Former player", "uses that name"),
    ],
)
def test_an_unfit_name_is_refused_with_its_reason(name, reason):
    with pytest.raises(ValidationError, match=reason):
        clean_name(name)


@pytest.mark.parametrize(
    ("held", "wanted"), [("Ölga", "öLGA"), ("Strauß", "STRAUSS"), ("Ab", "Ａｂ")]
)
def test_a_name_is_taken_in_every_case_except_for_its_owner(held, wanted):
    owner = make_user(held, email="owner@example.org")
    with pytest.raises(ValidationError, match="taken"):
        clean_name(wanted)
    assert clean_name(wanted, owner) == wanted
