"""Setting up the first administrator, logging in, and one's own account."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.crypto import constant_time_compare

from botbattle.web.accounts import known_browsers
from botbattle.web.accounts.access import UserRequest
from botbattle.web.accounts.forms import LoginForm, SignUpForm
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import NotFoundError


class _Login(LoginView):
    template_name = "accounts/login.html"
    authentication_form = LoginForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return known_browsers.remember(self.request, form.get_user(), super().form_valid(form))


def log_in(request: HttpRequest, user: User, response: HttpResponse) -> HttpResponse:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
    return known_browsers.remember(request, user, response)


def set_up(request: HttpRequest, token: str) -> HttpResponse:
    _require_first_administrator(token)
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        user = form.unsaved_user()
        user.is_administrator = True
        with transaction.atomic():
            _require_first_administrator(token)
            user.save()
        return log_in(request, user, redirect("contests"))
    return render(request, "accounts/set_up.html", {"form": form})


def _require_first_administrator(token: str) -> None:
    is_ours = constant_time_compare(token, settings.BOTBATTLE_SET_UP_TOKEN)
    if not is_ours or User.objects.filter(is_administrator=True).exists():
        raise NotFoundError(
            "This set-up link has been used, or the server has restarted and printed a new one. "
            "For a lost password, run: botbattle reset-password"
        )


@login_required
def change_password(request: UserRequest) -> HttpResponse:
    if not request.user.has_password:
        messages.info(request, "You log in through your school, so you have no password here.")
        return redirect("contests")
    form = PasswordChangeForm(request.user, request.POST or None, label_suffix="")
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        token = " Your token no longer works, so make a new one." * bool(request.user.token_digest)
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, f"Your password is changed.{token}")
        return known_browsers.remember(request, request.user, redirect("contests"))
    return render(request, "accounts/password.html", {"form": form})


urlpatterns = [
    path("set-up/<str:token>", set_up, name="set_up"),
    path("login", _Login.as_view(), name="login"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("password", change_password, name="change_password"),
]
