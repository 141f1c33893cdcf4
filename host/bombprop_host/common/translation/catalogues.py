"""Reads the gettext catalogues: ours, and the owner's, which come first."""

import gettext
import hashlib
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from string import Formatter

import babel
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from bombprop_host.common.cache import cached
from bombprop_host.common.errors import UserError
from bombprop_host.common.text_files import open_text
from bombprop_host.common.translation import catalogue
from bombprop_host.common.translation.locales import files

LONGEST_FILE = 2_000_000  # characters
_LINE_WITH_TEXT = re.compile(r'(?:msg\S+\s+|(?="))(.*)')
# Lines that gettext's tools write or allow, that Babel refuses, and that no translation needs.
_SKIPPED = re.compile(
    r"""^[ \t]*(
        \#~?\|                                                # an entry's earlier English
      | \#-                                                   # a ruled line
      | "Plural-Forms:.*INTEGER | "Content-Type:.*CHARSET     # a template's blanks
      | "POT?-\w+-Date:(?!\ [\d-]{10}\ \d\d:\d\d[+-]\d{4})    # a date in another form
    ).*""",
    re.MULTILINE | re.VERBOSE,
)
_QUOTED = re.compile(r'["“”„].*["“”]')


@contextmanager
def speaking(locale: str, folder: Path) -> Iterator[None]:
    """Within this, `_` gives that language, in this thread or task alone."""
    token = catalogue.set(load(locale, folder))
    try:
        yield
    finally:
        catalogue.reset(token)


def load(locale: str, folder: Path) -> gettext.NullTranslations:
    """Each text comes from the owner's catalogue, or else from ours, or else stays English."""
    return _chain(tuple((path, _stamp(path)) for path in files(locale, folder)))


def read(path: Path) -> Catalog:
    """Refuses a file with a mistake that would otherwise show only in the middle of a game."""
    return _read(path, _stamp(path))


def is_translated(message: Message | None) -> bool:
    return message is not None and not message.fuzzy and all(forms(message.string))


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """The singular and plurals of a message, or its one text."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def placeholders(text: str) -> set[str]:
    """Raises ValueError for stray braces, and for a format other than the number of a form."""
    found = set()
    for _text, name, spec, conversion in Formatter().parse(text):
        if conversion or not re.fullmatch(r"\d?", spec or ""):
            raise ValueError(name)
        if name is not None:
            found.add(name)
    return found


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=16)
def _read(path: Path, stamp: tuple[int, int]) -> Catalog:
    with open_text(path.open("rb")) as file:
        text = file.read(LONGEST_FILE + 1)
    if len(text) > LONGEST_FILE:
        raise UserError(f"{path}: a catalogue has at most {LONGEST_FILE} characters.")
    _check_quotes(path, text)
    text = _SKIPPED.sub("", text).replace('\t"', ' "')
    try:
        messages = read_po(io.StringIO(text), abort_invalid=True)
        gettext.c2py(messages.plural_expr)
    except PoFileError as error:
        raise UserError(
            f"{path}, line {error.lineno + 1}: this is not a line of a .po file. "
            'A translation is written as msgstr "the words".'
        ) from None
    except (ValueError, LookupError) as error:
        raise UserError(f"{path}: its heading cannot be read ({error}). Mend it.") from None
    _check_charset(path, messages.charset)
    messages.charset = "utf-8"
    for message in messages:
        if message.id and is_translated(message):
            _check_placeholders(path, message)
    return messages


def _check_charset(path: Path, charset: str) -> None:
    """Text is read as Unicode or as western European, so any other would come out garbled."""
    is_known = re.search(r"utf|ascii|1252|latin.?[19]$|8859.15?$", charset, re.IGNORECASE)
    if not is_known and "\ufffd" in path.read_text("utf-8", "replace"):
        raise UserError(
            f"{path}: its heading says charset={charset}. Save it as UTF-8, and write that there. "
            f"`msgconv -t UTF-8 -o {path.name} {path.name}` does both."
        )


def _check_quotes(path: Path, text: str) -> None:
    """Babel drops a text's first and last character without looking: rosso would become oss."""
    for number, line in enumerate(text.split("\n"), 1):
        found = _LINE_WITH_TEXT.fullmatch(line.strip())
        if found and not _QUOTED.fullmatch(found[1]):
            raise UserError(
                f"{path}, line {number}: the text must be between quotes, with nothing after "
                'them. A translation is written as msgstr "the words".'
            )


def _check_placeholders(path: Path, message: Message) -> None:
    known = {name for text in forms(message.id) for name in re.findall(r"\{(\w*)[:!}]", text)}
    try:
        fits = not known or all(placeholders(text) <= known for text in forms(message.string))
    except ValueError:
        fits = False
    if not fits:
        names = ", ".join(f"{{{name}}}" for name in sorted(known))
        raise UserError(
            f"{path}, line {message.lineno}: the translation has braces that its English lacks. "
            f"Use only {names}, untranslated."
        )


@lru_cache(maxsize=16)
def _chain(stamped: tuple[tuple[Path, tuple[int, int]], ...]) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for path, _when in stamped:
        chain.add_fallback(gettext.GNUTranslations(io.BytesIO(_compiled(path))))
    return chain


def _compiled(path: Path) -> bytes:
    """As a .mo file. It is kept in the user's cache, since Babel is slow to read a .po file."""
    with path.open("rb") as file:
        inputs = {
            "catalogue": hashlib.file_digest(file, "sha256").digest(),
            "reader": Path(__file__).read_bytes(),
            "babel": babel.__version__.encode(),
        }
    return cached("catalogues", inputs, lambda: {"mo": _as_mo(read(path))})["mo"]


def _as_mo(messages: Catalog) -> bytes:
    done, compiled = Catalog(fuzzy=False), io.BytesIO()
    done.mime_headers = messages.mime_headers
    for message in filter(is_translated, messages):  # Babel fills empty plurals with English
        if message.id:
            done[message.id] = message
    write_mo(compiled, done)
    return compiled.getvalue()
