import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bombprop_host.sheets import format as sheet_format
from bombprop_host.sheets.__main__ import main
from bombprop_host.sheets.format import Sheet, pack, unpack


def test_a_glyph_is_rows_of_column_bytes_with_the_top_pixel_in_bit_0():
    picture = Image.new("1", (2, 16))
    for pixel in [(0, 0), (1, 7), (0, 9)]:
        picture.putpixel(pixel, 1)
    sheet = Sheet.from_images([Image.new("1", (2, 16)), picture])
    assert sheet.to_bytes() == bytes([2, 2, 32, 2, 0, 0, 0, 0, 0x01, 0x80, 0x02, 0x00])
    assert sheet.glyph("!") == sheet.glyph(1) == b"\x01\x80\x02\x00"


@settings(max_examples=30)
@given(st.binary(min_size=12, max_size=12), st.sampled_from([1, 3, 4, 12]))
def test_bytes_survive_becoming_an_image(data, width):
    assert pack(unpack(data, width)) == data


@pytest.mark.parametrize("key", ["ß", "\n", -1, 190])
def test_a_glyph_outside_the_sheet_is_refused(key):
    with pytest.raises(KeyError):
        Sheet.load("large").glyph(key)


def test_a_sheet_that_is_cut_short_is_refused():
    with pytest.raises(ValueError, match="header"):
        Sheet.from_bytes(Sheet.load("small").to_bytes()[:-6])


@pytest.mark.parametrize("sizes", [[(4, 7)], [(4, 16), (8, 8)]])
def test_images_must_share_a_size_of_whole_rows(sizes):
    with pytest.raises(ValueError, match="one size"):
        Sheet.from_images([Image.new("1", size) for size in sizes])


def test_rebuilding_writes_only_the_named_sheet(tmp_path, monkeypatch):
    committed = Sheet.load("small")
    monkeypatch.setattr(sheet_format, "FILE", tmp_path / "sheets.bin")
    sheet_format.FILE.touch()
    main(["small"])
    assert sheet_format.names() == ["small"]
    assert Sheet.load("small") == committed


def test_rebuilding_an_unknown_sheet_lists_the_known_ones(capsys):
    with pytest.raises(SystemExit):
        main(["smal"])
    assert "keypads" in capsys.readouterr().err
