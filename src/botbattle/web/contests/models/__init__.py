"""What contests store. Work in progress is a row in a state, so a restart finds it."""

from botbattle.web.contests.models.contests import (
    Contest,
    Enrolment,
    Entry,
    Submission,
    TeamChange,
    Upload,
)
from botbattle.web.contests.models.courses import Change, Course, Member, Role, Staff
from botbattle.web.contests.models.ladder import LadderBot, LadderTable, RatingPoint
from botbattle.web.contests.models.marks import (
    MarkedGame,
    Override,
    PrivateBot,
    ReleasedMark,
    Scheme,
)
from botbattle.web.contests.models.replays import Replay, Rival, built_in_label
from botbattle.web.contests.models.runs import Finalist, Run, runs_folder

__all__ = [
    "Change",
    "Contest",
    "Course",
    "Enrolment",
    "Entry",
    "Finalist",
    "LadderBot",
    "LadderTable",
    "MarkedGame",
    "Member",
    "Override",
    "PrivateBot",
    "RatingPoint",
    "ReleasedMark",
    "Replay",
    "Rival",
    "Role",
    "Run",
    "Scheme",
    "Staff",
    "Submission",
    "TeamChange",
    "Upload",
    "built_in_label",
    "runs_folder",
]
