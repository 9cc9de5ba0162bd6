import pytest

from games.club import list_reader
from games.common.errors import Invalid

ADA, BEN = ("Ada Löw", "ada@example.org"), ("Ben", "ben@example.org")


def people(text):
    return [(entry.name, entry.address) for entry in list_reader.read(text).entries]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Löw,ada@example.org\nBen,ben@example.org",
        "\ufeffName;E-Mail-Adresse\r\nAda Löw;ada@example.org\r\nBen;ben@example.org\r\n",
        "ada@example.org\tAda Löw\rben@example.org\tBen\r",
        'sep=;\n"Email";"Name"\n"ada@example.org";"Ada Löw"\n"ben@example.org";"Ben"',
        "Members, 2027;;\n;;\nNr;Name;Mail\n1;Ada Löw;ada@example.org\n;;\n2;Ben;ben@example.org",
        "Our members\n\n1, Ada Löw , ada@example.org ,+49 89 1234\n2,Ben,ben@example.org,",
        "Ask bea@example.org\nName,Email\nAda Löw,ada@example.org\nName,Email\nBen,ben@example.org",
        "Vorname;Name;Ort;E-Mail\nAda;Löw;Ulm;ada@example.org\nBen;;Linz;ben@example.org",
        "Surname,First name,Email\nLöw,Ada,ada@example.org\n,Ben,ben@example.org",
        "Name,Nickname,Email\nA. L.,Ada Löw,ada@example.org\nB. K.,Ben,ben@example.org",
        "Name,Contact\nAda Löw,mailto:ada@example.org\nBen,ben@example.org",
        'Name,Email,Note\nAda Löw,ada@example.org,"two\nlines"\nBen,ben@example.org,',
        "邮箱，姓名\nada@example.org，Ada Löw\nben@example.org，Ben",
        "Ada Löw <ada@example.org>, Ben <ben@example.org>",
        '"Ada Löw" <ada@example.org>; Ben <ben@example.org>;',
        "- Ada Löw (ada@example.org)\n- Ben: ben@example.org",
        "ada@example.org Ada Löw\nBen ben@example.org",
        "Ada Löw,ada@example.org\nBen;ben@example.org",
        "Name,Email\nAda Löw <ada@example.org>\nBen,ben@example.org",
        "| Name | Email |\n|---|---|\n| Ada Löw | ada@example.org |\n| Ben | ben@example.org |",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved_or_typed(text):
    assert people(text) == [ADA, BEN]


def test_lines_are_counted_as_in_the_file_and_titles_are_reported():
    reading = list_reader.read('Club\n\nName,Email,Note\nAda,ada@example.org,"a\nb"\nBen,,\n')
    assert reading.passed_over == [(1, "Club"), (3, "Name, Email, Note")]
    assert [(entry.line, entry.name) for entry in reading.entries] == [(4, "Ada"), (6, "Ben")]


@pytest.mark.parametrize("first", ["Nick,nick.example.org", "Ada,ada.gmail.com", "Ada,ada@"])
def test_a_first_person_with_a_bad_address_is_not_taken_for_a_title(first):
    reading = list_reader.read(f"{first}\nBen,ben@example.org")
    assert (reading.passed_over, len(reading.entries)) == ([], 2)


def test_a_name_is_not_guessed_among_several_cells():
    [entry] = list_reader.read("Ada,Ulm,ada@example.org").entries
    assert "Put the headings Name and Email above them" in entry.problem


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        ("Jürgen;j@example.org".encode("cp1252"), "save it as “CSV UTF-8”"),
        ("Ada\tada@example.org".encode("utf-16"), "save it as “CSV UTF-8”"),
        ("Ada\tada@example.org".encode("utf-16-le"), "save it as “CSV UTF-8”"),
        (b"", "no email address"),
        (b"Name,Email,Mail\nAda,a@example.org,b@example.org", "one of these: Email, Mail"),
        (b'Name,Email,Note\nAda,a@example.org,"x\nBen,b@example.org,', "Line 2 has a quotation"),
        (b"Ada,ada@example.org\n" * 1001, "at most 1,000 people"),
        (b"x" * (1024 * 1024 + 1), "The limit is 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_gets_advice(data, advice):
    with pytest.raises(Invalid, match=advice):
        list_reader.read(list_reader.decode(data))
