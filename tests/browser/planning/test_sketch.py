from playwright.sync_api import expect

from games.planning.outlook import next_cities
from games.rules import Play
from tests.support.browser import THUMB, Thumb, assert_accessible, assert_no_sideways_scroll
from tests.support.finished import game_from, sensible_record
from tests.support.games import fresh


def test_a_sketch_drawn_on_a_phone_is_at_the_table_on_another_device(visit, ada, ben):
    record = sensible_record()
    second_card = [at for at, action in enumerate(record.actions) if isinstance(action, Play)][3]
    game = fresh(game_from(record, ada, ben, actions=second_card))
    route = game.view_for(game.seat_of(ada)).players[0].route
    phone = visit(game.get_absolute_url(), ada, **THUMB)
    thumb = Thumb(phone)
    thumb.tap("#sketch-tool")
    stops, city = phone.locator("#stops li"), next_cities(route)[0]
    expect(stops).to_have_count(len(route))
    for count in (1, 0, 1):
        thumb.tap(f'.map .city[data-city="{city}"] .plaque')
        expect(stops).to_have_count(len(route) + count)
    expect(phone.locator("#outcome")).to_contain_text("Houses:")
    assert_no_sideways_scroll(phone)
    assert_accessible(phone)

    desktop = visit(game.get_absolute_url(), ada)
    expect(desktop.locator("#map-pieces .pencilled")).to_have_count(1)
    assert fresh(game).version == game.version

    thumb.tap("#clear")
    expect(phone.locator("#ask-clear")).to_be_visible()
    assert fresh(game).seat_of(ada).sketch
    thumb.tap("#ask-clear .danger")
    expect(stops).to_have_count(len(route))
    expect(phone.locator("#clear, #ask-clear")).to_have_count(0)
