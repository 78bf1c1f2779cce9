import os
import subprocess
import sys

from tests.support.matches import TESTS

_LOAD_THE_SITE = """
import sys, django
sys.modules.update(dict.fromkeys(["authlib", "joserfc", "jwcrypto", "jwt", "pylti1p3", "requests"]))
django.setup()
import botbattle.web.server.urls, botbattle.web.server.services
from django.template.loader import get_template
print(get_template("accounts/login.html").template.name)
"""


def test_the_site_loads_with_neither_extra():
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "scripts.django_settings"}
    command = [sys.executable, "-c", _LOAD_THE_SITE]
    assert subprocess.check_output(command, cwd=TESTS.parent, env=env) == b"accounts/login.html\n"
