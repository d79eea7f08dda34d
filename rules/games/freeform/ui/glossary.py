"""The game's own words, in Tabletop's."""

GLOSSARY = {
    "Initiative": "A number that sets your place in the turn order. The highest goes first.",
    "Blind": "A roll that only the GM sees, until they reveal it.",
    "Track": "A number with a maximum, such as Health, that goes down and up in play.",
}
