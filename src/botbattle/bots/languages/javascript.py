import re
from pathlib import Path

from botbattle.bots.languages.base import Recipe, Sources, installation
from botbattle.bots.languages.scripted import ScriptLanguage
from botbattle.sandbox.launch import HOME


class JavaScript(ScriptLanguage):
    id = "javascript"
    title = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    aliases = ("js", "node")
    install = "nodejs"
    out_of_memory = ("out of memory", "allocation failed", "std::bad_alloc")
    missing_file = ("ENOENT", "MODULE_NOT_FOUND")
    log_example = 'console.error("text")'
    flush_example = "console.log(move)"
    import_statement = re.compile(r"""\b(?:require|from|import)[ (]{0,3}["'`](\.[^"'`\n]{0,200})""")

    def recipe(self, sources: Sources, entry: str) -> Recipe:
        node = self.find_tool("node", "nodejs")
        if node.resolve().parent != Path("/usr/bin"):
            node = Path(self.ask_tool(node, "--print", "process.execPath"))
        node = node.resolve()
        return Recipe(
            steps=[[str(node), "--check", f"./{path}"] for path in self.used_files(sources, entry)],
            command=[str(node), f"{HOME}/{entry}"],
            tools=[node],
            sources=sources,
            # Debian's Node keeps parts of itself under /usr/share.
            toolchain=[*installation(node, "lib"), "/usr/share/nodejs"],
        )

    def memory_flags(self, memory_mb: int) -> list[str]:
        # So that Node collects its garbage before that alone takes it past the limit.
        return [f"--max-old-space-size={memory_mb * 3 // 4}"]


LANGUAGE = JavaScript()
