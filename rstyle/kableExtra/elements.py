"""HTML as a tree. Text and attributes are escaped when it is written, and nowhere else."""

import html
from dataclasses import dataclass, field
from html.parser import HTMLParser

from rstyle.syntax.names import words

_BLOCKS = words("caption div table tbody td tfoot th thead tr")
_VOID = words("br col hr img input wbr")


@dataclass(eq=False)
class Element:
    """A tag, with the elements and the plain text inside it."""

    tag: str
    children: list["Element | str"] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)

    def within(self, *tags: str) -> list["Element"]:
        """Its own children with one of these tags, or with any."""
        elements = (child for child in self.children if isinstance(child, Element))
        return [child for child in elements if child.tag in tags or not tags]

    def extend(self, attribute: str, text: str, gap: str = "") -> None:
        """Add to an attribute, after a `gap` if it was there before."""
        old = self.attributes.get(attribute)
        self.attributes[attribute] = text if old is None else old + gap + text

    def __str__(self) -> str:
        """As R's xml2 writes it, which breaks lines in and after a block where no text is."""
        pairs = self.attributes.items()
        opening = "".join(f' {name}="{_escaped(value, quote=True)}"' for name, value in pairs)
        parts = [f"<{self.tag}{opening}>"]
        breaks = self.tag in _BLOCKS and len(self.children) > 1
        for before, child in zip([None, *self.children], self.children):
            may_break = isinstance(before, Element) and before.tag in _BLOCKS if before else breaks
            parts += [_escaped(child) if isinstance(child, str) else "\n" * may_break + str(child)]
        parts += ["\n"] * (breaks and isinstance(self.children[-1], Element))
        return "".join(parts + [f"</{self.tag}>"] * (self.tag not in _VOID))


def _escaped(text: str, quote: bool = False) -> str:
    safe = html.escape(text, quote=False)
    return safe.replace('"', "&quot;") if quote else safe


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, [], {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        self.open += [element] * (tag not in _VOID)

    def handle_endtag(self, tag: str) -> None:
        """It closes whatever was left open inside it."""
        if depths := [depth for depth, element in enumerate(self.open) if element.tag == tag]:
            del self.open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def parsed(markup: str) -> list[Element | str]:
    """The elements and the text of some HTML."""
    reader = _Reader()
    reader.feed(markup)
    reader.close()
    return reader.open[0].children


def content(text: str, escape: bool) -> list[Element | str]:
    """A label with its line breaks: as text or, if the user asks, as HTML."""
    return parsed((_escaped(text) if escape else text).replace("\n", "<br>"))
