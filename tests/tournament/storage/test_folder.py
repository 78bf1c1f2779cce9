"""--out: what it holds, carrying on from it, and what it refuses."""

import csv
import json
import resource
import shutil
import signal

import pytest

from botbattle import UserError
from botbattle.match.stream.replay import read_replay
from botbattle.tournament import run_tournament
from tests.support.matches import signal_another_thread, wait_until, write
from tests.tournament.cards import (
    HIGH_CARD,
    WITH_LUCK,
    bot,
    bots,
    gated_game,
    refusal,
    results,
    saved_numbers,
    under_way,
    variant,
)

GAMES = 48


@pytest.fixture(scope="module")
def swiss(tmp_path_factory):
    """A command, its game's gate, and what it prints when nothing disturbs it."""
    folder = tmp_path_factory.mktemp("swiss")
    game, gate = gated_game(folder)
    field = bots(folder, a=0, b=100, c=200, d=300, e=400)
    command = ["tournament", game, *field, "--format", "swiss", "--games", 8, "--seed", 3]
    command += [*WITH_LUCK, "--jobs", 3]
    return command, gate, results(*command)


def assert_carries_on(command, out, expected):
    kept = (out / "results.jsonl").read_bytes().rpartition(b"\n")[0]
    assert 0 < len(saved_numbers(out)) < GAMES
    assert results(*command, "--out", out) == expected
    assert (out / "results.jsonl").read_bytes().startswith(kept)
    assert sorted(saved_numbers(out)) == list(range(1, GAMES + 1))
    replays = [read_replay(path) for path in sorted(out.glob("replays/*/*.jsonl.gz"))]
    assert [(replay[0].seed, replay[-1].winner) for replay in replays] == [
        (match["seed"], match["winner"]) for match in expected["matches"]
    ]


def test_it_carries_on_though_the_game_once_failed_to_describe_itself(tmp_path):
    fault, out = tmp_path / "fault", tmp_path / "out"
    body = f"""
        def get_name(self):
            import os
            assert self.options["die"] > 1 or not os.path.exists({str(fault)!r})
            return "Cards"
        """
    command = ["tournament", variant(tmp_path, body), *bots(tmp_path, a=0, b=100), "--out", out]
    fault.touch()
    first = results(*command, *WITH_LUCK)
    fault.unlink()
    assert results(*command, *WITH_LUCK)["matches"] == first["matches"]
    assert "--option die was 1000, and is now 1." in refusal(*command)


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_it_carries_on_after_being_stopped(tmp_path, swiss, how, status):
    command, gate, expected = swiss
    gate.touch()
    try:
        with under_way(command, tmp_path, games=3) as process:
            process.send_signal(how)
            assert process.wait() == status
            assert "Traceback" not in process.stderr.read()
    finally:
        gate.unlink()
    assert_carries_on(command, tmp_path, expected)


@pytest.mark.needs("linux")
def test_it_stops_amid_a_long_game_whichever_thread_gets_the_signal(tmp_path):
    field = [write(tmp_path, {name: "import time\ntime.sleep(600)"}) for name in ("a.py", "b.py")]
    command = ["tournament", HIGH_CARD, *field, "--timeout-ms", 600_000]
    with under_way(command, tmp_path / "out", games=0) as process:
        wait_until((tmp_path / "out/results.jsonl").exists)
        signal_another_thread(process.pid)
        assert process.wait(30) == 130


def test_it_carries_on_after_a_full_disk(tmp_path, swiss):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, resource.RLIM_INFINITY))

    command, _, expected = swiss
    complaint = refusal(*command, "--out", tmp_path, status=1, preexec_fn=fill_disk)
    assert "run the same command to carry on" in complaint
    assert (tmp_path / "results.jsonl").stat().st_size == 6000
    assert_carries_on(command, tmp_path, expected)


def test_a_second_run_on_one_folder_is_refused(tmp_path):
    field, out = bots(tmp_path, a=1, b=2), tmp_path / "out"
    complaints = []

    def intrude(played, _):
        if played == 1:
            complaints.append(refusal("tournament", HIGH_CARD, *field, "--out", out))

    run_tournament(HIGH_CARD, field, out=out, on_progress=intrude)
    assert "Another run is using" in complaints[0]
    assert sorted(saved_numbers(out)) == list(range(1, 11))


