import unicodedata

import pytest

from games.rules import MalformedAction, parse_action


@pytest.mark.parametrize(
    "text",
    [
        "refresh",
        "take ulm",
        "take supply",
        "play ulm",
        "play ulm left",
        "play ulm right",
        "restart ulm",
        "close",
        "close +cartwright",
        "close sigmaringen ulm +cartwright",
        "discard ulm",
        "end",
    ],
)
def test_an_action_is_written_as_it_is_read(text):
    assert str(parse_action(text)) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  TAKE \t München ", "take munchen"),
        (unicodedata.normalize("NFD", "take München"), "take munchen"),
        ("take Muenchen", "take munchen"),
        ("take\u00a0Munich", "take munchen"),
        ("take\u3000慕尼黑", "take munchen"),
        ("Play Karlsruhe LEFT", "play carlsruhe left"),
        ("restart Łódź", "restart lodz"),
        ("close ulm, Nuremberg + Cartwright", "close nurnberg ulm +cartwright"),
        ("close +cartwright Plzeň České Budějovice linz", "close budweis linz pilsen +cartwright"),
    ],
)
def test_what_people_type_is_understood(typed, meant):
    assert str(parse_action(typed)) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not an action"),
        ("take", "not an action"),
        ("end now", "not an action"),
        ("take paris", "no city called “paris”"),
        ("play ulm up", "no city called “ulm up”"),
        ("close ulm Ulm", "named twice"),
        ("close " + "ulm " * 200, "not an action"),
    ],
)
def test_malformed_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(MalformedAction, match=cause):
        parse_action(text)
