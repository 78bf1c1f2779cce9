from django.urls import path

from botbattle.web.games import rules, views

urlpatterns = [
    path("<str:game_id>/player", views.player, name="player"),
    path("<str:game_id>/starters/<str:language>", views.starter, name="starter"),
    path("<str:game_id>/kit.zip", views.kit),
    path("<str:game_id>/rules/", rules.page, name="rules"),
    path("<str:game_id>/rules/<path:name>", rules.attachment),
]
