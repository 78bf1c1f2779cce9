"""What an administrator copies from the school's system."""

import re
from typing import Any

from django import forms

from botbattle.errors import HostError
from botbattle.web.common.forms import LineField, SiteForm
from botbattle.web.logins.addresses import is_private
from botbattle.web.logins.models import MAX_ID_LENGTH, Provider

_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)+")


class _AddressField(LineField):
    def __init__(self, **named: Any) -> None:
        super().__init__(max_length=500, **named)

    def validate(self, value: str) -> None:
        super().validate(value)
        if " " in value or not is_private(value):
            raise forms.ValidationError("Give the whole address. It must start with https://.")


class _ListField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        items = list(dict.fromkeys(re.findall(r"[^\s,;]+", super().clean(value))))
        self.validate(items)
        return items


class ProviderForm(SiteForm):
    folded: tuple[str, ...] = ()

    is_on = forms.BooleanField(label="People can log in this way", required=False)
    has_moved = forms.BooleanField(
        label="It is the same system, at a new address",
        required=False,
        widget=forms.HiddenInput,
    )

    def __init__(self, provider: Provider, posted: Any) -> None:
        initial = {name: getattr(provider, name, None) for name in self.base_fields}
        super().__init__(posted, initial=initial)
        self.provider = provider

    def clean(self) -> None:
        issuer, client_id = (self.cleaned_data.get(name) for name in ("issuer", "client_id"))
        others = Provider.objects.exclude(pk=self.provider.pk)
        if twin := others.filter(issuer=issuer, client_id=client_id).first():
            self.add_error("client_id", f"{twin.name} has this issuer and client ID already.")
        is_in_use = self.provider.pk and self.provider.identities.exists()
        if is_in_use and issuer not in (None, self.provider.issuer):
            self.fields["has_moved"].widget = forms.CheckboxInput()
            if not self.cleaned_data["has_moved"]:
                self.add_error(
                    "issuer",
                    "Accounts are connected to the old issuer, and another system's people could "
                    "get them. If it has only moved, tick the box below. If not, remove it first.",
                )

    def save(self) -> Provider:
        for name in self.cleaned_data.keys() - {"has_moved"}:
            setattr(self.provider, name, self.cleaned_data[name])
        self.provider.save()
        return self.provider

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.folded]

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.folded]

    @property
    def is_unfolded(self) -> bool:
        return any(field.value() for field in self.folded_fields)


class OpenIdForm(ProviderForm):
    name = LineField(max_length=60, help_text="The button says: Log in with this name.")
    issuer = _AddressField(help_text="Or the address that ends in openid-configuration.")
    client_id = LineField(label="Client ID", max_length=MAX_ID_LENGTH)
    client_secret = forms.CharField(
        max_length=2000, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    domains = _ListField(
        label="Only for emails at",
        required=False,
        help_text="Such as school.example. If empty, anyone whom the provider knows can get an "
        "account, and with Google that is everyone. The email must be verified, or trusted below.",
    )
    trusts_emails = forms.BooleanField(
        label="Take its emails as verified when it does not say. Tick this only if nobody can "
        "choose their own.",
        required=False,
    )
    student_id_claim = LineField(
        label="The claim that holds the student id",
        max_length=MAX_ID_LENGTH,
        required=False,
        help_text="Name one only if nobody can choose their own.",
    )
    field_order = ("name", "issuer", "has_moved", "client_id", "client_secret", "domains", "is_on")
    folded = ("trusts_emails", "student_id_claim")

    def __init__(self, provider: Provider, posted: Any) -> None:
        super().__init__(provider, posted)
        del self.initial["client_secret"]
        if posted and posted.get("client_secret"):  # Or the old one would quietly stay.
            self.fields["client_secret"].help_text = "Give it again: a page never holds it."
        elif provider.client_secret:
            self.fields["client_secret"].required = False
            self.fields["client_secret"].help_text = "One is saved. Leave this empty to keep it."

    def clean_issuer(self) -> str:
        from botbattle.web.logins.openid import client

        typed: str = self.cleaned_data["issuer"]
        if typed == self.provider.issuer:  # So that one that is down can be switched off.
            return typed
        try:
            return str(client.discover(typed)["issuer"])
        except HostError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_client_secret(self) -> str:
        secret: str = self.cleaned_data["client_secret"]
        if not secret and self.cleaned_data.get("issuer") not in (None, self.provider.issuer):
            raise forms.ValidationError("The saved secret is not sent to a new issuer. Give it.")
        return secret or self.provider.client_secret

    def clean_domains(self) -> list[str]:
        domains = [typed.lower().removeprefix("@") for typed in self.cleaned_data["domains"]]
        for domain in domains:
            if not _DOMAIN.fullmatch(domain):
                raise forms.ValidationError(f"{domain} is not a domain. Give what follows the @.")
        return domains


class PlatformForm(ProviderForm):
    name = LineField(max_length=60, help_text="What your students call it, such as Moodle.")
    issuer = LineField(max_length=500, help_text="Also called the platform ID.")
    client_id = LineField(label="Client ID", max_length=MAX_ID_LENGTH)
    deployments = _ListField(label="Deployment IDs", help_text="With commas between several.")
    login_url = _AddressField(label="Authentication URL")
    keys_url = _AddressField(label="Public keyset URL")
    token_url = _AddressField(label="Access token URL")
    trusts_emails = forms.BooleanField(
        label="Take its emails as verified. Tick this only if nobody can choose their own there.",
        required=False,
    )
    trusts_student_ids = forms.BooleanField(
        label="Trust its student ids. Tick this only if nobody can choose their own there.",
        required=False,
    )
    makes_no_teachers = forms.BooleanField(
        label="Its instructors cannot make contests until an administrator makes them teachers. "
        "Tick this if students can start courses there.",
        required=False,
    )
    token_audience = LineField(
        label="Audience for access tokens",
        max_length=500,
        required=False,
        help_text="If the platform gives one that is not its access token URL.",
    )
    field_order = (
        *("name", "issuer", "has_moved", "client_id", "deployments"),
        *("login_url", "keys_url", "token_url", "trusts_emails", "trusts_student_ids", "is_on"),
    )
    folded = ("makes_no_teachers", "token_audience")
