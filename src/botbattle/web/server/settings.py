"""Django's settings, made from the command line's."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django
from django.conf import settings

from botbattle import filetree
from botbattle.web.server.address import Address
from botbattle.web.server.data.folder import RUNS, DataFolder
from botbattle.web.server.request_body import MAX_UPLOAD_BODY_BYTES

_LOGIN_TRIES = 10
_LOCKOUT_MINUTES = 5
_WEB = Path(__file__).resolve().parent.parent


def set_up_django(data: DataFolder, databases: dict[str, Any], **served: Any) -> None:
    settings.configure(**base_settings(data, databases) | served)
    django.setup()


def base_settings(data: DataFolder, databases: dict[str, Any]) -> dict[str, Any]:
    """All that a command needs to work on the data."""
    return {
        "SECRET_KEY": data.secret_key,
        "BOTBATTLE_RUNS": data.path / RUNS,
        "DATABASES": databases,
        "DEFAULT_AUTO_FIELD": "django.db.models.BigAutoField",
        "ROOT_URLCONF": "botbattle.web.server.urls",
        "INSTALLED_APPS": [
            "botbattle.web.accounts",
            "botbattle.web.arena",
            "botbattle.web.contests",
            "botbattle.web.games",
            "botbattle.web.administration",
            "botbattle.web.audience",
            "botbattle.web.copying",
            "botbattle.web.logins",
            "django.contrib.auth",
            "django.contrib.contenttypes",
            "django.contrib.sessions",
            "axes",
            "django_ace",
        ],
        "MIDDLEWARE": [
            "botbattle.web.server.middleware.AttachServices",
            "botbattle.web.server.middleware.BehindProxy",
            "django.middleware.security.SecurityMiddleware",
            "botbattle.web.server.middleware.ContentPolicy",
            "botbattle.web.server.middleware.HostCheck",
            "botbattle.web.server.middleware.TokenGate",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
            "botbattle.web.common.ended_logins.EndedLogins",
            "botbattle.web.accounts.access.ArenaGate",
            "axes.middleware.AxesMiddleware",
            "botbattle.web.server.middleware.PlainErrors",
        ],
        "TEMPLATES": [
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "DIRS": [_WEB / "templates"],
                "OPTIONS": {
                    "context_processors": [
                        "django.template.context_processors.request",
                        "django.contrib.messages.context_processors.messages",
                    ]
                },
            }
        ],
        # In a cookie where they fit. In the session, each would take two turns at SQLite's lock.
        "MESSAGE_STORAGE": "django.contrib.messages.storage.fallback.FallbackStorage",
        "USE_I18N": False,
        "TIME_ZONE": "UTC",
        "CSRF_FAILURE_VIEW": "botbattle.web.common.refusals.stale_form",
        # A usual bot stays in memory, since its thousand files would each hold a file descriptor.
        "FILE_UPLOAD_MAX_MEMORY_SIZE": MAX_UPLOAD_BODY_BYTES,
        "DATA_UPLOAD_MAX_NUMBER_FILES": filetree.MAX_FILES,
        "DATA_UPLOAD_MAX_NUMBER_FIELDS": filetree.MAX_FILES + 10,
        "STATIC_URL": "/static/",
        "LOGGING": {
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "root": {"handlers": ["stderr"], "level": "ERROR"},
            "loggers": {
                "botbattle": {"level": "INFO"},  # For the status page.
                # A visitor's bad request is answered, and is no news to the operator.
                "django": {"level": "ERROR"},
                "django.security": {"level": "CRITICAL"},
            },
        },
        **_LOGINS,
    }


_LOGINS = {
    "AUTH_USER_MODEL": "accounts.User",
    "AUTHENTICATION_BACKENDS": [
        "axes.backends.AxesStandaloneBackend",
        "django.contrib.auth.backends.ModelBackend",
    ],
    "PASSWORD_HASHERS": ["django.contrib.auth.hashers.ScryptPasswordHasher"],
    "AUTH_PASSWORD_VALIDATORS": [
        {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
        for name in ("MinimumLength", "CommonPassword", "NumericPassword")
    ],
    "LOGIN_URL": "login",
    "LOGIN_REDIRECT_URL": "contests",
    "LOGOUT_REDIRECT_URL": "contests",
    # School computers are shared.
    "SESSION_EXPIRE_AT_BROWSER_CLOSE": True,
    # Not by address, because a whole school has one. Axes warns of just that.
    "AXES_LOCKOUT_PARAMETERS": ["username"],
    "SILENCED_SYSTEM_CHECKS": ["axes.W006"],
    "AXES_USERNAME_CALLABLE": "botbattle.web.accounts.throttle.counted_against",
    "AXES_WHITELIST_CALLABLE": "botbattle.web.accounts.throttle.is_first_password",
    "AXES_LOCKOUT_CALLABLE": "botbattle.web.accounts.throttle.locked_out",
    "AXES_FAILURE_LIMIT": _LOGIN_TRIES,
    "AXES_COOLOFF_TIME": timedelta(minutes=_LOCKOUT_MINUTES),
    "AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT": False,
    "AXES_RESET_ON_SUCCESS": True,
    "AXES_DISABLE_ACCESS_LOG": True,
    "AXES_ENABLE_ADMIN": False,
}


def served_settings(address: Address, token: str | None) -> dict[str, Any]:
    origin = address.public_origin
    served = {
        "ALLOWED_HOSTS": ["*"] if address.is_forwarded else address.host_names,
        "CSRF_TRUSTED_ORIGINS": [origin] if origin else [],
        "BOTBATTLE_SHARED_URLS": address.shared_urls,
        "BOTBATTLE_IS_FORWARDED": address.is_forwarded,
        "BOTBATTLE_TOKEN": token,
        # Browsers share cookies between the ports of a host.
        "BOTBATTLE_TOKEN_COOKIE": f"botbattle_token_{address.port}",
    }
    if not (origin and origin.startswith("https:")):
        return served
    return served | {
        "CSRF_COOKIE_SECURE": True,
        "SESSION_COOKIE_SECURE": True,
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": urlsplit(origin).netloc,
        "SECURE_REDIRECT_EXEMPT": ["^healthz$"],
        # Browsers' preload lists ask for a year, so this commits the name for a month and no more.
        "SECURE_HSTS_SECONDS": 30 * 86_400,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        "SECURE_HSTS_PRELOAD": True,
    }
