from django import forms

from tabletop.campaigns.models import Seat
from tabletop.screens.accounts.forms import RefusableForm, name_field


class CampaignNameForm(RefusableForm):
    name = name_field("Campaign name")


class CampaignForm(RefusableForm):
    name = name_field("Campaign name", "You can change it later.", autofocus=True)
    game = forms.CharField(error_messages={"required": "Choose a game."})
    sample = forms.BooleanField(required=False, initial=True)
    starter = forms.CharField(required=False)


class JoinForm(RefusableForm):
    name = name_field("Your name", autocomplete="nickname", autofocus=True, enterkeyhint="go")
    role = forms.CharField(required=False, empty_value=Seat.Role.PLAYER)


class SeatNameForm(RefusableForm):
    name = name_field("Name at this table")


class SeatForm(SeatNameForm):
    role = forms.ChoiceField(choices=Seat.Role.choices)
