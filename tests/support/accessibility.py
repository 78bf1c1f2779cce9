"""Asking axe about a page."""

from tests.support.tools import AXE

SERIOUS = """async () => (await axe.run({ iframes: false, resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))
"""


def check(frame):
    if not frame.evaluate("'axe' in window"):
        frame.evaluate(AXE.read_text())
    assert frame.evaluate(SERIOUS) == []
