"""Reads one member of a large zip by its offset, without the zip's directory."""

import os
import stat
import struct
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from playgrade.intake.archives import ENCRYPTED
from playgrade.intake.collecting import MB, Refused

_LOCAL_HEADER = struct.Struct("<4s22xHH")  # the signature, and the lengths of the name and the extra field


@dataclass(frozen=True, slots=True)
class ZipMember:
    """Where one file lies in a zip."""

    archive: Path
    name: str
    offset: int
    size: int
    checksum: int
    method: int
    is_encrypted: bool
    is_link: bool

    @classmethod
    def of(cls, archive: Path, name: str, info: zipfile.ZipInfo) -> "ZipMember":
        is_encrypted, is_link = bool(info.flag_bits & ENCRYPTED), stat.S_ISLNK(info.external_attr >> 16)
        return cls(
            archive, name, info.header_offset, info.file_size, info.CRC, info.compress_type, is_encrypted, is_link
        )

    def read(self) -> bytes:
        """Return the member's bytes: never more than `size`, whatever it expands to."""
        if self.is_encrypted:
            raise Refused(f"{self.name} needs a password. Unpack the download, and grade the folder.")
        if self.method not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(f"{self.name} uses an unusual compression. Unpack the download, and grade the folder.")
        try:
            with self.archive.open("rb") as stream:
                data = self._read_from(stream)
        except (OSError, ValueError, struct.error, zlib.error):
            data = None
        if data is None or len(data) != self.size or zlib.crc32(data) != self.checksum:
            raise Refused(f"{self.name} is damaged in the download. Download it again.")
        return data

    def _read_from(self, stream: BinaryIO) -> bytes | None:
        stream.seek(self.offset)
        signature, name_length, extra_length = _LOCAL_HEADER.unpack(stream.read(_LOCAL_HEADER.size))
        if signature != b"PK\x03\x04":
            return None
        stream.seek(name_length + extra_length, os.SEEK_CUR)
        if self.method == zipfile.ZIP_STORED:
            return stream.read(self.size)
        inflater, data = zlib.decompressobj(-zlib.MAX_WBITS), bytearray()
        while len(data) < self.size and not inflater.eof and (piece := stream.read(min(self.size + 256, MB))):
            data += inflater.decompress(piece, self.size - len(data))
        return bytes(data)