@pytest.fixture
def finished(tmp_path):
    """A function that runs a small tournament again, after it has been run once."""
    game = shutil.copytree(HIGH_CARD, tmp_path / "game")
    field = bots(tmp_path, a=1, b=2, c=3)

    def again(field=field, **settings):
        return run_tournament(game, field, out=tmp_path / "out", **{"games": 2} | settings)

    again(seed=7)
    return again


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_finished_tournament_plays_nothing_more_and_remembers_its_seed(tmp_path, finished):
    before = contents(tmp_path / "out")
    shutil.rmtree(tmp_path / "out/site")
    notices = []
    everything = [*(tmp_path / "bots").iterdir(), tmp_path / "out"]
    assert finished(everything, options={"die": "1"}, on_notice=notices.append).seed == 7
    assert "Carrying on from the 6 games" in notices[0]
    assert contents(tmp_path / "out") == before


def test_a_bot_that_could_not_be_read_at_the_start_stays_out_and_stops_nobody(tmp_path):
    field, notices = [*bots(tmp_path, a=1, b=2), write(tmp_path, {"c": "no program"})], []
    settings = {"out": tmp_path / "out", "games": 2, "on_notice": notices.append}
    first = run_tournament(HIGH_CARD, field, **settings)
    field[-1].write_text(field[0].read_text())
    assert run_tournament(HIGH_CARD, field, **settings).errors == first.errors != []
    assert "c could not be read when this began" in notices[0]


def test_what_has_changed_is_refused_by_name(tmp_path, finished):
    def complaint(*arguments, **settings):
        with pytest.raises(UserError) as refused:
            finished(*arguments, **settings)
        return str(refused.value)

    before = contents(tmp_path / "out")
    assert "--games was 2, and is now 4" in complaint(games=4)
    assert "--seed was 7, and is now 8" in complaint(seed=8)
    assert "--format was round-robin, and is now swiss" in complaint(format="swiss")
    assert "--timeout-ms was not set, and is now 50" in complaint(timeout_ms=50)
    assert "--option die was 1, and is now 6" in complaint(options={"die": 6})
    changed = complaint(bots(tmp_path, a=1, b=9, d=4))
    assert "the bot b has changed; the bot c is missing; the bot d is new." in changed
    write(tmp_path, {"game/rules.md": "New rules"})
    assert "the game game has changed" in complaint()
    assert contents(tmp_path / "out") == before


@pytest.mark.filterwarnings("ignore:Carrying on")
def test_a_damaged_line_is_named_and_deleting_it_mends_the_folder(tmp_path, finished):
    expected, path = list(finished().matches), tmp_path / "out/results.jsonl"
    first, _, *rest = path.read_text().splitlines(keepends=True)
    path.write_text("".join([first, "{oops\n", *rest]))
    with pytest.raises(UserError, match=r"Line 2 of .* is damaged"):
        finished()
    path.write_text("".join([first, *rest]))
    assert list(finished().matches) == expected


@pytest.mark.filterwarnings("ignore:Carrying on")
def test_a_game_that_the_machine_failed_is_played_again_next_time(tmp_path, finished):
    expected, path = list(finished().matches), tmp_path / "out/results.jsonl"
    first, *rest = path.read_text().splitlines(keepends=True)
    aborted = json.loads(first) | {"outcome": "void", "winner": None, "reason": "aborted"}
    path.write_text("".join([json.dumps(aborted), "\n", *rest]))
    assert list(finished().matches) == expected


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"index.html": "mine"}, "already holds index.html"),
        ({"results.jsonl": "mine"}, "already holds results.jsonl"),
        ({"tournament.json": '{"chess": true}'}, "is not Bot!Battle!'s"),
        ({"tournament.json": '{"botbattleTournament": 99}'}, "format 99"),
    ],
)
def test_someone_elses_folder_is_left_alone(tmp_path, files, complaint):
    out = write(tmp_path / "out", files).parent
    before = contents(out)
    with pytest.raises(UserError, match=complaint):
        run_tournament(HIGH_CARD, bots(tmp_path, a=1, b=2), out=out)
    assert contents(out) == before


def test_a_file_or_a_place_inside_a_bot_will_not_do(tmp_path):
    field = [bot(tmp_path / "team", "main", 1).parent, *bots(tmp_path, b=2)]
    with pytest.raises(UserError, match="would change"):
        run_tournament(HIGH_CARD, field, out=tmp_path / "team/results")
    with pytest.raises(UserError, match="Not a directory"):
        run_tournament(HIGH_CARD, field, out=write(tmp_path, {"notes.txt": "mine"}))


def test_names_stay_text_in_the_spreadsheet(tmp_path):
    names = ["=1+1", "@x", "-2", "007", "MAR1", 'zoë;"b",c']
    field = [bot(tmp_path, name, 9 - place) for place, name in enumerate(names)]
    run_tournament(HIGH_CARD, field, games=2, out=tmp_path / "out")
    with (tmp_path / "out/standings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [*(f"'{name}" for name in names[:-1]), names[-1]]
    assert [float(row["points"]) for row in rows] == [10, 8, 6, 4, 2, 0]
