"""Mails as a mail client saves them (.eml), alone or in a folder."""

import email
import email.policy
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import nullcontext
from email.message import EmailMessage
from pathlib import Path

from jasocial.errors import JaSocialError
from jasocial.files.source import ISO_2022_ESCAPE, STANDARD_INPUT, BadRow, Fields, mended

# Mail servers refuse less than this, attachments included.
MAX_MESSAGE_BYTES = 64 * 2**20
# Windows labels its own larger character sets with the standards' names, and ① is only in those.
WINDOWS_CHARSETS = {"shift_jis", "shift-jis", "sjis", "x-sjis", "windows-31j"}
KEPT_HEADERS = ("from", "to", "date", "subject")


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
        except (ValueError, IndexError, AttributeError, RecursionError):
            yield BadRow(name, "its headers are malformed", name)


def _message(file: Path) -> EmailMessage:
    with nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else file.open("rb") as stream:
        raw = stream.read(MAX_MESSAGE_BYTES + 1)
    if len(raw) > MAX_MESSAGE_BYTES:
        raise JaSocialError(f"it is over the limit of {MAX_MESSAGE_BYTES // 2**20} MiB")
    return email.message_from_bytes(raw.removeprefix(BOM_UTF8), policy=email.policy.default)


def _row(name: str, message: EmailMessage, encoding: str) -> Fields:
    headers = {header: str(mended(str(message.get(header, "")))) for header in KEPT_HEADERS}
    if not any(headers.values()) and "content-type" not in message:
        raise JaSocialError("it has no mail headers; --input-format text reads a plain mail")
    part = message.get_body(preferencelist=("plain", "html"))
    payload = None if part is None else part.get_payload(decode=True)
    if part is None or not isinstance(payload, bytes):
        raise JaSocialError("it has no text or HTML part")
    body = _decoded(payload, part.get_content_charset() or encoding)
    subject = f"件名：{headers['subject']}\n\n" if headers["subject"] else ""
    values: dict[str, object] = {"id": name, "email": subject + body.replace("\r\n", "\n")}
    return Fields(name, values, {"id": name, **headers, **values})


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
