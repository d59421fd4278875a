"""The languages that there are, and their catalogues.

A wheel has compiled catalogues. A checkout has only their source, which is compiled in memory at
first use, so that it is never stale.
"""

import gettext
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from pathlib import Path

from babel import Locale

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = (ENGLISH, *sorted({each.stem for each in CATALOGUES.glob("*.[pm]o")}))


def own_name(language: str) -> str:
    """Returns a language's name as its speakers would find it in a menu, such as "Français"."""
    name = Locale.parse(language).get_language_name() or language
    return name[0].upper() + name[1:]


def language_among(tags: Iterable[str], otherwise: str = ENGLISH) -> str:
    """Returns our language for the first tag that has one, such as "de" for "de-AT"."""
    wanted = (tag.partition("-")[0].lower() for tag in tags)
    return next((each for each in wanted if each in LANGUAGES), otherwise)


@cache
def catalogue_of(language: str) -> gettext.NullTranslations:
    source = CATALOGUES / f"{language}.po"
    if source.exists():
        return gettext.GNUTranslations(_compiled(source))
    if source.with_suffix(".mo").exists():
        return gettext.GNUTranslations(BytesIO(source.with_suffix(".mo").read_bytes()))
    # English has no catalogue, since the messages are written in it.
    return gettext.NullTranslations()


def _compiled(source: Path) -> BytesIO:
    # These are imported late, since neither English nor a wheel needs them.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return compiled
