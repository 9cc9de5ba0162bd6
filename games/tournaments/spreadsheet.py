"""A tournament's standings as CSV."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.history.spreadsheet import Cell, as_csv
from games.models import Tournament

from . import sheets


def standings_csv(tournament: Tournament) -> bytes:
    headings = [
        _("Group"),
        _("Place"),
        _("Player"),
        _("Games"),
        pgettext("tournament", "Points"),
        _("Wins"),
        _("Margin"),
    ]
    rows = [_row(sheet, row) for sheet in sheets.all_sheets(tournament) for row in sheet.rows]
    return as_csv(headings, rows)


def _row(sheet: sheets.Sheet, row: sheets.StandingsRow) -> list[Cell]:
    line = row.line
    return [
        sheet.name,
        row.rank,
        str(row.entrant),
        line.played,
        line.points,
        line.wins,
        line.margin,
    ]
