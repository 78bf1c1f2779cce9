"""The stages that run bots, as work that the execution service may send to a cluster."""

from botbattle.bots.source import BotSource
from botbattle.errors import UserError
from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.job import Job
from botbattle.match.stream.messages import GameInfo
from botbattle.web.copying.behaviour.asking import Answers, PublicAnswers, ask, ask_public_bots
from botbattle.web.copying.behaviour.positions import Positions, gather


def questions(
    info: GameInfo, seats: int, seed: int, job: Job, settings: BatchSettings, bots: list[BotSource]
) -> tuple[Positions, PublicAnswers]:
    positions = gather(job, settings, info, seats, seed, bots)
    if not positions.boards:
        raise UserError("No match of this game could be played.")
    return positions, ask_public_bots(job, settings, positions)


def answers(
    positions: Positions, job: Job, settings: BatchSettings, bots: list[BotSource]
) -> Answers:
    [bot] = bots
    return ask(job, bot, settings, positions)
