"""Reading names and addresses from a list, as a spreadsheet saves it or as people paste it."""

import csv
import io
import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.text import fold_case, plain_line
from games.common.errors import Invalid

LARGEST_FILE = 1024 * 1024
MOST_PEOPLE = 1000
_MOST_LINES = 20_000
_LONGEST_LINE = 5000

# In the order in which they win a tie.
_SEPARATORS = "\t;,|，；"
_WORD = re.compile(r"""[^\s,;|，；、:：<>()"]+""")
_AROUND_A_NAME = ' \t,;|，；、:：<>"-–—•*'

# Headings, reduced to their letters. Of the kinds of name, the first that a list has is taken.
_NICKNAME = re.compile(
    "user(name)?|nick(name)?|player(name)?|displayname|benutzer(name)?|spitzname|spieler(in|name)?"
    "|用户名|昵称|玩家"
)
_FIRST_NAME = re.compile("firstname|givenname|forename|vorname")
_LAST_NAME = re.compile("lastname|surname|familyname|nachname|familienname")
_NAME = re.compile("(full|member|your|dein|ihr)?names?|member|mitglied|姓名|名字|名称|会员")
_MAIL = re.compile("(your|deine|ihre)?e?mails?(address|adresse)?|(电子)?(邮箱|邮件)(地址)?")


@dataclass(frozen=True)
class ListedPerson:
    """What a line says, before anybody has checked that the name and the address will do."""

    line: int
    name: str
    address: str = ""
    problem: str = ""


@dataclass
class Reading:
    entries: list[ListedPerson] = field(default_factory=list)
    passed_over: list[tuple[int, str]] = field(default_factory=list)
    """The number and the text of each line that was taken for a title or for headings."""


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    @property
    def addresses(self) -> list[int]:
        """The columns whose cell is an address and nothing else."""
        return [column for column, cell in enumerate(self.cells) if _is_address(cell)]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def headed(self, heading: re.Pattern[str]) -> list[int]:
        """The columns whose cell is this heading."""
        letters = ("".join(filter(str.isalpha, fold_case(cell))) for cell in self.cells)
        return [column for column, text in enumerate(letters) if heading.fullmatch(text)]


def decode(data: bytes) -> str:
    """Return the text of a file. Raises `Invalid` with advice on how to save it."""
    if len(data) > LARGEST_FILE:
        raise Invalid(_("That file is too large. The limit is 1 MB."))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise _not_text() from None


def read(text: str) -> Reading:
    """Find the people in a list. Raises `Invalid` if it is no list, or its columns are unclear."""
    if "\0" in text:
        raise _not_text()
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    if len(lines) > _MOST_LINES or any(len(line) > _LONGEST_LINE for line in lines):
        raise Invalid(_("That is too long for a list. Keep only the names and the addresses."))
    rows = max((_split(lines, each) for each in _SEPARATORS if each in text + "\t"), key=_tidiness)
    if not any(_has_at(row.text) for row in rows):
        raise Invalid(_("The list holds no email address. Give a name and an address a line."))
    for row in rows:
        # The people in the lines that such a cell has swallowed would be left out unnoticed.
        if any(_has_at(cell.partition("\n")[2]) for cell in row.cells):
            raise _unclosed(row.line)
    headings = _headings(rows)
    start = rows.index(headings) + 1 if headings else _titles(rows)
    people = [row for row in rows[start:] if not headings or row.cells != headings.cells]
    entries = _by_columns(headings, people) if headings else None
    if entries is None:
        entries = [entry for row in people for entry in _by_looks(row)]
    if len(entries) > MOST_PEOPLE:
        raise Invalid(_("A list may have at most 1,000 people. Split it up."))
    return Reading(entries, [(row.line, _short(row.text)) for row in rows[:start]])


def _not_text() -> Invalid:
    return Invalid(
        _(
            "The file is not text in UTF-8. In Excel, save it as “CSV UTF-8”. In LibreOffice, "
            "save it as “Text CSV” with the character set “Unicode (UTF-8)”."
        )
    )


