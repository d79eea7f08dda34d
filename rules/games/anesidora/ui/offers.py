"""The buttons that each prompt offers."""

from rules.core.game import Offers
from rules.core.view import View
from rules.engine.approval import Approval, Dismiss
from rules.games.anesidora.attacks import (
    MANEUVER_DAMAGE,
    AttackRoll,
    DamagePrompt,
    DealDamage,
    Maneuver,
    still_there,
)
from rules.games.anesidora.challenges import DIFFICULTY, CrossingPrompt, FateRoll, SkipCrossing
from rules.games.anesidora.fate_rolls import (
    DivinePrompt,
    HeroicPrompt,
    HubrisPrompt,
    OpenFateRoll,
    SacrificePrompt,
    chance_hint,
)
from rules.games.anesidora.healing import Cure, CurePrompt, HealingRoll
from rules.games.anesidora.hubris import HEROIC_USES, AcceptFailure, Hubris, Sacrifice, SpendHeroic
from rules.ui.controls import Control, Offer, button, form_button
from rules.values import limits
from rules.values.words import clipped, counted


def crossing_offer(prompt: CrossingPrompt, view: View) -> Offer:
    note = clipped(f"crossing {prompt.zones}", limits.NAME)
    usual = FateRoll(skill="physical", difficulty=DIFFICULTY.suggests, note=note, forced=True)
    hint = view.hint(usual.order(character=prompt.character)) if view.may(prompt) else ""
    controls = (
        button(usual.summary, usual, character=prompt.character, hint=hint, icon="roll", style="primary"),
        form_button(
            "Another roll", FateRoll, args=usual.order().args, character=prompt.character, style="quiet"
        ),
        button("No roll", SkipCrossing(), character=prompt.character, style="quiet"),
    )
    return Offer("Difficult Terrain", controls, note="A forced Challenge does not use your Action.")


def damage_offer(prompt: DamagePrompt, view: View) -> Offer:
    roll = view.state.needed(AttackRoll, prompt.card)
    left = roll.maneuvers - roll.spent
    controls = [button(f"Deal {roll.damage} damage", DealDamage(roll=roll.id), style="primary")]
    if still_there(view.state, *roll.others):
        controls.append(form_button("Split", DealDamage, args={"roll": roll.id}))
    if not left:
        note = "The damage can be split among enemies in that Zone." if controls[1:] else ""
        return Offer("Damage", tuple(controls), note=note)
    controls.append(
        form_button(counted(left, "Maneuver"), Maneuver, args={"roll": roll.id, "spent": roll.spent})
    )
    note = f"The damage includes +{MANEUVER_DAMAGE} for each unspent Maneuver."
    return Offer("Damage", tuple(controls), note=note)


def divine_offer(prompt: DivinePrompt, view: View) -> Offer:
    done = (button("Said it", Dismiss(prompt=prompt.id)),)
    if prompt.punishment:
        return Offer("Divine Punishment", done, note="Make things worse for them.")
    return Offer("Divine Intervention", done, note="Make things better for them.")


def acceptances(roll: OpenFateRoll) -> tuple[Control, ...]:
    """The buttons that turn Hubris down."""
    if not isinstance(roll, AttackRoll):
        return (button("Accept failure", AcceptFailure(roll=roll.id)),)
    label = f"Deal {roll.damage} damage" if roll.damage else "Accept the miss"
    whole = button(label, AcceptFailure(roll=roll.id, at_once=True))
    split = button("Split it", AcceptFailure(roll=roll.id), style="quiet")
    return (whole, split) if roll.damage > 1 and roll.others else (whole,)


def _price_asked(title: str, approval: Approval, ways_out: tuple[Control, ...]) -> Offer:
    """The player can still back out, but naming the price again would only ask twice."""
    return Offer(title, ways_out, note=f"The price waits for the GM’s word: {approval.text}.")


def hubris_offer(prompt: HubrisPrompt, view: View) -> Offer:
    roll = view.state.needed(OpenFateRoll, prompt.card)
    if isinstance(approval := view.state.prompt(Approval, roll.id), Approval):
        return _price_asked("Hubris", approval, acceptances(roll))
    hint = chance_hint(view, roll.pool) if roll.chance_known or view.seat.is_gm else ""
    controls = (
        form_button(
            "Give in to Hubris",
            Hubris,
            args={"roll": roll.id},
            character=roll.character,
            hint=hint,
            style="primary",
        ),
        *acceptances(roll),
    )
    return Offer("Hubris", controls, note="Name a price and reroll. Pay only if you fail again.")


def sacrifice_offer(prompt: SacrificePrompt, view: View) -> Offer:
    roll = view.state.needed(OpenFateRoll, prompt.card)
    refusal = button("Fail outright", AcceptFailure(roll=roll.id))
    if isinstance(approval := view.state.prompt(Approval, roll.id), Approval):
        return _price_asked("Sacrifice", approval, (refusal,))
    hint = counted(roll.reading.but(sacrificed=True).circles, "Circle")
    controls = (
        form_button(
            "Sacrifice",
            Sacrifice,
            args={"roll": roll.id},
            character=roll.character,
            hint=hint,
            style="primary",
        ),
        refusal,
    )
    return Offer("Sacrifice", controls, note="Pay a price, and every valknut counts as a Circle.")


def heroic_offer(prompt: HeroicPrompt, view: View) -> Offer:
    roll = view.state.needed(OpenFateRoll, prompt.card)
    left = counted(roll.reading.heroic - roll.spent, "Heroic Success", "Heroic Successes")
    controls = tuple(
        button(label, SpendHeroic(roll=roll.id, on=use, spent=roll.spent))
        for use, (label, _) in HEROIC_USES.items()
    )
    return Offer("Heroic Success", controls, note=f"{left} to spend.")


def cure_offer(prompt: CurePrompt, view: View) -> Offer:
    roll = view.state.needed(HealingRoll, prompt.card)
    controls = tuple(
        button(
            f"Heal {name}", Cure(roll=roll.id, hurt=id, spent=roll.spent), style="" if place else "primary"
        )
        for place, (id, name) in enumerate(roll.hurts)
    )
    return Offer("Healing", controls, note=f"Choose {roll.cures} to remove.")


OFFERS: Offers = {
    CrossingPrompt: crossing_offer,
    DamagePrompt: damage_offer,
    DivinePrompt: divine_offer,
    HubrisPrompt: hubris_offer,
    SacrificePrompt: sacrifice_offer,
    HeroicPrompt: heroic_offer,
    CurePrompt: cure_offer,
}
