"""Mails as a mail client saves them (.eml), alone or in a folder."""

import email
import email.policy
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import nullcontext
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import EmailMessage, MIMEPart
from pathlib import Path
from typing import cast

from jasocial.errors import JaSocialError
from jasocial.files.source import ISO_2022_ESCAPE, STANDARD_INPUT, BadRow, Fields, mended

# Mail servers refuse less than this, attachments included.
MAX_MESSAGE_BYTES = 64 * 2**20
# Windows labels its own larger character sets with the standards' names, and ① is only in those.
WINDOWS_CHARSETS = {"shift_jis", "shift-jis", "sjis", "x-sjis", "windows-31j"}
KEPT_HEADERS = ("from", "to", "date", "subject")
TRANSFER = "content-transfer-encoding"
# The package takes neither a lone CR nor padding for the end of a quoted-printable line.
LINE_END = re.compile(rb"(?<==)[ \t]+(?:\r\n?|\n)|\r\n?")
ENCODED_WORDS = re.compile(r"(?:=\?[^\s?]+\?[BQ]\?[^?]*\?=(?:\s+(?==\?))?)+", re.IGNORECASE)
# In format=flowed (RFC 3676) a space at its end says that a line goes on. Quotations can stay cut.
FLOWING = re.compile(r"^(?!>|-- $)(.*) \n(?![>\n])", re.MULTILINE)


def eml_rows(path: Path, encoding: str) -> Iterator[Fields | BadRow]:
    """A row for each message, named by its file. `encoding` serves one that states no charset."""
    files = [path]
    if path.is_dir():
        # macOS leaves a ._ file beside each one that it copies to another system's disk.
        files = [file for file in sorted(path.rglob("[!.]*.[eE][mM][lL]")) if file.is_file()]
        if not files:
            raise JaSocialError(f"{path} is a folder with no .eml file")
    for file in files:
        name = str(mended(file.name if file == path else file.relative_to(path).as_posix()))
        try:
            yield _row(name, _message(file), encoding)
        except OSError as error:
            yield BadRow(name, f"can't read it: {error.strerror}", name)
        except JaSocialError as error:
            yield BadRow(name, str(error), name)
        # The package notes most defects, but its header parser raises on some.
        except (ValueError, IndexError, AttributeError, RecursionError, HeaderParseError):
            yield BadRow(name, "its headers are malformed", name)


def _message(file: Path) -> EmailMessage:
    with nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else file.open("rb") as stream:
        raw = stream.read(MAX_MESSAGE_BYTES + 1)
    if len(raw) > MAX_MESSAGE_BYTES:
        raise JaSocialError(f"it is over the limit of {MAX_MESSAGE_BYTES // 2**20} MiB")
    lines = LINE_END.sub(b"\n", raw.removeprefix(BOM_UTF8))
    return email.message_from_bytes(lines, policy=email.policy.default)


def _row(name: str, message: EmailMessage, encoding: str) -> Fields:
    headers = {header: str(mended(str(message.get(header, "")))) for header in KEPT_HEADERS}
    if not any(headers.values()) and "content-type" not in message:
        raise JaSocialError("it has no mail headers; --input-format text reads a plain mail")
    if not (texts := [_text(part, encoding) for part in _shown_parts(message)]):
        raise JaSocialError("it has no text or HTML part")
    headers["subject"] = _subject(message, encoding)
    subject = f"件名：{headers['subject']}\n\n" if headers["subject"] else ""
    values: dict[str, object] = {"id": name, "email": subject + "\n".join(texts)}
    return Fields(name, values, {"id": name, **headers, **values})


def _subject(message: EmailMessage, encoding: str) -> str:
    """Not as the package reads it, which knows none of Windows' characters, such as ① and 髙."""

    def decoded(words: re.Match[str]) -> str:
        return "".join(
            _decoded(payload, str(charset).partition("*")[0])
            for payload, charset in decode_header(words[0])
        )

    raw = next((value for name, value in message.raw_items() if name.lower() == "subject"), "")
    if not raw.isascii() or ISO_2022_ESCAPE.search(raw):
        raw = _decoded(raw.encode("ascii", "surrogateescape"), encoding)
    return ENCODED_WORDS.sub(decoded, raw.replace("\n", "")).strip()


def _shown_parts(message: MIMEPart) -> Iterator[MIMEPart]:
    """Apple Mail cuts the text into a part on each side of an attachment."""
    if message.get_content_type() == "multipart/mixed" and not message.is_attachment():
        for part in message.iter_parts():
            if not part.get_filename():
                yield from _shown_parts(part)
    elif (body := message.get_body(preferencelist=("plain", "html"))) is not None:
        yield body


def _text(part: MIMEPart, encoding: str) -> str:
    if transfer := part[TRANSFER]:
        # With so much as a space beside its name, the package would leave the part encoded.
        part.replace_header(TRANSFER, transfer.cte)
    payload = cast("bytes", part.get_payload(decode=True))
    text = _decoded(payload, part.get_content_charset() or encoding).replace("\r\n", "\n")
    layout, delete_space = (str(part.get_param(name)).lower() for name in ("format", "delsp"))
    if layout == "flowed":
        return FLOWING.sub(r"\1" if delete_space == "yes" else r"\1 ", text)
    return text


def _decoded(payload: bytes, charset: str) -> str:
    codec = "cp932" if charset in WINDOWS_CHARSETS else charset
    if charset == "iso-2022-jp" and b"\x1b(I" in payload:
        codec = "iso2022_jp_ext"
    elif charset == "iso-2022-jp":
        # JIS X 0213 has ① and ㈱ where Outlook puts them.
        codec, payload = "iso2022_jp_2004", payload.replace(b"\x1b$B", b"\x1b$(Q")
    try:
        text = payload.decode(codec)
    except LookupError:
        raise JaSocialError(f'its charset "{charset}" is unknown') from None
    except UnicodeError:
        raise JaSocialError(
            f"its text is not {charset}; --encoding names the charset of a mail that states none"
        ) from None
    if ISO_2022_ESCAPE.search(text):
        raise JaSocialError(f"its text is not {charset}; use --encoding iso-2022-jp")
    return text
