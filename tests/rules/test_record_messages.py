"""Records as they come out of a mail or a chat."""

import json
import re
import textwrap
from dataclasses import replace
from email.message import EmailMessage

import pytest

from games.rules import BadRecord, read_record
from tests.support.records import random_record

RECORD = replace(random_record(3, most_actions=40)[0], players=("Jörg O’Dea", "Zoë {1}"))
LINE = RECORD.to_text()
INDENTED = json.dumps(RECORD.to_json(), ensure_ascii=False, indent=2)
WRAPPED = textwrap.fill(LINE, 72, break_on_hyphens=False)


def as_mail(text):
    mail = EmailMessage()
    mail.set_content(text, cte="quoted-printable")
    return mail.as_bytes()


@pytest.mark.parametrize(
    "message",
    [
        f"```json\n{INDENTED}\n```",
        f"`{LINE.strip()}`",
        f"[12:03] Ada: {LINE}",
        f'Hi Ben,\n\nhere is "the game {{of Sunday}} :-[\n{WRAPPED}\n\n-- \nAda ' + "[" * 30,
        "On Monday, Ada wrote:\r\n" + textwrap.indent(WRAPPED, "> > ").replace("\n", "\r\n"),
        INDENTED.replace(" ", "\u00a0"),
        INDENTED.replace("\n", "\u200b\n"),
        re.sub(r'"(.*?)"', r"“\1”", LINE),
        re.sub(r'"(.*?)"', r"„\1“", WRAPPED, flags=re.DOTALL),
        LINE.replace('"Zoë {1}"', "“Zoë {1}”"),
    ],
    ids=range(10),
)
def test_a_record_in_a_message_is_the_same_record(message):
    assert read_record(message) == read_record(message.encode()) == RECORD


def test_curly_quotation_marks_in_a_name_stay():
    record = replace(RECORD, players=("Ada “Ace” L.", "> Ben"))
    assert read_record(f"Look: {record.to_text()}") == record


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (f"First: {LINE}Second: {LINE}", "more than one record"),
        (f"[{LINE}, {LINE}]", "more than one record"),
        (f"```\n{LINE[:400]}\n```", "cut off"),
        (as_mail(LINE), "a saved mail"),
        (r"{\rtf1\ansi \{" + LINE[1:], "formatted document"),
        ('Hi,\n> {"format": 1,\n> "actions": ["end",\n> ], "rules": 1}', "Line 3 has a comma"),
        ('Hi,\n> {"format": 1,\n> "actions" ["end"], "start": 0}', "line 3, column 13"),
    ],
    ids=range(7),
)
def test_a_message_that_gives_no_one_record_is_refused_with_the_cause(message, cause):
    with pytest.raises(BadRecord, match=cause):
        read_record(message)
