"""The watchlist's changes as messages for a chat's webhook."""

from collections.abc import Iterator, Sequence

from porteira.answers.records import Record
from porteira.core.language import _
from porteira.present import change_words
from porteira.present.terminal import plain_text

# Slack cuts a longer text into several messages, and Mattermost may refuse it.
_LONGEST_MESSAGE, _LONGEST_LINE = 3900, 1000
# A listed name must not call a whole channel, or become a link.
_AS_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@\u200b", "\n": " "})


def change_messages(changes: Sequence[Record]) -> Iterator[tuple[str, int]]:
    """Yield each message, oldest first, with the number of the last change in it."""
    heading = _("porteira: changes on the watchlist")
    text, last = heading, 0
    for found in sorted(changes, key=lambda each: each["change_number"]):
        line = plain_text(change_words.line(found)).translate(_AS_TEXT)[:_LONGEST_LINE]
        line = line.replace("](", "] (")
        if len(text) + len(line) > _LONGEST_MESSAGE:
            yield text, last
            text = heading
        text, last = f"{text}\n• {line}", found["change_number"]
    if last:
        yield text, last
