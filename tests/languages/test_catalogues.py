"""An owner's own language or wording, from `bombprop translate` to the text in use."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bombprop_host.common import cache
from bombprop_host.common.errors import UserError
from bombprop_host.common.translation import (
    _,
    all_of,
    catalogues,
    locales,
    ngettext,
    pages,
    pgettext,
)
from bombprop_host.manual import extraction, seeds, translating


def write(folder, locale, entries, encoding="utf-8"):
    (folder / "locales").mkdir(exist_ok=True)
    path = folder / "locales" / f"{locale}.po"
    path.write_text(entries, encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_language_of_the_owners_falls_back_to_english(tmp_path, encoding):
    write(tmp_path, "it", 'msgid "Why?"\r\nmsgstr "Perché?"\r\n', encoding)
    assert "it" in locales.available(tmp_path)
    with catalogues.speaking("it", tmp_path):
        assert (_("Why?"), _("Because.")) == ("Perché?", "Because.")
        assert ngettext("wire", "wires", 2) == "wires"
    assert _("Why?") == "Why?"


def test_a_catalogue_is_read_once_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / "cache")
    rooms = [tmp_path / name for name in ("first", "copy", "reworded")]
    for room, word in zip(rooms, ["Come?", "Come?", "Cosa?"], strict=True):
        room.mkdir()
        write(room, "it", f'msgid "Why?"\nmsgstr "{word}"\n')
        assert catalogues.load("it", room).gettext("Why?") == word
    assert len(list((tmp_path / "cache/catalogues").iterdir())) == 2


def test_a_sentence_picks_the_form_of_a_word(tmp_path):
    write(
        tmp_path,
        "it",
        'msgctxt "colour"\nmsgid "red"\nmsgstr "rosso|rossa"\n\n'
        'msgid "A {colour} light."\nmsgstr "Una luce {colour:2}."\n\n'
        'msgid "{others} and {last}"\nmsgstr "{others} e {last}"\n',
    )
    with catalogues.speaking("it", tmp_path):
        red = pgettext("colour", "red")
        assert _("A {colour} light.").format(colour=red) == "Una luce rossa."
        assert all_of([red, "blu", red]) == "rosso, blu e rosso"


def test_a_page_is_translated_passage_by_passage(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("## Rules\n\n1. Pull\n   **one**.\n2. Wait.\n")
    assert seeds.passages(page) == ["Rules", "Pull **one**.", "Wait."]
    write(tmp_path, "it", 'msgid "Pull **one**."\nmsgstr "Tirane **uno**."\n')
    with catalogues.speaking("it", tmp_path):
        first, second = seeds.read(page, {})[1].items
    assert [(span.text, span.bold) for span in first if span.text][:2] == [
        ("Tirane ", False),
        ("uno", True),
    ]
    assert second[0].text == "Wait."


@pytest.mark.parametrize("wrong", ["{colore}", "{colour.__class__}", "{colour:999999}", "{", "{0}"])
def test_a_wrong_placeholder_is_refused_with_its_line(tmp_path, wrong):
    write(tmp_path, "it", f'\n\nmsgid "Press {{colour}}."\nmsgstr "Premi {wrong}."\n')
    with pytest.raises(UserError, match=r"it.po, line 3: .* Use only \{colour\}"):
        catalogues.load("it", tmp_path)


def test_a_line_that_is_not_gettext_is_refused(tmp_path):
    write(tmp_path, "it", 'msgid "Yes"\nSi\n')
    with pytest.raises(UserError, match="it.po, line 2"):
        catalogues.load("it", tmp_path)


@pytest.mark.parametrize("typed", ["Certo", '"Certo', '""Certo', '"Certo" # sure', '""\n"Certo'])
def test_a_translation_outside_its_quotes_is_refused_and_not_clipped(tmp_path, typed):
    write(tmp_path, "it", f'msgid "Yes"\nmsgstr {typed}\n')
    with pytest.raises(UserError, match=f"it.po, line {1 + len(typed.splitlines())}: .* quotes"):
        catalogues.load("it", tmp_path)


def test_a_word_processors_quotes_will_do(tmp_path):
    write(tmp_path, "it", 'msgid "Yes"\nmsgstr “Certo” \n')
    assert catalogues.load("it", tmp_path).gettext("Yes") == "Certo"


def test_updating_loses_no_translation(tmp_path):
    entries = 'msgid "Long gone."\nmsgstr "Sparito."\n\n'
    path = write(tmp_path, "it", entries + 'msgid "The status light"\nmsgstr "La spia"\n')
    texts = extraction.template(tmp_path)
    for _again in range(2):
        translating.update(texts, "it", tmp_path)
    assert '#~ msgstr "Sparito."' in path.read_text("utf-8")
    assert len(translating.untranslated(texts, "it", tmp_path)) == len(texts) - 1


def test_a_web_page_gets_only_the_texts_of_pages(tmp_path):
    entries = 'msgctxt "page"\nmsgid "Won"\nmsgstr "Vinto"\n\nmsgid "Hint"\nmsgstr "Aiuto"\n'
    write(tmp_path, "it", entries)
    app = web.Application()
    pages.add_texts(app, tmp_path)

    async def fetch():
        async with TestClient(TestServer(app)) as client:
            return [await (await client.get(f"/web/texts/{c}.json")).json() for c in ("it", "xx")]

    assert asyncio.run(fetch()) == [{"Won": "Vinto"}, {}]
