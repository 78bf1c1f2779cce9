"""The names that a game.js relies on: TEST_ARENA, GLOBAL, drawables and resource URLs."""

import pytest

from botbattle.viewer.document import export_html
from tests.viewer import streams
from tests.viewer.pictures import BLACK, BLUE, GREEN, RED, WHITE, strip

PICTURES = {"art/my strip.png": strip(RED, GREEN, BLUE), "level.txt": b"level one"}
TOOLS = """
    GAME = {};
    var url = "game/any name/resources/art/my strip.png";
    var context = TEST_ARENA.context;
    function colourAt(x, y) {
      const { scale } = TEST_ARENA;
      return [...context.getImageData(x * scale, y * scale, 1, 1).data].slice(0, 3);
    }
    function loaded(kind, options) {
      return new Promise((resolve) => {
        const made = new kind({ imageSrc: url, ...options, loadedCallback: () => resolve(made) });
      });
    }
    function widthOf(image) { return image.decode().then(() => image.naturalWidth); }
"""


@pytest.fixture
def host(open_player):
    return open_player(TOOLS, PICTURES)


@pytest.mark.parametrize(("width", "density"), [(1366, 2), (390, 3), (2400, 1)])
def test_the_canvas_fits_and_is_sharp(browser, make_game, width, density):
    # Not in a frame: Chromium's emulated density does not reach a sandboxed one.
    document = export_html(make_game("GAME = { drawBoard() {} };"), streams.match(0))
    viewport = {"width": width, "height": 768}
    with browser.new_context(viewport=viewport, device_scale_factor=density) as context:
        page = context.new_page()
        page.set_content(document)
        page.wait_for_selector("#bb-result")
        box = page.locator("#GameCanvas").bounding_box()
        scale, pixels, transform = page.evaluate(
            "[TEST_ARENA.scale, TEST_ARENA.canvas.width, TEST_ARENA.context.getTransform().a]"
        )
    assert scale == pytest.approx(box["width"] / 1050)
    assert scale <= 1
    assert box["height"] == pytest.approx(650 * scale, abs=1)
    assert (pixels, transform) == (box["width"] * density, density)


def test_the_canvas_never_grows_past_its_design_size(host):
    host.page.set_viewport_size({"width": 2400, "height": 1400})
    host.page.evaluate("document.querySelector('iframe').style.height = '1400px'")
    host.frame.wait_for_function("TEST_ARENA.scale === 1")
    assert host["#GameCanvas"].bounding_box()["width"] == 1050


def test_coin_flips_and_player_names(host):
    flips = host.frame.evaluate("Array.from({ length: 200 }, TEST_ARENA.coinFlip)")
    assert set(flips) == {True, False}
    host.hurry_through(streams.match(0))
    assert host.frame.evaluate("TEST_ARENA.playerNames") == ["alpha", "beta"]


def test_lines_are_appended_as_text_and_levels_are_coloured(host):
    host.frame.evaluate("""() => {
        GLOBAL.appendDivToHtmlElementById("stdout", "<b>one</b>");
        GLOBAL.appendArrayOfDivsToHtmlElementById("stderr", ["<i>two", "three"]);
        for (const level of ["status", "warning", "error", "other"]) {
          GLOBAL.eventLog.logMessage(level, level);
        }
    }""")
    assert host.lines("stdout") == ["<b>one</b>"]
    assert host.lines("stderr") == ["<i>two", "three"]
    colours = host["#eventLog > div"].evaluate_all("(a) => a.map((e) => getComputedStyle(e).color)")
    assert len(set(colours)) == 4


def test_animate_runs_from_zero_to_one(host):
    steps = host.frame.evaluate(
        "async () => { const a = []; await TEST_ARENA.animate(300, (t) => a.push(t)); return a; }"
    )
    assert (steps[0], steps[-1]) == (0, 1)
    assert steps == sorted(steps)


def test_a_rectangle_is_scaled_and_follows_its_properties(host):
    assert host.frame.evaluate("""() => {
        const box = new drawableRectangle({ x: 900, y: 500, width: 100, height: 100 });
        const defaults = [box.borderWidth, box.fillStyle, box.strokeStyle];
        box.draw(context);
        const before = colourAt(905, 505);
        Object.assign(box, { x: 100, fillStyle: "red", strokeStyle: "blue", borderWidth: 8 });
        box.draw(context);
        const { x, y, width, height } = new drawableObject(1, 2, 3, 4);
        return [defaults, before, colourAt(150, 550), colourAt(100, 550), [x, y, width, height]];
    }""") == [[1, "white", "black"], WHITE, RED, BLUE, [1, 2, 3, 4]]


