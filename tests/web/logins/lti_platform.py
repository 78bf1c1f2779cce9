"""A learning platform made of lti1p3platform, which signs its launches and checks our calls."""

import functools
import html
import itertools
import re
from types import SimpleNamespace

import flask
import httpx
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from jwcrypto.jwk import JWK
from lti1p3platform.exceptions import LtiException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = [f"{_ROLE}#Learner"], [f"{_ROLE}#Instructor"]
ASSISTANT = [*INSTRUCTOR, f"{_ROLE}/Instructor#TeachingAssistant"]
_numbers = itertools.count(1)


@functools.cache
def key_pair(name):
    """The private key is loaded once, since that takes longer than all else in a launch."""
    key = JWK.generate(kty="RSA", size=2048)
    private = load_pem_private_key(key.export_to_pem(private_key=True, password=None), None)
    return private, key.export_to_pem().decode()


class _Registration(Registration):
    def get_kid(self):
        return self.get_jwks()[0]["kid"]


class _Config(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self, **_):
        return self._registration


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    changes = None

    def get_launch_data(self):
        claims, state = super().get_launch_data()
        return {k: v for k, v in (claims | self.changes).items() if v is not None}, state

    def render_launch_form(self, data):
        fields = (
            f'<input type="hidden" name="{k}" value="{data[k]}">' for k in ("state", "id_token")
        )
        form = f'<form method="post" action="{data["launch_url"]}">{"".join(fields)}</form>'
        return f"{form}<script>document.forms[0].submit()</script>"


class _Gradebook(AssignmentsGradesService):
    def __init__(self, platform):
        super().__init__(flask.request, platform.config, f"{platform.url}/columns")
        self._platform = platform

    def update_score(self, column, score):
        self._platform.calls.append(score)
        if score["userId"] in self._platform.dropped:
            return UpdateScoreStatus.NOTAPPLIED
        self._platform.scores[column, score["userId"]] = score["scoreGiven"], score["scoreMaximum"]
        return UpdateScoreStatus.SUCCESS

    def find_lineitems(self):
        return {"content": self._platform.columns, "has_next": False}

    def create_lineitem(self, column):
        columns = self._platform.columns
        columns.append(column | {"id": f"{self._platform.url}/columns/made{len(columns)}"})
        return columns[-1]

    find_lineitem = update_lineitem = delete_lineitem = get_results = None


