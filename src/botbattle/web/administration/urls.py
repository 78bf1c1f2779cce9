from botbattle.web.accounts.access import administrators_urls, guarded_urls
from botbattle.web.administration import games, people, status

urlpatterns = administrators_urls(
    [
        ("games", games.games_page, "games"),
        ("games/openspiel", games.add_openspiel, "add_openspiel_game"),
        ("games/upload", games.install, "install_game"),
        ("games/<str:game_id>/rules/upload", games.replace_rules, "replace_rules"),
        ("games/<str:game_id>/retire", games.retire, "retire_game"),
        ("games/<str:game_id>/discard", games.discard_upload, "discard_upload"),
        ("status", status.status_page, "status"),
        ("people", people.people_page, "people"),
        ("people/policy", people.set_policy, "policy"),
        ("people/<int:user_id>/role", people.set_role, "set_role"),
        ("people/<int:user_id>/delete", people.delete_person, "delete_person"),
    ]
)
urlpatterns += guarded_urls(
    people.require_looking_after,
    [
        ("people/<int:user_id>", people.person_page, "person"),
        ("people/<int:user_id>/reset", people.reset_password, "reset_password"),
    ],
)
