import re
from dataclasses import replace

import pytest
from django.contrib.auth.models import AnonymousUser
from django_htmx.middleware import HtmxDetails

from games.rules import apply
from games.study.practice import PracticeTable, Press, respond
from tests.support.positions import player, position

pytestmark = pytest.mark.django_db

STATE = position(
    player(hand="ulm", route="stuttgart"),
    player(blind="lodz"),
    display="basel linz passau pilsen salzburg zurich",
    taken=1,
)
TABLE = PracticeTable(STATE, 0, ["Ada", "Ben"], "/try/", fields={"line": "a<b"})


@pytest.fixture
def answer(rf):
    def answer(table, method="get", **headers):
        request = getattr(rf, method)("/try/", headers=headers)
        request.user, request.htmx, request.session = AnonymousUser(), HtmxDetails(request), {}
        return respond(request, "games/study/practice/page.html", table)

    return answer


def test_the_cards_post_to_the_callers_address_with_its_fields(answer):
    form = re.search(r'<form id="move".*?</form>', answer(TABLE).text, re.DOTALL)[0]
    assert 'action="/try/" hx-post="/try/"' in form
    assert 'name="line" value="a&lt;b"' in form
    assert 'name="action" value="play ulm right"' in form


def test_the_page_is_the_same_whatever_the_secrets(answer):
    other = replace(
        STATE,
        players=(STATE.players[0], player(blind=STATE.supply[0])),
        supply=("lodz", *STATE.supply[:0:-1]),
    )
    pages = [answer(replace(TABLE, _state=state)).text for state in (STATE, other)]
    first, second = (re.sub(r'value="\w{64}"', "", page) for page in pages)
    assert first == second


def test_parts_are_pointed_at_or_left_out_but_a_name_is_no_part(answer):
    names = ["Ada", ' id="hand-ulm"']
    page = answer(replace(TABLE, names=names, pointed={"hand-ulm"}, left_out={"supply"})).text
    assert re.findall(r'id="([\w-]+)" data-pointed', page) == ["hand-ulm"]
    assert page.count("data-pointed") == 1
    assert 'id="supply" hidden' in page


def test_a_closed_table_offers_nothing(answer):
    page = answer(replace(TABLE, is_open=False, may_undo=True)).text
    assert not re.search('name="(action|plan|undo)"', page)
    assert 'id="turn-head" hidden' in page


def test_a_press_leads_to_the_tables_address_with_or_without_javascript(answer):
    table = replace(TABLE, address="/try/?at=1")
    assert answer(table, "post").url == "/try/?at=1"
    parts = answer(table, "post", HX_Request="true")
    assert parts["HX-Replace-Url"] == "/try/?at=1"
    assert "<html" not in parts.text
    assert "Not that." in answer(replace(table, error="Not that."), "post").text


def test_a_game_that_is_over_shows_its_score_sheet(answer):
    last = position(
        player(), player(houses="ulm"), stacks={"game-end": ()}, to_move=1, taken=1, played=1
    )
    page = answer(replace(TABLE, _state=apply(last, "end").state)).text
    assert "<bdi>Ben</bdi> has won" in page
    assert re.findall(r'total">(.*?)<', page) == ["−19", "−20"]


def test_a_link_can_hold_a_plan_but_no_action(rf):
    assert Press.of(rf.get("/", {"action": "end", "plan": "close"})) == ("", "close", False)
    assert Press.of(rf.post("/", {"action": "end"})) == ("end", "", False)
