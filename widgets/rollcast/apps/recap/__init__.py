"""The evening in a journal, written up. docs/streaming/recap.md says what goes in and what stays out."""

from .formats import FORMATS, recap, recap_download

__all__ = ["FORMATS", "recap", "recap_download"]
