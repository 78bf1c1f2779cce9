from hypothesis import given
from hypothesis import strategies as st

from botbattle.bots.framing import MAX_LINE_BYTES, MoveLines
from botbattle.bots.log import MATCH_BYTES, TURN_BYTES, BotLog

PIECES = st.sampled_from([b"\n", b"\r\n", b" ", b"\t", b"move", b"\xc3\xa9", b"\xff", b"\x0b;"])
OUTPUTS = st.lists(PIECES | st.binary(max_size=5)).map(b"".join)


def read_all(chunks, late=0):
    lines, found = MoveLines(), []
    for _ in range(late):
        lines.give_up_waiting()
    for chunk in chunks:
        lines.feed(chunk)
        found += iter(lines.next_move, None)
    lines.finish()
    return found + list(iter(lines.next_move, None)), lines


@given(OUTPUTS, st.lists(st.integers(0, 60)), st.integers(0, 3))
def test_moves_do_not_depend_on_how_the_output_was_cut(output, cuts, late):
    edges = [0, *sorted(cuts), None]
    chunks = [output[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
    stripped = [line.strip() for line in output.decode(errors="replace").split("\n")]
    assert read_all(chunks, late)[0] == [line for line in stripped if line][late:]


@given(st.integers(1, MAX_LINE_BYTES + 3), st.sampled_from([b"\n", b"\r\n"]))
def test_the_line_limit_is_exact(cut, ending):
    fits = b"x" * MAX_LINE_BYTES + ending
    assert read_all([fits[:cut], fits[cut:]])[0] == ["x" * MAX_LINE_BYTES]
    too_long = b"x" + fits
    found, lines = read_all([too_long[:cut], too_long[cut:]])
    assert (found, lines.overflowed) == ([], True)


def test_blank_lines_between_moves_do_not_add_up():
    found, lines = read_all([b"\n" * 1000 + b"ok\n"] * 100)
    assert (len(found), lines.overflowed) == (100, False)


def test_a_log_within_its_limit_is_kept_whole():
    log = BotLog()
    log.feed(b"a\r\n\n" + b"x" * (TURN_BYTES - 4))
    assert log.end_turn() == ["a", "", "x" * (TURN_BYTES - 4)]
    assert log.end_turn() == []


@given(st.lists(st.sampled_from([1, 5_000, 16_384, 90_000]), min_size=60, max_size=80))
def test_the_log_keeps_to_its_limits_and_still_ends_with_the_crash(sizes):
    log, kept = BotLog(), []
    for size in sizes:
        log.feed(b"x" * size)
        kept.append("\n".join(log.end_turn()))
    log.feed(b"Error: last words\n")
    kept.append("\n".join(log.end_turn(last=True)))
    assert max(map(len, kept)) <= TURN_BYTES
    assert sum(map(len, kept)) <= MATCH_BYTES
    assert kept[-1].endswith("Error: last words")
    was_cut = sum(sizes) > "".join(kept).count("x")
    assert was_cut == (" cut" in "".join(kept))
