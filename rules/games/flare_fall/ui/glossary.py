"""The game's own words, in Tabletop's."""

GLOSSARY = {
    "Action Points (AP)": "What you pay to act and to move. They refill at the end of your own turn.",
    "Hit Points (HP)": "How much harm you can still take. With none left you are downed.",
    "Difficulty (DC)": "What a twelve-sided die plus your attribute must meet or beat.",
    "Threshold": "Damage in one turn adds up, and each full threshold of it costs 1 Hit Point.",
    "Advantage": "Roll twice and keep the better. Advantages and disadvantages cancel one for one.",
    "Disadvantage": "Roll twice and keep the worse.",
    "Reaction": "An action on someone else’s turn. What it costs is missing from your next turn.",
    "Focus": "Held by aiming or grappling. While you hold one, each metre costs 1 more Action Point.",
    "Called Shot": "Name a body part and roll Technique. A success adds that part’s effect to the attack.",
    "Downed": "At 0 Hit Points you get one action a turn, and further harm becomes wounds.",
    "Fumble": "A mishap, after you push your luck and lose the toss, or lose a Lucky Shot’s contest.",
    "Cover": "It raises your threshold against shots from a distance.",
}
