"""Makes resources.zip and rules.pdf. Needs Playwright and Chromium: python art/draw.py"""

import shutil
import zipfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ART = Path(__file__).resolve().parent
FRAME = 160


def frog(skin: str, shade: str, stretch: float) -> str:
    """Facing right. `stretch` runs from 0, sitting, to 1, in full flight."""
    knee = f"{72 - 36 * stretch} {112 - 6 * stretch}"
    heel = f"{36 - 20 * stretch} {122 - 8 * stretch}"
    toe = f"{66 - 56 * stretch} {126 - 2 * stretch}"
    hand = f"{112 + 24 * stretch} {126 - 14 * stretch}"
    return f"""
    <g transform="rotate({-12 * stretch} 80 90)" stroke-linecap="round" stroke-linejoin="round">
      <ellipse cx="76" cy="94" rx="44" ry="28" transform="rotate(-20 76 94)" fill="{skin}"/>
      <ellipse cx="92" cy="100" rx="26" ry="14" transform="rotate(-35 92 100)" fill="#fdf6d8"/>
      <ellipse cx="108" cy="72" rx="31" ry="23" fill="{skin}"/>
      <g fill="{shade}"><circle cx="62" cy="80" r="4"/><circle cx="76" cy="75" r="3"/></g>
      <g fill="none" stroke="{shade}">
        <path d="M48 100 L{knee}" stroke-width="22"/>
        <path d="M{knee} L{heel} L{toe}" stroke-width="10"/>
        <path d="M98 100 L{hand} h9" stroke-width="9"/>
        <path d="M108 80 q14 7 27 -3" stroke-width="3"/>
      </g>
      <g stroke="{skin}" stroke-width="5" fill="white">
        <circle cx="119" cy="50" r="11"/><circle cx="100" cy="50" r="13"/>
      </g>
      <g fill="#1c2321"><circle cx="103" cy="50" r="5"/><circle cx="122" cy="50" r="4"/></g>
    </g>"""


def splash(age: int) -> str:
    spread, height = 0.5 + 0.2 * age, (35, 70, 80, 50)[age]
    drops = "".join(
        f'<circle cx="{80 + x * spread}" cy="{112 - height * (1 - abs(x) / 110)}" r="{9 - age}"/>'
        for x in (-56, -28, 0, 28, 56)
    )
    return f"""
    <g opacity="{1 - 0.17 * age}" fill="#eafaff">{drops}
      <ellipse cx="80" cy="116" rx="{64 * spread}" ry="{22 * spread}" fill="none"
        stroke="#eafaff" stroke-width="6"/>
    </g>"""


def lily_pad() -> str:
    return """
    <ellipse cx="80" cy="94" rx="70" ry="34" fill="#0d4a63" opacity=".35"/>
    <path d="M80 86 L120 112 A67 32 0 1 0 98 117 Z" fill="#2f8f4e" stroke="#1d6b45"
      stroke-width="4" stroke-linejoin="round"/>
    <path d="M80 86 L28 80 M80 86 L62 61 M80 86 L108 63 M80 86 L136 86 M80 86 L50 107"
      stroke="#56b26d" stroke-width="3" stroke-linecap="round"/>"""


def sheet() -> str:
    """A row for each frog's hop, one for the splash, and one for the lily pad."""
    hop = (0, 0.6, 1, 0.5)
    rows = [
        [frog("#b5e550", "#6f9f1e", stretch) for stretch in hop],
        [frog("#ff9f43", "#c8641b", stretch) for stretch in hop],
        [splash(age) for age in range(4)],
        [lily_pad()],
    ]
    return "".join(
        f'<g transform="translate({column * FRAME} {row * FRAME})">{picture}</g>'
        for row, pictures in enumerate(rows)
        for column, picture in enumerate(pictures)
    )


def pond() -> str:
    ripples = "".join(
        f'<path d="M{130 + i * 197 % 740} {30 + i * 89 % 600} q12 -9 24 0 t24 0"/>'
        for i in range(30)
    )
    reeds = "".join(
        f'<path d="M{x} {y} l-12 -28 M{x} {y} l12 -26 M{x} {y} v-44" stroke="#3c7a34"/>'
        f'<path d="M{x} {y - 42} v-16" stroke="#6b4423" stroke-width="9"/>'
        for x, y in ((40, 90), (72, 170), (36, 410), (66, 610), (1005, 100), (985, 615))
    )
    flags = "".join(
        f'<path d="M1018 {y} v-90" stroke="#4a3218" stroke-width="5"/>'
        f'<path d="M1016 {y - 90} l-46 16 l46 16 Z" fill="#d1495b"/>'
        for y in (270, 460)
    )
    shore = "M-20 -20 H96 Q116 80 98 170 T94 340 T96 510 T98 680 H-20 Z"
    return f"""
    <rect width="1050" height="650" fill="#2383a8"/>
    <g stroke-linecap="round" stroke-width="4">
      <g fill="none" stroke="#4aa3c4">{ripples}</g>
      <g fill="#6fb04f" stroke="#e8d59b" stroke-width="10">
        <path d="{shore}"/><path d="{shore}" transform="rotate(180 525 325)"/>
      </g>
      {reeds}{flags}
    </g>"""


def png(page: Page, shapes: str, width: int, height: int) -> bytes:
    page.set_content(f'<svg width="{width}" height="{height}">{shapes}</svg>')
    return page.locator("svg").screenshot(omit_background=True)


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        pictures = {
            "images/sprites.png": png(page, sheet(), 4 * FRAME, 4 * FRAME),
            "images/pond.png": png(page, pond(), 1050, 650),
        }
        page.set_content((ART / "rules.html").read_text())
        page.pdf(path=ART.parent / "rules.pdf", format="A4")
    with zipfile.ZipFile(ART.parent / "resources.zip", "w") as archive:
        for name, data in pictures.items():
            archive.writestr(zipfile.ZipInfo(name), data)


if __name__ == "__main__":
    main()
