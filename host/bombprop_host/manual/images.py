"""Reads an owner's picture files: the logo, and the pictures on their pages."""

import io
import re
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from bombprop_host.common.errors import UserError
from bombprop_host.faceplates.drawing.pen import tag
from bombprop_host.knowledge import Drawing

LARGEST_FILE = 20_000_000  # bytes
SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
_SVG = "http://www.w3.org/2000/svg"
_PIXELS = 1400  # a side: about 240 to the inch in print
_WIDTH_MM, _HEIGHT_MM = 150, 110  # a picture is as large as fits in these
_PIXEL_MM = 0.35  # but a small bitmap is not blown up


def read(path: Path, description: str) -> Drawing:
    if not path.is_file():
        raise UserError(f"{path}: there is no such picture.")
    if path.stat().st_size > LARGEST_FILE:
        raise UserError(f"{path}: a picture has at most {LARGEST_FILE // 10**6} MB. Shrink it.")
    try:
        svg = _vector(path) if path.suffix.lower() == ".svg" else _bitmap(path.read_bytes())
    except (OSError, ValueError, SyntaxError, ZeroDivisionError, Image.DecompressionBombError):
        raise UserError(f"{path}: cannot read this picture. Save it as PNG, JPEG or SVG.") from None
    return Drawing(svg, description)


def _vector(path: Path) -> str:
    root = ElementTree.parse(path).getroot()
    if root.tag != f"{{{_SVG}}}svg":
        raise ValueError(root.tag)
    links = (
        value
        for image in root.iter(f"{{{_SVG}}}image")
        for name, value in image.attrib.items()
        if name.endswith("href")
    )
    if not all(link.startswith("data:") for link in links):
        raise UserError(f"{path}: it links to another picture. Embed that, or save it as PNG.")
    if "viewBox" not in root.attrib:
        sides = (re.sub("[a-z%]", "", root.get(side, "100")) for side in ("width", "height"))
        root.set("viewBox", "0 0 " + " ".join(sides))
    _left, _top, width, height = map(float, root.attrib["viewBox"].replace(",", " ").split())
    root.attrib |= _size(width, height, min(_WIDTH_MM / width, _HEIGHT_MM / height))
    return ElementTree.tostring(root, "unicode")


@lru_cache(maxsize=2)  # the studio judges the logo again after every change
def _bitmap(content: bytes) -> str:
    with Image.open(io.BytesIO(content)) as opened:
        photograph = opened.format in ("JPEG", "MPO")
        opened.draft("RGB", (_PIXELS, _PIXELS))
        image = ImageOps.exif_transpose(opened).convert("RGB" if photograph else "RGBA")
    image.thumbnail((_PIXELS, _PIXELS))
    form, saved = "jpeg" if photograph else "png", io.BytesIO()
    image.save(saved, form, quality=90)
    source = f"data:image/{form};base64,{b64encode(saved.getvalue()).decode()}"
    width, height = image.size
    size = _size(width, height, min(_WIDTH_MM / width, _HEIGHT_MM / height, _PIXEL_MM))
    picture = tag("image", href=source, width=width, height=height)
    return tag("svg", picture, xmlns=_SVG, viewBox=f"0 0 {width} {height}", **size)


def _size(width: float, height: float, scale: float) -> dict[str, str]:
    if scale <= 0:
        raise ValueError(scale)
    return {"width": f"{width * scale:.3f}mm", "height": f"{height * scale:.3f}mm"}
