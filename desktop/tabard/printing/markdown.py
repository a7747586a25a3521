"""A fight's log as Markdown."""

import re
from collections.abc import Iterable

from tabard.rules.play.events import Event, Tone
from tabard.rules.text import one_line


def literal(text: str) -> str:
    """`text` on one line, with everything escaped that Markdown or HTML would act on."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", one_line(text))
    # At the start of a list item, these would open a list of their own.
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", escaped)


def log_as_markdown(title: str, summary: Iterable[str], events: Iterable[Event]) -> str:
    lines = [f"# {literal(title)}", "", *(f"- {literal(line)}" for line in summary), ""]
    for event in events:
        text = literal(event.text)
        if event.tone is Tone.HEADING:
            lines += ["", f"## {text}", ""]
        else:
            text = f"**{text}**" if event.tone is Tone.RULING else text
            lines.append(
                f"- {text} — {literal(event.arithmetic)}" if event.arithmetic else f"- {text}"
            )
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"
