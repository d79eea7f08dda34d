"""The game's own words, in Tabletop's."""

GLOSSARY = {
    "Chance": "The number to roll at or under on a twenty-sided die. It is usually one of your skills.",
    "Effect number": "Your chance less your roll. The higher it is, the better you did.",
    "Effect die": "What a success rolls for progress or damage. A higher attribute gives a larger one.",
    "Critical": "A natural 1. It always succeeds, and the effect die gives its most.",
    "Fumble": "A natural 20. It always fails, and sets a task back.",
    "Contest": "Everyone rolls, and the highest effect number wins.",
    "Count": "Combat counts down from the highest initiative. You act when one of your numbers is called.",
    "Period": "The time that one check of work on a task takes.",
    "Armour": "It is taken off the damage of each hit.",
}
