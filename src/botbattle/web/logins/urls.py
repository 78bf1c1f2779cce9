from django.urls import path

from botbattle.web.accounts.access import administrators_urls, guarded_urls
from botbattle.web.logins.lti import launch_views, link_views
from botbattle.web.logins.openid import views as openid_views
from botbattle.web.logins.people import views as people_views
from botbattle.web.logins.set_up import views as set_up_views

_LINK = "links/<int:link_id>"

urlpatterns = [
    path("accounts/oidc/start", openid_views.start, name="openid_start"),
    path("accounts/oidc/callback", openid_views.callback, name="openid_callback"),
    path("accounts/lti/login", launch_views.login, name="lti_login"),
    path("accounts/lti/start", launch_views.start, name="lti_start"),
    path("accounts/lti/launch", launch_views.launch, name="lti_launch"),
    path("accounts/lti/enter", launch_views.enter, name="lti_enter"),
    path("accounts/lti/keys", launch_views.public_keys, name="lti_keys"),
    path("accounts/school/which", people_views.which_account, name="which_account"),
    path("accounts/school/again", people_views.logged_in_again),  # For site/login.js.
    *administrators_urls(
        [
            ("logins", set_up_views.overview, "logins"),
            ("logins/oidc", set_up_views.openid, "set_up_openid"),
            ("logins/lti", set_up_views.platform, "add_platform"),
            ("logins/lti/new-key", set_up_views.replace_key, "replace_key"),
            ("logins/lti/<int:provider_id>", set_up_views.platform, "set_up_platform"),
            ("logins/<int:provider_id>/remove", set_up_views.remove, "remove_provider"),
            ("identities/<int:identity_id>/disconnect", set_up_views.disconnect, "disconnect"),
        ]
    ),
    *guarded_urls(
        link_views.require_teaching,
        [
            (_LINK, link_views.link_page, "link"),
            (f"{_LINK}/new-contest", link_views.new_contest, "link_new_contest"),
            (f"{_LINK}/new-round/<int:course_id>", link_views.new_round, "link_new_round"),
            (f"{_LINK}/try-now", link_views.try_now, "link_try_now"),
            (f"{_LINK}/send-again", link_views.send_all_again, "link_send_again"),
        ],
    ),
]
