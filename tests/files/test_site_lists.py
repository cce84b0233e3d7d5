import csv
import io
import random

import openpyxl
import pytest

from carragent_crawler.errors import InputError
from carragent_crawler.files.site_lists import read_known_sites, read_sites

SITES = ["fournil.example", "xn--caf-dma.example", "roy.test"]
ROWS = [
    ["Fournil, Le", "fournil.example", "a@gmail.com"],
    ["Café; bistro", "https://www.café.example/menu", ""],
    ['Chez "Roy"', "www.roy.test/", "roy@roy.test"],
]


def saved(tmp_path, content, name="sites.csv"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("read", [read_sites, read_known_sites])
def test_a_file_as_people_save_it_reads_as_a_clean_one(tmp_path, read):
    chance = random.Random(4180)
    for _ in range(150):
        header = [
            "Entreprise",
            chance.choice(["Site web", "WEBSITE", "url", "Domaine"]),
            "Courriel",
        ]
        order, case = chance.sample(range(3), 3), chance.choice([str, str.upper])
        rows = [[case(row[column]) for column in order] for row in [header, *ROWS]]
        rows.insert(chance.randrange(5), chance.choice([[], ["", "", ""]]))
        title = chance.choice([[], [["Mes prospects, été 2026"]], [["Liste", "", ""], []]])
        text = io.StringIO()
        ends, separator = chance.choice(["\n", "\r\n", "\r"]), chance.choice(",;\t")
        csv.writer(text, delimiter=separator, lineterminator=ends).writerows(title + rows)
        content = text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))

        found = read(saved(tmp_path, content))
        assert (list(found.urls), found.unusable) == (SITES, []), content


def test_xlsx(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["Ma liste"], [], ["Nom", "Site Internet", "Courriel"], *ROWS]:
        workbook.active.append(row)
    workbook.save(path := tmp_path / "sites.xlsx")
    assert list(read_sites(path).urls) == SITES


def test_rows_of_no_use_are_reported(tmp_path):
    found = read_sites(saved(tmp_path, "roy.test\nà venir\x1b[0m\nROY.test\nmailto:a@b.test\n"))
    assert list(found.urls) == ["roy.test"]
    assert [line.partition(":")[0] for line in found.report()] == [
        "sites.csv, row 2",
        "sites.csv, row 4",
    ]
    assert "\x1b" not in "".join(found.report())


def test_a_crm_export_also_names_businesses_by_their_email(tmp_path):
    text = "Name,Email\nRoy,Jo@Roy.test\nLee,lee@hotmail.com\n"
    assert list(read_known_sites(saved(tmp_path, text)).urls) == ["roy.test"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "names no site"),
        (b"Name,Town\nRoy,Magog\n", "names no site"),
        (b"PK\x03\x04broken", "not a readable xlsx"),
        (b"a.test\n" * 101_000, "more than 100,000 rows"),
    ],
    ids=["empty", "no address", "broken xlsx", "too long"],
)
def test_a_bad_file_is_refused(tmp_path, content, words):
    with pytest.raises(InputError, match=words):
        read_sites(saved(tmp_path, content))
