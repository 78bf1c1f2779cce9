"""Hand-made messages, so that the player is tested apart from the engine."""


def start(*, human=None, names=("alpha", "beta")):
    players = [
        {"name": name, "kind": "human" if seat == human else "bot"}
        for seat, name in enumerate(names, 1)
    ]
    game = {"id": "demo", "name": "Demo"}
    return {"messageType": "matchStart", "format": 1, "game": game, "seed": 7, "players": players}


def initial(**changes):
    return {"messageType": "initialGameState", "gameData": {"board": "board 0"}} | changes


def turn(number, **changes):
    seat = 2 - number % 2
    usual = {"board": f"sent {number}", "move": f"move {number}", "stderr": [f"log {number}"]}
    return {"player": seat, **usual, "ms": 1.0, "limitMs": 3000} | changes


def mid(number, **changes):
    return {
        "messageType": "midGameState",
        "gameData": {"board": f"board {number}"},
        "debugData": {"board": f"after {number}"},
        "animatableEvents": [{"event": "step", "number": number}],
        "turn": turn(number),
    } | changes


def refusal(number, reason, *, by="bot", **turn_changes):
    refused = turn(number, **turn_changes)
    return {
        "messageType": "invalidMove",
        "player": f"player{refused['player']}",
        "humanOrBot": by,
        "reason": reason,
        "turn": refused,
    }


def final(**changes):
    return {"messageType": "finalGameState", "gameData": {"board": "the end"}} | changes


def result(**changes):
    usual = {"outcome": "win", "winner": 1, "reason": "rules", "detail": "By the rules."}
    return {"messageType": "matchResult", **usual, "turns": 0, "scores": None} | changes


def match(turns):
    played = [mid(number) for number in range(1, turns + 1)]
    return [start(), initial(), *played, final(), result(turns=turns)]
