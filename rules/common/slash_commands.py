"""A line from the message box: a slash command, or else something to say."""

import re
from typing import Annotated, Any

from pydantic import Field

from rules.common.chat import Message, Say, is_meant_as_dice
from rules.common.roll_tables import rolling
from rules.common.rolling import Roll
from rules.core.characters import Pc
from rules.core.commands import Reach, narrower
from rules.core.events import Remark
from rules.core.game import Vocabulary
from rules.core.moves import ANYONE, Move
from rules.core.table import Table
from rules.dice.text import PLAIN
from rules.engine.permissions import perform
from rules.values import limits
from rules.values.model import Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import folded

HELP = {
    "/roll 2d6+3": "Rolls for everyone to see",
    "/gm 2d6": "Rolls for you and the GM",
    "/blind 2d6": "Rolls for the GM alone",
    "/roll 6x 4d6kh3": "Repeats a roll",
    "/table Name": "Rolls on a roll table",
    "/w Name": "Whispers",
    "/me": "Tells what you do",
    "/as Name: Hello": "Speaks as anyone",
    "[[2d6]]": "Rolls inside a message",
    "[[Name]]": "Links to a note, character, scene or table",
    "*word* **word**": "Italics and bold",
}
# A keyboard for another script may give a full-width slash, or an invisible mark before it.
_COMMAND = re.compile(r"[\s\u200b-\u200f\ufeff]*[/／](\w+)\s*(.*)", re.DOTALL)
_AFTER_A_NAME = re.compile(r"[\s,:，：、]+|$")
_REPEAT = re.compile(r"(\d{1,3})\s*[x×]\s*(?=\d*d|[({@])(.*)", re.DOTALL | re.IGNORECASE)
_SPEAKER = re.compile(r"""(?:["“](.+?)["”][:：]?|([^:："“]+)(?:[:：]|(?=["“])))\s*(\S.*)""", re.DOTALL)
MOST_REPEATS = 20


class Chat(Move):
    """A line as typed in the message box: /roll, /gm, /blind, /w, /me, /as, /table, /help, or talk."""

    slug = "chat"
    caption = "Chat"
    by = ANYONE
    relays = True
    while_paused = True

    text: Message
    to: Annotated[tuple[Id, ...], Field(max_length=limits.SEATS)] = ()
    speaker: Phrase = ""

    def _saying(self, text: str, **manner: Any) -> Say:
        voice = {"speaker": self.speaker} if self.speaker else {}
        return Say(text=text, to=self.to, **voice | manner)

    def _speak_as(self, table: Table, text: str) -> None:
        found = _SPEAKER.fullmatch(text)
        name = (found[1] or found[2]).strip() if found else ""
        if not (found and 0 < len(name) <= limits.NAME):
            raise Refusal("invalid", "Type a name, a colon and the words, such as /as Hooded stranger: Halt.")
        nobody = table.relay(table.attempt.order.but(character=None))
        _pass_on(nobody, self._saying(found[3], speaker=name))

    def play(self, table: Table) -> None:
        command = _COMMAND.fullmatch(self.text.strip())
        word, rest = (command[1].translate(PLAIN).lower(), command[2]) if command else ("", self.text)
        match word:
            case "":
                _pass_on(table, self._saying(rest))
            case "me":
                _pass_on(table, self._saying(rest, emote=True))
            case "as":
                self._speak_as(table, rest)
            case "w" | "whisper":
                _whisper(table, rest)
            case "gm" if rest and ("[[" in rest or not (_REPEAT.fullmatch(rest) or is_meant_as_dice(rest))):
                _pass_on(table, Say(text=rest), "gm")
            case "roll" | "r" if self.to:
                raise Refusal("invalid", "To whisper a roll, put it in the message, such as [[2d6]].")
            case "roll" | "r":
                _roll(table, word, rest, None)
            case "gm" | "blind":
                _roll(table, word, rest, "gm" if word == "gm" else "blind")
            case "table" if self.to:
                raise Refusal("invalid", "A roll on a table cannot be whispered. Roll it for the GM instead.")
            case "table":
                _pass_on(table, rolling.named(table, rest))
            case "help":
                table.ledger.undoable = False
                _help(table)
            case _:
                raise Refusal(
                    "unknown_command", f"There is no /{word[:20]}. Type /help to see what there is."
                )


def _help(table: Table) -> None:
    card = table.tell("What you can type", to=table.sender_only)
    for command, meaning in HELP.items():
        table.emit(Remark(label=command, text=meaning), card=card, to=table.sender_only)


def _pass_on(table: Table, move: Move, audience: Reach | None = None) -> None:
    given = table.attempt.order
    audience = audience or given.audience
    order = move.order(character=given.character, audience=audience, mode=given.mode, overrule=given.overrule)
    perform(table.relay(order))


def _roll(table: Table, word: str, text: str, audience: Reach | None) -> None:
    repeat = _REPEAT.fullmatch(text)
    times, expression = (int(repeat[1]), repeat[2]) if repeat else (1, text)
    if not 1 <= times <= MOST_REPEATS:
        raise Refusal("limit", f"A roll can be repeated 1 to {MOST_REPEATS} times.")
    given = table.attempt.order
    if times > 1 and narrower(audience or given.audience, given.mode) == "blind":
        raise Refusal("invalid", "Blind rolls are revealed one by one, so make them one by one.")
    try:
        for _ in range(times):
            _pass_on(table, Roll(expression=expression), audience)
    except Refusal as refusal:
        if offers := refusal.detail.get("offers"):
            start = f"/{word} {times}x " if repeat else f"/{word} "
            refusal.detail["offers"] = [start + offer for offer in offers]
        raise


def _whisper(table: Table, text: str) -> None:
    """The longest name that the text starts with wins, so names need no quotes or escapes."""
    state = table.state
    people: list[tuple[str, tuple[str, ...]]] = [(seat.name, (seat.id,)) for seat in state.seats]
    people += [
        (pc.name, tuple(s.id for s in state.players_of(pc))) for pc in state.all(Pc) if state.players_of(pc)
    ]
    short = [(name.split()[0], seats) for name, seats in people]
    gms = [("gm", tuple(seat.id for seat in state.seats if seat.is_gm))]
    ends = [gap.start() for gap in _AFTER_A_NAME.finditer(text[: limits.NAME + 3])]
    typed = {end: text[:end].strip('"“”') for end in ends}
    ends_of: dict[str, list[int]] = {}
    for end, name in typed.items():
        ends_of.setdefault(folded(name), []).append(end)
    # Between Zoe and Zoë, the spelling that was typed wins.
    found = [
        (end, -rank, typed[end].casefold() == name.casefold(), seats)
        for rank, names in enumerate((people, gms, short))
        for name, seats in names
        for end in ends_of.get(folded(name), ())
    ]
    if not found:
        raise Refusal("not_found", "Whisper to whom? Type /w, a name from this table, then the message.")
    best = max(found)
    if any(other[:3] == best[:3] and other != best for other in found):
        raise Refusal("ambiguous", "More than one person has that name. Type it in full.")
    message = _AFTER_A_NAME.sub("", text[best[0] :], count=1)
    _pass_on(table, Say(text=message, to=best[3]), "all")


VOCABULARY = Vocabulary(moves=(Chat,))