def _split(lines: list[str], separator: str) -> list[_Row]:
    """Return the rows that hold anything. A quoted cell may run over several lines."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(character.isalnum() for character in "".join(cells)):
                rows.append(_Row(line, [cell.strip().removeprefix("mailto:") for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise _unclosed(line) from None
    return rows


def _unclosed(line: int) -> Invalid:
    return Invalid(_("Line %(line)s has a quotation mark that is never closed.") % {"line": line})


def _tidiness(rows: list[_Row]) -> int:
    """Count the rows that a separator has split into an address and something else."""
    return sum(bool(row.addresses) and len(row.filled) > 1 for row in rows)


def _has_at(text: str) -> bool:
    return "@" in text or "＠" in text


def _is_address(cell: str) -> bool:
    return _has_at(cell[1:]) and bool(_WORD.fullmatch(cell))


def _headings(rows: list[_Row]) -> _Row | None:
    """Find a row with a known heading, above the first row that has an address."""
    for row in rows:
        if row.addresses:
            break
        # Somebody called Nick, with a mistyped address, is no heading.
        may_be_a_person = re.search(r"\w\.\w", row.text)
        if len(row.filled) > 1 and (
            row.headed(_MAIL) or (_name_columns(row) and not may_be_a_person)
        ):
            return row
    return None


def _titles(rows: list[_Row]) -> int:
    """Count the rows at the top that are one cell with no address. Any other may be a person."""
    return next(at for at, row in enumerate(rows) if len(row.filled) > 1 or _has_at(row.text))


def _name_columns(headings: _Row) -> list[int]:
    first, name = headings.headed(_FIRST_NAME)[:1], headings.headed(_NAME)[:1]
    last = headings.headed(_LAST_NAME)[:1]
    # Beside one half of a name, a plain “Name” is the other half. Beside both, it is the whole.
    halves = (first or name) + (last or (name if first else []))
    return headings.headed(_NICKNAME)[:1] or (name if first and last and name else halves)


def _by_columns(headings: _Row, rows: list[_Row]) -> list[ListedPerson] | None:
    """Read the rows under their headings, or return None if no heading says where the name is."""
    names = _name_columns(headings)
    with_addresses = {column for row in rows for column in row.addresses}
    columns = headings.headed(_MAIL) or sorted(with_addresses)
    if not names or not columns:
        return None
    if len(columns := [each for each in columns if each in with_addresses] or columns[:1]) > 1:
        text = _("Several columns hold addresses. Keep only one of these: %(headings)s.")
        raise Invalid(text % {"headings": _short(", ".join(map(headings.cell, columns)))})
    entries = []
    for row in rows:
        name, address = " ".join(map(row.cell, names)).strip(), row.cell(columns[0])
        was_typed_in = len(row.cells) == 1
        entries += (
            _in_running_text(row) if was_typed_in else [ListedPerson(row.line, name, address)]
        )
    return entries


def _by_looks(row: _Row) -> list[ListedPerson]:
    """Read a row with no heading to go by: the name is the one cell of words beside the address."""
    if not row.addresses:
        return _in_running_text(row)
    others = [cell for cell in row.filled if not _is_address(cell)]
    names = [cell for cell in others if any(map(str.isalpha, cell))] or others
    if len(names) > 1 or len(row.addresses) > 1:
        problem = _(
            "It is unclear which cells to take. Put the headings Name and Email above them."
        )
        return [ListedPerson(row.line, _short(row.text), problem=problem)]
    return [ListedPerson(row.line, "".join(names), row.cell(row.addresses[0]))]


def _in_running_text(row: _Row) -> list[ListedPerson]:
    """Read ``Ada ada@example.org``, or a mail's ``Ada <ada@example.org>, Ben <…>``."""
    text, entries, end = row.text, [], 0
    for word in _WORD.finditer(text):
        if _is_address(word[0]):
            name = text[end : word.start()].lstrip(")").rstrip("(").strip(_AROUND_A_NAME)
            entries.append(ListedPerson(row.line, name, word[0]))
            end = word.end()
    if len(entries) == 1 and not entries[0].name:
        return [ListedPerson(row.line, text[end:].strip(_AROUND_A_NAME + "()"), entries[0].address)]
    return entries or [ListedPerson(row.line, _short(text))]


def _short(text: str) -> str:
    line = plain_line(text)
    return line if len(line) <= 80 else line[:79] + "…"
