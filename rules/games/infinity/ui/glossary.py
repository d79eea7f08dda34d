"""The game's own words, in Tabletop's."""

GLOSSARY = {
    "Physique (PH)": "Your body. It is the base of fighting, dodging and sneaking.",
    "Willpower (WIP)": "Your mind. It is the base of knowing, noticing, persuading and using devices.",
    "Wounds (W)": "How much harm you can still take. With none left you are out of action.",
    "Out of action": "At 0 Wounds you neither act nor react. A provisional rule lets Valor keep you going.",
    "Armor (ARM)": "It is added to your roll to resist a hit.",
    "Damage (DAM)": "A weapon’s strength. The victim’s armor roll must beat it, plus the hit’s Effect.",
    "Movement (MOV)": "Two distances, in inches: for your first Move in an Action, and for a second.",
    "Effect": "How well a success went: a third of the die. A higher roll is better, as long as it succeeds.",
    "Face to face": "Both sides roll at once, and the higher success wins.",
    "Action": "One or two Short Skills, or one Long Skill. A side has one for each member, to share out.",
    "Reaction": "A foe who sees you act gets one quick answer, such as dodging or shooting back.",
    "Reserve": "Take a penalty on this Action, to keep the better modifier for your next Reaction.",
    "Mastery": "Special training, which opens a new use of a skill or gives a lasting benefit.",
}
