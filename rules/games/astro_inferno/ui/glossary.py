"""The game's own words, in Tabletop's."""

GLOSSARY = {
    "Goal": "The number to roll at or under on a twenty-sided die. It is usually one of your skills.",
    "Story point": (
        "You earn one for every 5 that a success is under its goal. Spend them to add to the story."
    ),
    "Aspect": "Something that is so for this scene. It costs 1 story point.",
    "Truth": "Something that stays so from now on. It costs 3 story points.",
    "Claim": "Name an aspect or a truth that helps you. If the check succeeds, you earn 1 more story point.",
    "Strain": "Lose 1 to 6 Sanity to take 5 off your result.",
    "Perfect": "A natural 1. It earns more story points than a plain success, and a skill point.",
    "Botch": "A natural 20, or any failure in panic. The GM adds a truth that works against you.",
    "Panic": "Trying the impossible, at a fifth of your goal. It earns no story points.",
    "Offering": "The GM proposes that you simply fail, in return for something. You may say no.",
    "Verse": "One round of a conflict. Everyone makes one main check, in any order.",
    "Trouble": "What happens at the end of this verse, unless someone stops it.",
    "Life": "How much harm your body can still take.",
    "Sanity": "How much your mind can still take. Straining spends it.",
}
