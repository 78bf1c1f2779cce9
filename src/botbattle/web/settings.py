"""Django's settings, made from the command line's."""

from typing import Any

from botbattle import filetree
from botbattle.viewer.document import THEME_CSS
from botbattle.web.address import Address
from botbattle.web.bodylimit import MAX_UPLOAD_BODY_BYTES
from botbattle.web.datafolder import DataFolder


def django_settings(address: Address, data: DataFolder, token: str | None) -> dict[str, Any]:
    origin = address.public_origin
    https = bool(origin and origin.startswith("https:"))
    return {
        "SECRET_KEY": data.secret_key,
        "DATABASES": {
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": data.database,
                # A writer takes its lock at once and waits its turn, so none finds it locked.
                "OPTIONS": {
                    "transaction_mode": "IMMEDIATE",
                    "timeout": 30,
                    "init_command": "PRAGMA journal_mode=WAL",
                },
            }
        },
        "ALLOWED_HOSTS": address.host_names,
        "ROOT_URLCONF": "botbattle.web.urls",
        "INSTALLED_APPS": ["botbattle.web.arena", "django_ace"],
        "MIDDLEWARE": [
            "django.middleware.security.SecurityMiddleware",
            "botbattle.web.middleware.ContentPolicy",
            "botbattle.web.middleware.HostCheck",
            "servestatic.middleware.ServeStaticMiddleware",
            "botbattle.web.middleware.TokenGate",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
            "botbattle.web.middleware.PlainErrors",
        ],
        "TEMPLATES": [
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
        ],
        "USE_I18N": False,
        "TIME_ZONE": "UTC",
        "CSRF_TRUSTED_ORIGINS": [origin] if origin else [],
        "CSRF_COOKIE_SECURE": https,
        "SESSION_COOKIE_SECURE": https,
        # In memory, since a folder's thousand files would each hold a file descriptor.
        "FILE_UPLOAD_HANDLERS": ["django.core.files.uploadhandler.MemoryFileUploadHandler"],
        "FILE_UPLOAD_MAX_MEMORY_SIZE": MAX_UPLOAD_BODY_BYTES,
        "DATA_UPLOAD_MAX_NUMBER_FILES": filetree.MAX_FILES,
        "DATA_UPLOAD_MAX_NUMBER_FIELDS": filetree.MAX_FILES + 10,
        "STATIC_URL": "/static/",
        "STATICFILES_DIRS": [("viewer", THEME_CSS.parent)],
        # Straight from the package and always revalidated, so an upgrade needs no extra step.
        "SERVESTATIC_USE_FINDERS": True,
        "SERVESTATIC_USE_MANIFEST": False,
        "SERVESTATIC_MAX_AGE": 0,
        "LOGGING": {
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"stderr": {"class": "logging.StreamHandler"}},
            "root": {"handlers": ["stderr"], "level": "ERROR"},
            "loggers": {
                # A visitor's bad request is answered, and is no news to the operator.
                "django": {"level": "ERROR"},
                "django.security": {"level": "CRITICAL"},
            },
        },
        "BOTBATTLE_TOKEN": token,
        # Browsers share cookies between the ports of a host.
        "BOTBATTLE_TOKEN_COOKIE": f"botbattle_token_{address.port}",
    }
