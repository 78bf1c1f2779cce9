import re
from pathlib import Path, PurePosixPath

from botbattle.bots.languages.base import (
    PROGRAM,
    WORK,
    Language,
    Recipe,
    Sources,
    bare_code,
    installation,
)
from botbattle.sandbox.launch import HOME

_MAIN = re.compile(r"\bmain\s*+\(")
_INCLUDE = re.compile(r'^[ \t]*+#[ \t]*+include[ \t]*+"([^"\n]*)"', re.MULTILINE)
_PRELUDE = Path(__file__).with_name("prelude.c")


class C(Language):
    id = "c"
    title = "C"
    suffixes: tuple[str, ...] = (".c",)
    companions: tuple[str, ...] = (".h",)
    install = "gcc"
    out_of_memory: tuple[str, ...] = ("out of memory",)
    log_example = 'fprintf(stderr, "text\\n")'
    flush_example = 'printf("%s\\n", move); fflush(stdout);'
    compilers = ("gcc", "cc", "clang")
    # The GNU dialect, so that M_PI, strdup and getline are declared, as students expect.
    standard = "gnu17"

    def entry_points(self, sources: Sources) -> list[str]:
        return [path for path, text in sources.items() if _MAIN.search(bare_code(text))]

    def recipe(self, sources: Sources, entry: str) -> Recipe:
        compiler = self.find_tool(*self.compilers)
        included = {Path(name).name for text in sources.values() for name in _INCLUDE.findall(text)}
        mains = self.entry_points(sources)
        code = [path for path in sources if path.endswith((*self.suffixes, ".c"))]
        helpers = [path for path in code if path not in mains and Path(path).name not in included]
        prelude = f"{WORK}/prelude{self.suffixes[0]}"
        units = dict.fromkeys([entry, *helpers, prelude])
        folders = sorted({str(PurePosixPath(path).parent) for path in sources} | {"."})
        step = [str(compiler), f"-std={self.standard}", "-O2", "-pipe", "-w", "-o", PROGRAM]
        # -I would let a student's own time.h hide the system's.
        step += [f"{flag}./{folder}" for flag in ("-iquote", "-idirafter") for folder in folders]
        step += [*(f"./{path}" for path in units), "-lm", "-pthread"]
        return Recipe(
            steps=[step],
            command=[f"{HOME}/{PROGRAM}"],
            tools=[compiler],
            sources=sources | {prelude: _PRELUDE.read_text()},
            toolchain=installation(compiler, "lib", "lib64"),
            build_toolchain=compiler_files(compiler),
        )


def compiler_files(compiler: Path) -> list[str]:
    own = installation(compiler, "bin", "include", "lib", "lib64", "libexec")
    return [*own, "/usr/include", "/etc/alternatives"]


LANGUAGE = C()
