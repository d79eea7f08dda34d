"""Requests for rolls, the GM's approval, and deaths."""

from dataclasses import replace

import pytest

from rules.common.requests import Gathered, Request, RollRequest
from rules.common.sheets.status import SetStatus
from rules.core.commands import Order
from rules.core.documents import Scene
from rules.core.prompts import Prompt
from rules.engine.approval import Approval
from rules.engine.blind import Reveal
from rules.engine.forms import form_for
from rules.engine.undo import Amend
from rules.ui.cards import Card
from tests.rules.fate import EVEN, FAILS, SUCCEEDS, control, fate_roll, offered
from tests.rules.table import ANA, BEN, GM, refused

BIG = {"expression": "1d1000000"}


def results(table, request, seat):
    return {line.label: line.text.split(" · ")[0] for line in table.card(request, seat).working}


def test_the_partys_results_gather_in_one_card(table, ash, birch):
    request = table.play(Request(args=BIG))
    roll = control(table, ANA, "Roll")
    with refused("forbidden"):
        table.tap(roll, by=BEN)
    table.tap(roll, by=ANA, dice=[12])
    assert results(table, request, BEN) == {"Ash": "12", "Birch": "asked"}
    with refused("settled"):
        table.tap(roll, by=ANA)
    table.tap(control(table, GM, "Cancel"))
    assert results(table, request, BEN) == {"Ash": "12", "Birch": "no longer asked"}


@pytest.mark.parametrize("way", ["death", "archive", "new scene"])
def test_a_request_that_lapses_says_so_on_its_card(table, ash, birch, way):
    request = table.play(Request(args=BIG))
    table.tap(control(table, ANA, "Roll"), by=ANA, dice=[12])
    if way == "death":
        table.play(SetStatus(status="dead"), character=birch)
    elif way == "archive":
        table.send("archive", {}, character=birch)
    else:
        table.send("prepare_scene", {"name": "Later"})
        table.send(
            "start_scene", {"scene": next(one.id for one in table.state.all(Scene) if not one.playing)}
        )
    assert results(table, request, GM) == {"Ash": "12", "Birch": "no longer asked"}


def test_an_undo_brings_back_no_request_for_a_deleted_character(table, ash):
    table.play(Request(args=BIG))
    [request] = table.state.all(RollRequest)
    dismissed = table.send("dismiss", {"prompt": request.id})
    table.send("archive", {}, character=ash)
    table.send("delete_character", {}, character=ash)
    table.undo(dismissed)
    assert not table.state.all(RollRequest)


def test_namesakes_each_keep_their_own_result(table, ash):
    table.pc("Ash", BEN)
    request = table.play(Request(args=BIG))
    table.tap(control(table, BEN, "Roll"), by=BEN, dice=[12])
    assert [line.text[:5] for line in table.card(request).working] == ["asked", "12 · "]


@pytest.mark.parametrize("audience", ["all", "gm"])
def test_a_requested_blind_roll_stays_blind(table, ash, audience):
    request = table.play(Request(args=BIG, secrecy="blind"), audience=audience)
    table.tap(control(table, ANA, "Roll"), by=ANA, dice=[987654])
    assert results(table, request, GM) == {"Ash": "987654"}
    assert results(table, request, ANA) == {"Ash": "rolled blind"}
    assert "987654" not in table.received(ANA) + table.received(BEN)


def test_a_request_shows_a_blind_result_once_it_is_revealed_and_follows_it(fated, hero):
    request = fated.play(Request(args=EVEN, secrecy="blind"))
    fated.play(Reveal(seq=fated.tap(control(fated, ANA, "Roll"), by=ANA, dice=FAILS).seq))
    assert results(fated, request, ANA) == {"Ione": "Failure"}
    fated.tap(control(fated, ANA, "Give in"), by=ANA, dice=SUCCEEDS)
    assert results(fated, request, ANA) == {"Ione": "Success"}


def test_a_request_sent_privately_is_private(table, ash):
    request = table.play(Request(args=BIG), audience="gm")
    roll = table.tap(control(table, ANA, "Roll"), by=ANA)
    assert request.told(BEN) == roll.told(BEN) == []


