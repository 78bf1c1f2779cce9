"""oidc-provider-mock, with a way to spoil the ID tokens that it has issued."""

import time
import warnings

import flask
import httpx
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from joserfc import jwk, jwt

# It imports Authlib's deprecated jose and httpx clients, neither of which the server uses.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    import oidc_provider_mock
    from oidc_provider_mock._app import OpenIDCode


def _claims(grant, client):
    config = grant.get_jwt_config(None)
    return {"iss": config["iss"], "exp": int(time.time()) + config["exp"]}


# Version 0.3.4 uses names that Authlib 1.10 has dropped. Only a provider uses these classes.
OpenIDCode.get_client_claims = _claims
OpenIDCode.resolve_client_private_key = lambda grant, _: grant.get_jwt_config(None)["key"]
FlaskOAuth2Request.redirect_uri = property(lambda request: request.payload.redirect_uri)
FlaskOAuth2Request.data = property(lambda request: request.payload.data)


class OpenIdProvider:
    def __init__(self):
        self.app = oidc_provider_mock.app(require_client_registration=True, require_nonce=True)
        self.app.after_request(self._spoil)
        self.url, self.spoilt = None, None

    def register(self, school, **settings):
        """There and here, as an administrator does. Returns the form's fields."""
        self.spoilt = None
        page = "/manage/logins/oidc"
        callback = school.teacher.find(page, r"<code>(http[^<]*callback)</code>")
        client = self._call("POST", "/oauth2/clients", json={"redirect_uris": [callback]}).json()
        fields = {"name": "Hill School", "issuer": self.url, "is_on": "on"}
        fields |= {name: client[name] for name in ("client_id", "client_secret")} | settings
        school.teacher.press(page, **fields)
        return fields

    def add(self, subject, **claims):
        self._call("PUT", f"/users/{subject}", json=claims).raise_for_status()

    def answer(self, person, subject, query="", **form):
        """The address that the browser is sent back to."""
        there = person.get(f"/accounts/oidc/start{query}").headers["Location"]
        answer = self._call("POST", there, data={"sub": subject} | form)
        assert answer.is_redirect, answer.text[-1500:]
        return answer.headers["Location"]

    def log_in(self, person, subject, **claims):
        if claims:
            self.add(subject, **claims)
        return person.get(self.answer(person, subject), follow_redirects=True)

    def _call(self, method, path, **request):
        with httpx.Client(base_url=self.url, trust_env=False, verify=False) as client:
            return client.request(method, path, **request)

    def _spoil(self, response):
        if self.spoilt is not None and flask.request.path == "/oauth2/token":
            answer, changes = response.get_json(), dict(self.spoilt)
            own = flask.g.oidc_provider_mock_storage.jwk.as_dict(is_private=True)
            key = jwk.RSAKey.import_key(own)
            token = jwt.decode(answer.pop("id_token"), key)
            if changes.pop("other_key", False):
                key = jwk.RSAKey.generate_key(2048)
            if not changes.pop("no_token", False):
                claims = {k: v for k, v in (token.claims | changes).items() if v is not None}
                answer["id_token"] = jwt.encode(token.header, claims, key)
            response.set_data(flask.json.dumps(answer))
        return response
