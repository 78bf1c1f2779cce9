import re
from pathlib import Path

from botbattle.bots.languages.base import Recipe, Sources, installation
from botbattle.bots.languages.scripted import ScriptLanguage
from botbattle.sandbox.launch import HOME

_MODULE_SYNTAX = re.compile(r"^(?:import|export)[ {*]", re.MULTILINE)
_COMMON_JS = re.compile(r"\brequire\(|\bmodule\.exports\b")


class JavaScript(ScriptLanguage):
    id = "javascript"
    title = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    aliases = ("js", "node")
    install = "nodejs"
    out_of_memory = (
        "heap out of memory",
        "process out of memory",
        "buffer allocation failed",
        "std::bad_alloc",
    )
    missing_file = ("ENOENT", "MODULE_NOT_FOUND")
    dying_lines = 60
    log_example = 'console.error("text")'
    flush_example = "console.log(move)"
    import_statement = re.compile(
        r"""\b(?:require|from|import)[\s(]{0,40}["'`](\.[^"'`\n]{0,200})"""
    )

    def recipe(self, sources: Sources, entry: str) -> Recipe:
        node = self.find_tool("node", "nodejs")
        if node.resolve().parent != Path("/usr/bin"):
            node = Path(self.ask_tool(node, "--print", "process.execPath"))
        node = node.resolve()
        used = self.used_files(sources, entry)
        texts = [sources[path] for path in used if path.endswith(".js")]
        if any(map(_MODULE_SYNTAX.search, texts)) and not any(map(_COMMON_JS.search, texts)):
            # Unless told, an older Node cannot run a module, and a newer one does not check it.
            sources = sources | {"package.json": '{"type": "module"}'}
        return Recipe(
            steps=[[str(node), "--check", f"./{path}"] for path in used],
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
