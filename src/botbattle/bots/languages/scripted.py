"""Languages with no main function, where the entry point is told from the imports."""

import re
from pathlib import PurePosixPath

from botbattle.bots.languages.base import Language, Sources, stem

_NEVER_AN_ENTRY = re.compile(r"tests?|test_.*|.*[._]test|__init__|setup|conftest|.*\.config")
_MAIN_GUARD = re.compile(r"__name__ ?==|require\.main ?==")
_READS_INPUT = re.compile(r"\bstdin\b|\binput\(")


class ScriptLanguage(Language):
    import_statement: re.Pattern[str]

    def entry_points(self, sources: Sources) -> list[str]:
        scripts = {p: text for p, text in sources.items() if not _NEVER_AN_ENTRY.fullmatch(stem(p))}
        named_main = [path for path in scripts if stem(path).lower() in ("main", "__main__")]
        imported = {other for path in scripts for other in self._imports(sources, path)}
        runnable = [p for p in scripts if p not in imported or _MAIN_GUARD.search(scripts[p])]
        reading = [path for path in runnable if _READS_INPUT.search(scripts[path])]
        return named_main or reading or runnable or list(scripts)

    def used_files(self, sources: Sources, entry: str) -> list[str]:
        """The entry and what it imports. A broken file that is never loaded does no harm."""
        used = [entry]
        for path in used:
            used += sorted(self._imports(sources, path).difference(used))
        return used

    def imported_names(self, text: str) -> set[str]:
        return set(re.findall(r"[\w-]+", " ".join(self.import_statement.findall(text))))

    def _imports(self, sources: Sources, path: str) -> set[str]:
        names = self.imported_names(sources[path])
        return {other for other in sources if other != path and _module_name(other) in names}


def _module_name(path: str) -> str:
    name = path.rpartition("/")[2].rpartition(".")[0]
    return PurePosixPath(path).parent.name if name == "__init__" else name
