"""The game's own words, in Tabletop's."""

GLOSSARY = {
    "Fate Roll": "Seven Fate Dice, with more or fewer dice for skill and Difficulty. Four Circles succeed.",
    "Circle": "What you count in a Fate Roll. Two halves make one, and an infinity counts as two.",
    "Rune Die (Rune Dice)": "An extra die, for each point by which your skill is above the Difficulty.",
    "Heroic Success": "Every two Circles beyond the fourth. Spend each one to achieve something more.",
    "Hubris": "Name a price, and roll a failure again. You pay only if the second roll fails too.",
    "Insight": "Four or more lightnings. Each of them counts as a Circle.",
    "Sacrifice": "Four or more valknuts. Pay a price to count each as a Circle, or fail.",
    "Divine Intervention": "Four or more wadjets. The GM makes things better for you.",
    "Divine Punishment": "Four or more biohazards. The GM makes things worse for you.",
    "Maneuver": (
        "A successful attack earns one, and one more for each Heroic Success. Left unspent, it adds damage."
    ),
    "Morale": "Your will to fight on. Damage takes it away, and with none left you must try to Escape.",
    "Wound": "Lasting harm from an enemy’s attack. Six of them kill a Hero.",
    "Supply": "What you spend to have the right Item with you. It refills in a friendly settlement.",
    "Zone": "One area of the Scene. A Turn lets you move two, or six if you run.",
    "Chaos Deck": "It decides who acts next. Each Round its cards are shuffled, then drawn one at a time.",
}
