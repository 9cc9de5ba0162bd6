from django.utils import translation

from games.board.cards import chip
from games.board.fragments import in_one_language


def test_a_language_that_is_asked_for_once_holds_for_that_block_alone():
    with translation.override("de"), in_one_language():
        assert "München" in chip("munchen")
    with translation.override("zh-hans"):
        assert "慕尼黑" in chip("munchen")
