"""Reading a ZIP file, with limits on how much it can unpack to."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from recurring.i18n import _, ngettext
from recurring.transfer.items import UNPACKED_LIMIT, refusal

_FILES_LIMIT = 2000


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """An open ZIP file. Opening raises Invalid if it is damaged or over a limit."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        with _unless_damaged():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        files = [each for each in self._zip.infolist() if not each.filename.endswith("/")]
        self.names = sorted(each.filename for each in files if "__MACOSX" not in each.filename)
        if len(self.names) > _FILES_LIMIT:
            raise refusal(
                ngettext(
                    "A ZIP file can hold {count} file at most.",
                    "A ZIP file can hold {count} files at most.",
                    _FILES_LIMIT,
                )
            )
        if sum(each.file_size for each in files) > UNPACKED_LIMIT:
            raise refusal(
                _(
                    "A ZIP file can be {megabytes} MB at most when unpacked.",
                    megabytes=UNPACKED_LIMIT // 2**20,
                )
            )
        for each in files:
            # Only these two methods decompress incrementally, and so stop at the declared size.
            if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise refusal(
                    _(
                        "{filename} is packed in an unusual way. Zip it again.",
                        filename=each.filename,
                    )
                )

    def read(self, name: str) -> bytes:
        return self.read_start(name, self._zip.getinfo(name).file_size + 1)

    def read_start(self, name: str, size: int) -> bytes:
        """Returns at most `size` bytes from the start of the named file."""
        with _unless_damaged(), self._zip.open(name) as packed:
            return packed.read(size)


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """Turns the errors that a broken ZIP file causes into a refusal of the import."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise refusal(
            _("That ZIP or .xlsx file is damaged, cut short or needs a password.")
        ) from None