def test_private_results_are_kept_from_the_others_who_were_asked(table, ash, birch):
    request = table.play(Request(args=BIG, secrecy="gm"))
    table.tap(control(table, ANA, "Roll"), by=ANA, dice=[987654])
    assert results(table, request, BEN) == {"Ash": "rolled for the GM", "Birch": "asked"}
    assert ["987654" in table.received(seat) for seat in (GM, ANA, BEN)] == [True, True, False]


def test_the_form_for_a_request_asks_for_its_secrecy(table):
    fields = {field.name: field for _, field in form_for(table.view(), Order(move=Request.slug)).fields}
    assert [value for value, _ in fields["secrecy"].choices] == ["all", "gm", "blind"]


def test_the_gm_hears_of_a_mistake_in_a_request(table):
    with refused("nobody"):
        table.play(Request(args=BIG))
    table.pc("Ash")
    with refused("invalid", "Dice is needed"):
        table.play(Request())


def test_a_player_who_is_away_is_not_asked(table, ash, birch):
    table.reseat(GM, ANA, replace(BEN, away=True))
    assert table.play(Request(args=BIG)).names == ("Ash",)


def test_a_request_follows_an_amended_roll(table, ash):
    request = table.play(Request(args=BIG))
    roll = table.tap(control(table, ANA, "Roll"), by=ANA, dice=[12])
    table.play(Amend(seq=roll.seq, args={"expression": "1d1000000+1"}))
    assert results(table, request, ANA) == {"Ash": "13"}


def test_a_request_follows_a_roll_that_changes_outcome(fated, hero):
    request = fated.play(Request(args=EVEN))
    fated.tap(control(fated, ANA, "Roll"), by=ANA, dice=FAILS)
    assert results(fated, request, BEN) == {"Ione": "Failure"}
    fated.tap(control(fated, ANA, "Give in"), by=ANA, dice=SUCCEEDS)
    assert results(fated, request, BEN) == {"Ione": "Success"}


def test_a_price_passes_at_once_and_can_be_vetoed(fated, failure):
    fated.tap(control(fated, ANA, "Give in"), by=ANA, dice=SUCCEEDS)
    assert (offered(fated, ANA), offered(fated, GM)) == ([], ["Price of Hubris"])
    assert fated.tap(control(fated, GM, "Veto")).told(ANA)[0].startswith("Gale vetoed")
    assert offered(fated, ANA) == offered(fated, GM) == ["Hubris"]


def test_a_price_can_be_reworded_with_the_same_dice(fated, failure):
    fated.tap(control(fated, ANA, "Give in"), by=ANA, dice=SUCCEEDS, words="My hat")
    again = fated.tap(control(fated, GM, "Reword"), args={"words": "My horse"}).events(ANA)[1]
    assert (again.outcome, "My horse" in again.price) == ("success", True)
    assert offered(fated, GM) == []


@pytest.fixture
def waiting(fated, failure):
    fated.edit("options", "approval_first", True)
    return fated.tap(control(fated, ANA, "Give in"), by=ANA)


def test_with_approval_first_a_price_waits_for_the_gm(fated, waiting):
    assert [event.kind for event in waiting.events()] == ["happened"]
    with refused("waiting"):
        fated.play(fated.state.one(Approval).order, by=ANA)
    with refused("forbidden"):
        fated.tap(control(fated, GM, "Agree"), by=ANA)
    assert fated.tap(control(fated, GM, "Agree"), dice=SUCCEEDS).events(ANA)[-1].outcome == "success"
    assert offered(fated, GM) == []


def test_an_agreement_is_undone_only_with_what_it_allowed(fated, waiting):
    before = fated.state
    agreed = fated.tap(control(fated, GM, "Agree"), dice=SUCCEEDS)
    with refused("in_the_way", "1 later move"):
        fated.undo(agreed)
    fated.undo(agreed, cascade=True)
    assert fated.state == before


def test_a_refused_price_leaves_the_choice_open(fated, waiting):
    assert fated.tap(control(fated, GM, "Refuse")).told(ANA) == ["GM: Refused."]
    assert offered(fated, GM) == ["Hubris"]


def test_a_waiting_price_goes_when_its_roll_settles(fated, waiting):
    fated.tap(control(fated, ANA, "Accept"), by=ANA)
    assert offered(fated, GM) == []


