"""Pictures as phones and drawing programs save them, made small, upright and free of metadata."""

from __future__ import annotations

import io
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from rollcast_rules.base.errors import Refused

from .browser import IN_BROWSER

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 70_000_000  # a "64 megapixel" camera's, and a little more
ENDINGS = ("png", "jpg", "jpeg", "jfif", "webp", "gif", "avif", "bmp", "tif", "tiff")
# How each format begins, by the name of Pillow's plugin. `Image.open` would try them all, and warn of a large photo.
_FORMATS = {"Png": rb"\x89PNG", "Jpeg": rb"\xff\xd8\xff", "WebP": rb"RIFF....WEBP", "Gif": rb"GIF8", "Bmp": rb"BM"}
_FORMATS |= {"Tiff": rb"II\*\0|MM\0\*", "Avif": rb"....ftyp(?:....){0,15}?avi"}
_MOST_BARE_BYTES = 3_000_000
_FACE = (0.5, 0.2)  # where a tall picture is cropped
_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Picture:
    """A size that pictures are scaled down to. Called with a file's bytes, it gives a media type and new bytes."""

    width: int
    height: int
    square: bool = False  # cropped to a square
    lossless: bool = False

    def __call__(self, data: bytes) -> tuple[str, bytes]:
        if IN_BROWSER and _is_bare_webp(data):  # as a site's are, which so does without Pillow
            return "image/webp", data
        try:
            written = io.BytesIO()
            self._scaled(_opened(data)).save(written, "WEBP", quality=82, lossless=self.lossless)
        except Refused:
            raise
        except ModuleNotFoundError:
            raise Refused("browser.no-pillow") from None
        except Exception:  # Pillow's decoders raise all sorts
            raise Refused("picture.damaged") from None
        return "image/webp", written.getvalue()

    def _scaled(self, image: Image) -> Image:
        from PIL import Image as Images
        from PIL import ImageOps

        longest = max(self.width, self.height)
        image.draft(None, (2 * longest, 2 * longest))  # a JPEG is then decoded at a fraction of its size
        image.load()
        profile, turn = image.info.get("icc_profile"), _orientation(image)
        image = _with_plain_channels(image)
        image.info = {}
        image.getexif().clear()
        image.getexif()[_ORIENTATION] = turn
        ImageOps.exif_transpose(image, in_place=True)
        box = (0, 0, *image.size)
        if self.square:
            side = min(image.size)
            left, top = round((image.width - side) * _FACE[0]), round((image.height - side) * _FACE[1])
            box = left, top, left + side, top + side
        width, height = box[2] - box[0], box[3] - box[1]
        scale = min(1, self.width / width, self.height / height)
        size = max(1, round(width * scale)), max(1, round(height * scale))
        image = _in_srgb(image.resize(size, Images.Resampling.LANCZOS, box, reducing_gap=3), profile)
        return Images.frombytes(image.mode, image.size, image.tobytes())  # the pixels, and nothing else


PORTRAIT = Picture(256, 256, square=True)
HANDOUT = Picture(1792, 1400)


def _is_bare_webp(data: bytes) -> bool:
    """Whole, no larger than a handout may be, and with no metadata: an extended one may have transparency only."""
    whole = data[:4] == b"RIFF" and int.from_bytes(data[4:8], "little") + 8 == len(data) <= _MOST_BARE_BYTES
    return whole and (data[8:16] in (b"WEBPVP8 ", b"WEBPVP8L") or (data[8:16], data[20:21]) == (b"WEBPVP8X", b"\x10"))


def _opened(data: bytes) -> Image:
    """Opens a picture by what the file holds, whatever its name ends in. Only its header is read."""
    kind = next((kind for kind, start in _FORMATS.items() if re.match(start, data, re.DOTALL)), None)
    if kind is None:
        raise Refused("picture.heic" if data[4:11] in (b"ftyphei", b"ftypmif") else "picture.other-format")
    if data[8:16] == b"WEBPVP8X":  # opening it would reserve all the memory that it claims to need
        _refuse_if_huge(*(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27)))
    plugin = import_module(f"PIL.{kind}ImagePlugin")
    if kind == "Avif" and not plugin.SUPPORTED:
        raise Refused("picture.no-avif")
    image: Image = getattr(plugin, f"{kind}ImageFile")(io.BytesIO(data))
    _refuse_if_huge(*image.size)
    return image


def _refuse_if_huge(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Refused("picture.too-many-pixels", width=width, height=height, most=MOST_PIXELS // 1_000_000)


def _orientation(image: Image) -> object:
    with suppress(Exception):  # garbled metadata does not spoil the picture
        return image.getexif().get(_ORIENTATION, 1)
    return 1


def _with_plain_channels(image: Image) -> Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")


def _in_srgb(image: Image, profile: bytes | None) -> Image:
    """The colour profile goes with the other metadata, so it is applied first."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(Exception):  # it is damaged, or is for other channels
            from PIL import ImageCms

            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)
