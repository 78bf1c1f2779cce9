"""The Arena's page, as a person uses it."""

from urllib.parse import quote

from playwright.sync_api import expect


class ArenaPage:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.errors = []
        self.requests = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        self.player = page.frame_locator("#player")
        self.verdict = self.player.locator("#bb-verdict")
        self.moves = self.player.locator("#moveList")
        self.problem = page.locator("#problem")
        self.start_button = page.locator("#start")
        page.emulate_media(reduced_motion="reduce")  # Animation is slow with no graphics card.
        page.goto(url)
        expect(self.start_button).to_be_enabled()

    def seat(self, number):
        return self.page.get_by_label(f"Player {number}", exact=True)

    def choose(self, game, *players):
        with self.page.expect_response(f"**/api/games/{quote(game)}"):
            self.page.get_by_label("Game", exact=True).select_option(game)
        expect(self.start_button).to_be_enabled()
        for number, player in enumerate(players, 1):
            self.seat(number).select_option(player)

    def upload(self, number, name, source):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_label(f"Upload a bot for player {number}").click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": source.encode()})

    def start(self):
        """Returns the match's address."""
        with self.page.expect_response("**/api/matches") as response:
            self.start_button.click()
        return f"/api/matches/{response.value.json()['id']}"

    def code(self, game="secrets", language="python"):
        """The editor's text, once it shows this draft."""
        pane = self.page.locator("#editorPane")
        expect(pane).to_have_attribute("data-draft", f"draft.{game}.{language}")
        return self.page.evaluate("ace.edit('code').getValue()")

    def write(self, source):
        """Pastes over everything in the editor."""
        box = self.page.locator("#code textarea")
        expect(box).to_be_editable()
        box.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, source):
        self.write(source)
        expect(self.start_button).to_be_enabled()
        self.page.keyboard.press("Control+Enter")

    def hurry(self):
        # The player is ready for input once it has been told the page's state.
        expect(self.player.locator("#bb-player")).not_to_have_attribute(
            "data-page-state", "pageLoaded"
        )
        self.player.get_by_label("Speed").select_option("instant")

    def type_move(self, move):
        box = self.player.get_by_role("textbox", name="Your move")
        box.fill(move)
        box.press("Enter")

    def overflow(self):
        """How far the page could scroll: across, and down."""
        return self.page.evaluate(
            """() => [document.documentElement.scrollWidth - innerWidth,
                      document.documentElement.scrollHeight - innerHeight]"""
        )
