"""The buttons that each prompt offers."""

from rules.core.game import Offers
from rules.core.view import View
from rules.games.afterhack.contests import EnterContest, Invitation, Withdraw
from rules.games.afterhack.hand_to_hand import Bout, DamageDue, Defence, Defend, RollDamage
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.reading import probability
from rules.games.afterhack.sheet import Rating, Sheet, hand_weapons
from rules.ui.controls import Offer, button, form_button, percent


def _chance(rating: Rating) -> str:
    """That of the roll itself, before it is set against anyone else's."""
    return f"{percent(probability(rating.value))}%"


def defence_offer(prompt: Defence, view: View) -> Offer:
    sheet, options = view.state.needed(Sheet, prompt.character), view.state.one(AfterhackOptions)
    weapons = sorted(hand_weapons(sheet), key=lambda weapon: -sheet.skill_with(weapon, options).value)
    controls = [
        button(
            f"Defend: {weapon.name}",
            Defend(prompt=prompt.id, weapon=weapon.id),
            hint=_chance(sheet.skill_with(weapon, options)),
            style="" if place else "primary",
        )
        for place, weapon in enumerate(weapons)
    ]
    args = {"prompt": prompt.id, "weapon": weapons[0].id}
    controls.append(
        form_button("Defend with a modifier", Defend, args=args, character=sheet.id, style="quiet")
    )
    attacker = view.state.needed(Bout, prompt.card).who.short_name
    return Offer(
        "Defence", tuple(controls), note=f"{attacker} attacks. Defending is free, and a win counters."
    )


def damage_due_offer(prompt: DamageDue, view: View) -> Offer:
    return Offer(
        "Damage", (button("Roll damage", RollDamage(prompt=prompt.id), style="primary", icon="roll"),)
    )


def invitation_offer(prompt: Invitation, view: View) -> Offer:
    sheet = view.state.needed(Sheet, prompt.character)
    rating = sheet.rating(prompt.skill, view.state.one(AfterhackOptions)) if view.may(prompt) else None
    choosing = form_button(
        "Roll other skills" if rating else f"Roll for {view.who(sheet).short_name}",
        EnterContest,
        args={"prompt": prompt.id},
        character=sheet.id,
        style="" if rating else "primary",
    )
    controls = [choosing, button("Stay out", Withdraw(prompt=prompt.id), style="quiet")]
    if rating:
        usual, hint = EnterContest(prompt=prompt.id, using=(rating.name,)), _chance(rating)
        controls.insert(
            0, button(f"Roll {rating.name}", usual, character=sheet.id, hint=hint, style="primary")
        )
    return Offer("Contest", tuple(controls))


OFFERS: Offers = {Defence: defence_offer, DamageDue: damage_due_offer, Invitation: invitation_offer}
