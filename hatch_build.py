"""Compiles the catalogues of translations into a wheel."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_CATALOGUES = "recurring/i18n/catalogues"


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        # An editable install runs from the checkout, which compiles its own.
        if version == "editable":
            return
        for source in Path(self.root, _CATALOGUES).glob("*.po"):
            compiled = Path(self._folder.name, f"{source.stem}.mo")
            with source.open("rb") as text, compiled.open("wb") as file:
                write_mo(file, read_po(text, abort_invalid=True))
            build_data["force_include"][str(compiled)] = f"{_CATALOGUES}/{compiled.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
