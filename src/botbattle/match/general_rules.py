"""A GameRules game as the engine sees it."""

from collections.abc import Collection, Mapping, Sequence

from botbattle.gamekit.interface import GameRules, GameType
from botbattle.gamekit.seats import seat_range
from botbattle.gamekit.state import GameState
from botbattle.match.rules import Moves, Rules, wrong


class GeneralRules(Rules):
    format = 2
    game: GameRules

    def movers(self) -> list[int]:
        method = "get_players_for_current_turn"
        named = self._call(method, self.game.get_players_for_current_turn)
        # A game that leaves out those who forfeited may find nobody left to name.
        if isinstance(named, (list, tuple, set, frozenset, range)) and (named or self.out):
            seats = {int(seat) for seat in named if self.is_seat(seat)}
            if len(seats) == len(named):
                return sorted(seats - self.out)
        wanted = f"a list of players from 1 to {len(self.seats)}, each at most once, such as [1]"
        raise wrong(method, named, wanted)

    def board(self, player: int) -> str:
        return self._text("get_board", player)

    def apply(self, moves: Moves) -> None:
        self._call("update_board", self.game.update_board, (dict(moves),))

    def state_after(self, moves: Moves, logs: Mapping[int, list[str]]) -> GameState:
        return self.state("get_mid_game_state", moves)

    def set_board(self, board: str) -> None:
        """The game may find from the board how many are playing, and who has forfeited."""
        super().set_board(board)
        self.seats = range(1, 1 + self.game.player_count)
        self.out = set(self.game.forfeited_players)

    def remove(self, players: Collection[int]) -> None:
        super().remove(players)
        self.game.forfeited_players = frozenset(self.out)
        for player in players:
            self.ask("remove_player", player)

    def ranks(self) -> Sequence[int]:
        self.scores()  # The default ranks come from these, so a wrong score is named as such.
        ranks, count = self.ask("get_ranks"), len(self.seats)
        if not self._is_by_seat(ranks, self.is_seat):
            wanted = f"a list with a rank from 1 to {count} for each of the {count} players"
            raise wrong("get_ranks", ranks, f"{wanted}, where 1 is best and ties share")
        return list(ranks)

    def ranks_nobody(self) -> bool:
        kind = type(self.game)
        return kind.get_ranks is GameRules.get_ranks and kind.get_scores is GameRules.get_scores

    def seat_range(self) -> tuple[int, int]:
        return seat_range(self.setting("players"))

    def bank_ms(self) -> int:
        return self._whole_number("time_bank_ms", least=0)

    def _initialize(self, game_type: GameType) -> None:
        self.game.player_count = len(self.seats)
        super()._initialize(game_type)
