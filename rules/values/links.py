"""Links as people write them: [[Name]], [[Name|words]], [words](Name.md), and each with ! for a picture."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from rules.values.passages import without_passages
from rules.values.words import folded

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif")

_WORDS = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,100}+\])"
WIKI_LINK = re.compile(rf"(?P<embed>!?)\[\[(?P<inside>{_WORDS}{{1,600}}+)\]\]")
_NOT_A_SITE = r"(?!<?(?i:https?:|mailto:|//))"
_TO_A_FILE = (
    rf"(?P<image>!?)\[(?P<words>{_WORDS}{{0,600}}+)\]\({_NOT_A_SITE}"
    r"(?:<(?P<spaced>[^<>\n]{1,600}+)>|(?P<address>[^()\n]{1,600}?\.\w{2,8}(?:#[^()\n]{0,99}+)?(?=\))"
    r"|(?:[^()\s]|\([^()\s]{0,60}+\)){1,600}+))"
    r'(?: "[^"\n]{0,600}+")?\)'
)
# Other ways to name a file, none of which is drawn.
_FILE_NAMES = re.compile(
    rf"^ {{0,3}}\[[^\[\]\n]++\]: ++{_NOT_A_SITE}\S++$|<img [^<>]*+>"
    r"|!\[\[[^\[\]\n]*?\.(?:pdf|svg|mp[34]|wav|ogg|canvas)\b[^\[\]\n]*+\]\]",
    re.MULTILINE,
)
_LINK = re.compile(f"{WIKI_LINK.pattern}|{_TO_A_FILE}")
# "Room #4" and "Either / Or" are names, and have no heading or folder in them.
_HEADING = re.compile(r"(?<! )[#^].*")
_FOLDERS = re.compile(r"^.*(?<! )/(?! )")
_FILE_ENDING = re.compile(r"\.(?:md|markdown)$", re.IGNORECASE)

# Each true name that players have yet to learn, folded, with its alias.
Aliases = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Link:
    target: str
    words: str = ""
    embed: bool = False

    @classmethod
    def read(cls, inside: str, *, embed: bool = False) -> "Link":
        """From what is between the double brackets. In a table the bar is written with a backslash."""
        target, _, words = inside.replace("\\|", "|").partition("|")
        return cls(target.strip(), words.strip(), embed)

    @property
    def path(self) -> str:
        return _FILE_ENDING.sub("", _HEADING.sub("", self.target))

    @property
    def name(self) -> str:
        return _FOLDERS.sub("", self.path) or self.target.lstrip("#^")

    @property
    def keys(self) -> tuple[str, ...]:
        """The folded names that it may mean, the likelier first."""
        return tuple(dict.fromkeys((folded(self.target), folded(self.name))))

    @property
    def text(self) -> str:
        """What is read where it leads nowhere."""
        return self.words or self.name

    @property
    def is_picture(self) -> bool:
        return self.embed and self.path.lower().endswith(PICTURE_ENDINGS)

    def written(self, bar: str = "|") -> str:
        words = bar + self.words.replace("|", bar) if self.words else ""
        return f"{'!' if self.embed else ''}[[{self.target}{words}]]"


def _read(found: re.Match[str]) -> Link:
    if found["inside"]:
        return Link.read(found["inside"], embed=bool(found["embed"]))
    target = re.sub(r"[\[\]|\n\0]", " ", unquote(found["spaced"] or found["address"]))
    return Link(target.strip(), found["words"].strip(), bool(found["image"]))


def links_in(*texts: str) -> list[Link]:
    """Each one once, in order."""
    return list(dict.fromkeys(_read(found) for text in texts for found in _LINK.finditer(text)))


def replace_links(text: str, change: Callable[[Link], str | None]) -> str:
    """A link for which `change` gives None stays as it was typed."""

    def replacement(found: re.Match[str]) -> str:
        changed = change(_read(found))
        return found[0] if changed is None else changed

    return _LINK.sub(replacement, text)


def alias_for(link: Link, aliases: Mapping[str, str]) -> str:
    """What players read in its place, if its words are a true name."""
    return aliases.get(folded(link.text), "")


def without_secrets(text: str, aliases: Aliases) -> str:
    """A GM's text with no passages, and with each alias in place of a link that would spell a true name."""
    known_as = dict(aliases)

    def veiled(link: Link) -> str | None:
        return f"[[{alias}]]" if (alias := alias_for(link, known_as)) else None

    text = _FILE_NAMES.sub("", without_passages(text))
    return replace_links(text, veiled) if aliases else text


def for_players(text: str, aliases: Aliases, *, targets: bool = False) -> str:
    """A GM's text that can draw no pictures, whose names may be secrets too."""
    if not any(mark in text for mark in ("[", "%%", "<", "---", "+++")):
        return text
    text = replace_links(without_secrets(text, aliases), lambda link: "" if link.is_picture else None)
    return text if targets else without_targets(text)


def without_targets(text: str) -> str:
    """Only the words of each link are left, since what it leads to may be a secret."""

    def bare(link: Link) -> str | None:
        return (
            None
            if link.is_picture
            else replace_links(link.words, lambda inner: inner.words) or f"[[{link.name}]]"
        )

    return replace_links(text, bare)
