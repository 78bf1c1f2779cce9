import re

import pytest
from playwright.sync_api import expect

from tests.support.matches import wait_until, write
from tests.web.arena.page import ArenaPage
from tests.web.sample_games import OK_BOT, SAYS

JAVA = "public class A {{\n public static void main(String[] a) {{\n  {}\n }}\n}}"
FAULTS = {
    "python-syntax": ("x = 1\n\ny = (\n", "never closed"),
    "python-crash": ("import json\ndef f():\n    json.loads('')\nf()\n", "JSONDecodeError"),
    "javascript-crash": ("function f() {\n\n  missing();\n}\nf();", "missing is not defined"),
    "c-syntax": ("int main() {\n\n  missing;\n}", "missing"),
    "c-crash": ("#include <stdlib.h>\nint main() {\n  abort();\n}", "failed here"),
    "java-syntax": (JAVA.format("missing;"), "not a statement"),
    "java-crash": (JAVA.format('Integer.parseInt("x");'), "NumberFormatException"),
    "rust-syntax": ("fn main() {\n\n    missing;\n}", "cannot find value"),
    "rust-crash": ('fn main() {\n\n    panic!("oh no");\n}', "oh no"),
}


@pytest.fixture
def editing(arena):
    arena.choose("secrets")
    assert arena.code() == OK_BOT
    return arena


def test_ctrl_enter_runs_my_code_and_then_against_its_previous_version(editing):
    editing.seat(1).select_option("builtin:steady")
    editing.run(SAYS.format("ok first"))
    expect(editing.moves).to_contain_text("1. my_bot v1: ok first")
    expect(editing.page.locator("#code textarea")).to_be_focused()
    editing.page.reload()
    editing.seat(2).select_option(label="My previous version")
    editing.code()
    editing.run(SAYS.format("ok second"))
    expect(editing.moves).to_contain_text("1. my_bot v2: ok second")
    expect(editing.moves).to_contain_text("2. my_bot v1: ok first")
    editing.run("a_typing_mistake")
    expect(editing.page.locator("#seat1 .version")).to_have_text(re.compile("v3 · .* · forfeited"))
    editing.run(SAYS.format("ok third"))
    expect(editing.moves).to_contain_text("1. my_bot v4: ok third")
    expect(editing.moves).to_contain_text("2. my_bot v2: ok second")
    expect(editing.page.locator("#seat2 .version")).to_contain_text("v2 · ")
    editing.seat(2).select_option("version:1")
    editing.start()
    expect(editing.moves).to_contain_text("2. my_bot v1: ok first")
    editing.page.get_by_label("Open an earlier version").select_option("version:2")
    expect(editing.page.locator("#code")).to_contain_text("ok second")


def test_replaced_code_outlasts_a_reload(editing, tmp_path):
    page = editing.page
    editing.write("# mine")
    page.get_by_label("Go back to the starter").click()
    expect(page.locator("#editorNote")).to_contain_text("This is the starter")
    page.locator("#editorPane [type=file]").set_input_files(write(tmp_path, {"a.py": "# opened"}))
    expect(page.locator("#editorNote")).to_contain_text("Opened a.py")
    page.reload()
    assert editing.code() == "# opened"
    for expected in (OK_BOT, "# mine", "# opened"):
        page.get_by_role("button", name="Bring back replaced code").click()
        assert editing.code() == expected


def test_drafts_outlast_a_change_of_language_or_game_and_a_reload(editing):
    language = editing.page.get_by_label("Language")
    editing.write("# one")
    language.select_option("c")
    assert "main" in editing.code(language="c")
    editing.write("// two")
    editing.choose("say-ok")
    assert "main" in editing.code("say-ok", "c")
    editing.page.reload()
    expect(editing.start_button).to_be_enabled()
    editing.choose("secrets")
    assert editing.code(language="c") == "// two"
    language.select_option("python")
    assert editing.code() == "# one"


def test_a_second_tab_takes_up_the_newer_draft(browser, site):
    with browser.new_context() as context:
        first, second = (ArenaPage(context.new_page(), site.listen().url) for _ in range(2))
        second.code("say-ok")
        first.write("# newer")
        assert wait_until(lambda: second.code("say-ok") == "# newer")
        first.choose("secrets")
        second.page.close()
        assert ArenaPage(context.new_page(), site.url).code("secrets") == OK_BOT


@pytest.mark.needs("c", "java", "javascript", "rust")
def test_compile_errors_and_crashes_mark_their_line_until_it_is_edited(editing):
    page = editing.page
    for name, (source, why) in FAULTS.items():
        language = name.partition("-")[0]
        page.get_by_label("Language").select_option(language)
        editing.code(language=language)
        editing.run(source)
        expect(page.locator("#editorNote")).to_contain_text(why)
        expect(page.locator("#editorNote")).to_contain_text("Line 3: ")
        expect(page.locator("#code .ace_gutter-cell.ace_error")).to_have_text("3")
    page.keyboard.type(" ")
    expect(page.locator("#code .error-line")).to_have_count(0)
    blame_each_line = """async () => {
        const { blamedLine } = await import("/static/arena/editor/error-lines.js");
        const code = { language: "cpp", source: "mine();\\n  starters();" };
        const blame = (line) => blamedLine(code, `Crashed at my_bot.cpp:${line}`, "starters();");
        return [blame(1).line, blame(2)];
    }"""
    assert page.evaluate(blame_each_line) == [1, None]


def test_a_dropped_or_opened_file_and_the_starter_can_each_be_undone(editing, tmp_path):
    def drag(kind):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 400, "data": data})
        return page.locator("#dropZones .over").count()

    def undo(news):
        expect(page.locator("#editorNote")).to_contain_text(news)
        replaced = editing.code()
        page.keyboard.press("ControlOrMeta+z")
        assert editing.code() == "# mine"
        return replaced

    page = editing.page
    editing.write("# mine")
    browser = page.context.new_cdp_session(page)
    file = write(tmp_path, {"theirs.py": "# theirs"})
    data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    wait_until(lambda: drag("dragEnter") + drag("dragOver"))
    drag("drop")
    assert undo("Opened theirs.py") == "# theirs"
    page.get_by_label("Go back to the starter").click()
    assert undo("This is the starter") == OK_BOT
    page.locator("#editorPane [type=file]").set_input_files(write(tmp_path, {"a.rs": "// rust"}))
    assert editing.code(language="rust") == "// rust"
    page.locator("#editorPane [type=file]").set_input_files(write(tmp_path, {"a.zip": "PK"}))
    expect(editing.problem).to_contain_text("one source file")


def test_the_keyboard_can_leave_the_editor_and_it_stays_closed_once_closed(editing):
    page = editing.page
    # Until the player has loaded, Tab finds nothing after the editor and leaves the page.
    board = editing.player.locator("#bb-text-viewer")
    expect(board).to_be_visible()
    editing.write("x")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(board).to_be_focused()
    assert editing.code() == "x"
    page.get_by_role("button", name="Editor", exact=True).click()
    expect(page.locator("#editorPane")).to_be_hidden()
    page.reload()
    expect(editing.start_button).to_be_enabled()
    expect(page.locator("#editorPane")).to_be_hidden()
