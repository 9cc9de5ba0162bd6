"""The functions and filters that Jinja templates may use. The settings name `environment`."""

from typing import Any

from django.templatetags.static import static
from django.utils import translation
from jinja2 import Environment, StrictUndefined

from games.board.drawing import isolated
from games.common import names, narration
from games.rules import CITIES

from .design import icon, moment, signed


def environment(**options: Any) -> Environment:
    jinja = Environment(**options | {"undefined": StrictUndefined})
    jinja.add_extension("jinja2.ext.i18n")
    # The extension adds this method, so the type checker does not know it.
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals.update(icon=icon, static=static, CITIES=CITIES)
    jinja.filters.update(
        cities_listed=narration.cities_listed,
        city_name=names.city_name,
        isolated=isolated,
        moment=moment,
        official_name=names.official_name,
        province_name=names.province_name,
        signed=signed,
        stack_name=names.stack_name,
        tile_name=narration.tile_name,
    )
    return jinja