class Platform:
    def __init__(self):
        self.url, self.app, self._visits = None, flask.Flask(__name__), []
        self.app.before_request(lambda: ("Down", 503) if self.is_down else None)
        self.app.get("/keys", endpoint="keys")(lambda: self.config.get_jwks())
        self.app.get("/authorize")(self._authorize)
        self.app.get("/course/<int:visit>")(self._course_page)
        self.app.post("/token")(self._token)
        self.app.route("/columns", methods=["GET", "POST"])(self._columns)
        self.app.post("/columns/<column>/scores")(self._score)

    def register(self, school, **settings):
        """There and here, as an administrator does, with a new client ID and an empty gradebook."""
        self.school, self.is_down = school, False
        self.scores, self.calls, self.columns, self.dropped = {}, [], [], set()
        page = school.teacher.get("/manage/logins/lti").text
        launch, login, keys = re.findall(r"<code>(http[^<]*)</code>", page)
        private, public = key_pair("platform")
        self.registration = _Registration().set_iss(self.url).set_deployment_id("1")
        self.registration.set_client_id(f"client{next(_numbers)}").set_launch_url(launch)
        self.registration.set_oidc_login_url(login).set_tool_key_set_url(keys)
        self.registration.set_platform_private_key(private).set_platform_public_key(public)
        self.config = _Config(registration=self.registration)
        self.fields = {
            "name": "Moodle",
            "issuer": self.url,
            "client_id": self.registration.get_client_id(),
            "deployments": "1",
            "login_url": f"{self.url}/authorize",
            "keys_url": f"{self.url}/keys",
            "token_url": f"{self.url}/token",
            "is_on": "on",
        } | settings
        school.teacher.press("/manage/logins/lti", **self.fields)
        pages = re.findall(r"/manage/logins/lti/(\d+)", school.teacher.get("/manage/logins").text)
        self.page = f"/manage/logins/lti/{max(map(int, pages))}"

    def change(self, **settings):
        self.fields |= settings
        self.school.teacher.press(self.page, **self.fields)

    def visit(self, name, roles=LEARNER, link="1", course="1", column="given", claims=None, **more):
        """Returns its number. Their id is their first name, in lower case."""
        visit = {"name": name, "roles": roles, "link": link, "course": course, "column": column}
        visit |= {"subject": name.split()[0].lower(), "email": None, "seconds": 300} | more
        self._visits.append(SimpleNamespace(**visit, claims=claims or {}))
        return len(self._visits) - 1

    def login_url(self, visit):
        login = _Login(None, self.config)
        login.set_lti_message_hint(str(visit))
        return login.initiate_login(self._visits[visit].subject)

    def answer(self, person, *visit, **more):
        """What the platform has their browser post to us."""
        login = self.login_url(self.visit(*visit, **more))
        start = person.get(login, headers={"Sec-Fetch-Dest": "document"}).headers["Location"]
        there = person.get(start).headers["Location"]
        return _fields_in(httpx.get(there, trust_env=False, verify=False))

    def deliver(self, person, answer):
        """The first post comes from another site, so it has no cookies."""
        passed_on = self.school.stranger().post(self.registration.get_launch_url(), data=answer)
        return person.post("/accounts/lti/enter", data=_fields_in(passed_on), follow_redirects=True)

    def launch(self, *visit, person=None, **more):
        """Returns their browser, with the page that they `landed` on."""
        person = person or self.school.person()
        person.landed = self.deliver(person, self.answer(person, *visit, **more))
        person.headers["X-CSRFToken"] = person.cookies["csrftoken"]
        return person

    def _course_page(self, visit):
        url = html.escape(self.login_url(visit))
        if "window" in flask.request.args:
            return f'<a href="{url}">Open</a>'
        return f'<iframe width="700" height="300" src="{url}"></iframe>'

    def _authorize(self):
        query = flask.request.args.to_dict()
        visit = self._visits[int(query["lti_message_hint"])]
        assert query["login_hint"] == visit.subject
        launch = _Launch(SimpleNamespace(get_data=query), self.config)
        launch.changes = visit.claims
        launch.set_user_data(visit.subject, visit.roles, visit.name, visit.email)
        launch.set_resource_link_claim(visit.link, title=f"Week {visit.link}")
        launch.set_launch_context_claim(visit.course, context_title=f"Computing {visit.course}")
        launch.set_id_token_expiration(visit.seconds)
        if visit.column is not None:
            column = visit.column and f"{self.url}/columns/{visit.column}?type=1"
            launch.set_ags(f"{self.url}/columns", column)
        return launch.lti_launch()

    def _token(self):
        try:
            return self.config.get_access_token(flask.request.form.to_dict())
        except LtiException as error:
            return str(error), 401

    def _columns(self):
        gradebook = _Gradebook(self)
        if flask.request.method == "POST":
            return gradebook.handle_create_lineitem().result, 201
        gradebook.request = SimpleNamespace(
            method="GET", headers=flask.request.headers, get_data={}
        )
        return gradebook.handle_get_lineitems().result["content"]

    def _score(self, column):
        assert flask.request.content_type == "application/vnd.ims.lis.v1.score+json"
        gradebook = _Gradebook(self)
        answer = gradebook.handle_resp(gradebook.handle_update_score, line_item_id=column)
        return {"message": answer.message}, answer.code


def _fields_in(response):
    assert response.status_code == 200, response.text
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found}