def test_the_gm_confirms_a_death_which_closes_its_prompts(fated, hero, failure):
    fated.edit(hero, "wounds", 6, by=ANA)
    assert (fated[hero].status, offered(fated, ANA)) == ("active", ["Hubris"])
    fated.tap(control(fated, GM, "Confirm death"))
    assert (fated[hero].status, offered(fated, GM)) == ("dead", [])


def test_healing_withdraws_the_question_of_death(fated, hero):
    fated.edit(hero, "wounds", 6)
    fated.edit(hero, "wounds", 5)
    assert offered(fated, GM) == []


def test_only_a_gm_confirms_or_reverses_a_death(table, ash):
    assert table.play(SetStatus(status="down"), by=ANA, character=ash).told(BEN) == ["Ash is down."]
    with refused("forbidden"):
        table.play(SetStatus(status="dead"), by=ANA, character=ash)
    table.play(SetStatus(status="dead"), character=ash)
    with refused("forbidden"):
        table.play(SetStatus(status="active"), by=ANA, character=ash)


def test_only_a_gm_overrules_a_rule_and_the_log_says_so(fated, hero):
    fated.play(SetStatus(status="dead"), character=hero)
    with refused("out_of_play") as caught:
        fate_roll(fated, hero, SUCCEEDS, by=GM)
    assert caught.value.detail["overrulable"]
    with refused("forbidden"):
        fate_roll(fated, hero, SUCCEEDS, overrule=["out_of_play"])
    roll = fate_roll(fated, hero, SUCCEEDS, by=GM, overrule=["out_of_play"])
    assert roll.told(ANA)[-1] == "The GM overruled a rule."


def test_the_gm_can_overrule_while_amending_a_players_roll(fated, hero):
    roll = fate_roll(fated, hero, SUCCEEDS)
    fated.play(SetStatus(status="dead"), character=hero)
    with refused("out_of_play") as caught:
        fated.play(Amend(seq=roll.seq))
    assert caught.value.detail["overrulable"]
    assert fated.play(Amend(seq=roll.seq), overrule=["out_of_play"]).events()[1].outcome == "success"


def test_past_the_limit_the_oldest_open_roll_settles(fated, failure, monkeypatch):
    monkeypatch.setattr("rules.values.limits.OPEN_ROLLS", 1)
    fate_roll(fated, None, FAILS, by=BEN)
    assert (offered(fated, ANA), offered(fated, BEN)) == ([], ["Hubris"])


def test_a_passed_price_that_the_gm_finds_fine_leaves_the_queue_for_good(fated, failure):
    fated.tap(control(fated, ANA, "Give in"), by=ANA, dice=SUCCEEDS)
    fine = fated.tap(control(fated, GM, "Fine"))
    assert (offered(fated, GM), fine.told(ANA)) == ([], [])
    with refused("not_undoable"):
        fated.undo(fine)


def test_the_gm_rewords_a_waiting_price_in_its_own_form(fated, failure):
    fated.edit("options", "approval_first", True)
    fated.tap(control(fated, ANA, "Give in"), by=ANA)
    waiting = fated.state.one(Approval)
    form = form_for(fated.view(), Order(move="agree", args={"prompt": waiting.id}))
    assert waiting.wording in [field.name for into, field in form.fields if into == "args"]


def test_a_request_is_its_players_to_answer_and_goes_with_its_character(table, ash, birch):
    table.play(Request(args=BIG))
    first = table.state.one(RollRequest)
    assert [table.view(seat).is_asked(first) for seat in (GM, ANA, BEN)] == [False, True, False]
    assert first.offer(table.view().of_state(table.state.without([ash.id]))) is None


def test_a_result_is_not_drawn_for_someone_who_never_saw_the_request(ash):
    assert Gathered.of(ash, "12").draw(Card()) == Card()


def test_a_request_keeps_its_result_when_the_roll_is_only_closed(fated, hero):
    request = fated.play(Request(args=EVEN))
    roll = fated.tap(control(fated, ANA, "Roll"), by=ANA, dice=FAILS)
    fated.send("dismiss", {"prompt": fated.state.prompt(Prompt, roll.id).id})
    assert (results(fated, request, BEN), offered(fated, ANA)) == ({"Ione": "Failure"}, [])


def test_the_form_for_a_request_asks_what_for_once(table):
    labels = [field.label for _, field in form_for(table.view(), Order(move=Request.slug)).fields]
    assert len(labels) == len(set(labels))