def test_an_images_source_defaults_to_its_place_and_zero_is_a_value(host):
    assert host.frame.evaluate("""async () => {
        const place = { x: 10, y: 0, width: 10, height: 10 };
        const colours = [];
        for (const options of [{ visible: false }, {}, { sourceX: 0 }]) {
          (await loaded(drawableImage, { ...place, ...options })).draw(context);
          colours.push(colourAt(15, 5));
        }
        return colours;
    }""") == [BLACK, GREEN, RED]


def test_each_image_is_told_once_that_it_has_loaded(host):
    assert host.frame.evaluate("""async () => {
        const told = [];
        const images = [1, 2].map(
          (n) => new drawableImage({ imageSrc: url, loadedCallback: () => told.push(n) }));
        while (told.length < 2) await new Promise(requestAnimFrame);
        for (const image of images) image.draw(context);
        await loaded(drawableImage, {});
        return told.sort();
    }""") == [1, 2]


SPRITE_DRAWS = """async ([options, count]) => {
    const strip = { sourceWidth: 30, sourceHeight: 10, numberOfFrames: 3 };
    window.sprite ??= await loaded(drawableSprite, { width: 90, height: 90, ...strip, ...options });
    return Array.from({ length: count }, () => {
      sprite.draw(context);
      return "rgb"[colourAt(45, 45).indexOf(255)] + (sprite.done ? "!" : "");
    }).join(" ");
}"""


@pytest.mark.parametrize(
    ("options", "frames"),
    [
        ({}, "r g g b b r! r! r!"),
        ({"loop": True}, "r g g b b r r g"),
        ({"ticksPerFrame": 2, "indexStart": 1}, "g g b b b r! r! r!"),
        ({"ticksPerFrame": 0}, "g b r! r! r! r! r! r!"),
        ({"numberOfFrames": 1}, "g g g g g g g g"),
    ],
)
def test_a_sprite_counts_a_tick_for_each_draw(host, options, frames):
    assert host.frame.evaluate(SPRITE_DRAWS, [options, 8]) == frames


def test_a_sprite_waits_while_done_or_invisible(host):
    host.frame.evaluate(SPRITE_DRAWS, [{}, 9])
    host.frame.evaluate("Object.assign(sprite, { done: false, visible: false }) && null")
    host.frame.evaluate(SPRITE_DRAWS, [{}, 3])
    host.frame.evaluate("sprite.visible = true")
    assert host.frame.evaluate(SPRITE_DRAWS, [{}, 6]) == "r g g b b r!"


def test_resource_urls_work_wherever_a_game_writes_them(host):
    found = host.frame.evaluate("""async () => {
        const box = $("#extraGameControls");
        const styled = (html) => $(html).appendTo(box)[0];
        const backgrounds = [
          styled(`<p style="background: url('${url}')">`),
          $(styled("<p>")).css("background-image", `url("/${url}")`)[0],
          styled('<p class="tile">'),
        ];
        $("<style>").text(`.tile { background: url(${encodeURI(url)}) }`).appendTo("head");
        const holder = styled("<p>");
        holder.innerHTML = `<img alt=tile src='${url}'>`;
        const request = new XMLHttpRequest();
        request.open("GET", "game/x/resources/level.txt");
        await new Promise((resolve) => { request.onload = resolve; request.send(); });
        return {
          widths: await Promise.all([
            Object.assign(new Image(), { src: `/${url}?v=2` }),
            Object.assign(new Image(), { src: url.replace("strip", "STRIP") }),
            holder.firstChild,
            styled(`<img src="${url}">`),
            $("<img>").attr("src", url)[0],
          ].map(widthOf)),
          styles: backgrounds.map((e) => getComputedStyle(e).backgroundImage.slice(0, 19)),
          sound: new Audio("game/x/resources/level.txt").src.slice(0, 5),
          texts: [
            await (await fetch("/game/x/resources/level.txt")).text(),
            await $.get("game/x/resources/level.txt"),
            request.responseText,
          ],
        };
    }""")
    assert found == {
        "widths": [30] * 5,
        "styles": ['url("data:image/png'] * 3,
        "sound": "data:",
        "texts": ["level one"] * 3,
    }
    assert host.requests == ["/", "/player"]


def test_a_missing_picture_is_named_and_does_not_hold_up_the_game(host):
    host.frame.evaluate("loaded(drawableImage, { imageSrc: 'game/x/resources/gone.png' })")
    assert "resources/gone.png" in host["#bb-error"].inner_text()
