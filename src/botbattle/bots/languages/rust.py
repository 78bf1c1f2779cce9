import re
from pathlib import Path

from botbattle.bots.languages import c
from botbattle.bots.languages.base import (
    PROGRAM,
    Language,
    Recipe,
    Sources,
    bare_code,
    installation,
)
from botbattle.sandbox.launch import HOME

_MAIN = re.compile(r"\bfn\s++main\s*+\(")


class Rust(Language):
    id = "rust"
    title = "Rust"
    suffixes = (".rs",)
    aliases = ("rs",)
    install = "rustc gcc"
    out_of_memory = ("memory allocation of",)
    missing_file = ("NotFound",)
    log_example = 'eprintln!("text")'
    flush_example = 'println!("{}", my_move);'

    def entry_points(self, sources: Sources) -> list[str]:
        return [path for path, text in sources.items() if _MAIN.search(bare_code(text))]

    def recipe(self, sources: Sources, entry: str) -> Recipe:
        # The rustc on the path is often rustup's proxy, which cannot work in the sandbox.
        rustc = Path(self.ask_tool(self.find_tool("rustc"), "--print", "sysroot"), "bin/rustc")
        linker = self.find_tool(*c.C.compilers)
        step = [str(rustc), "--edition=2021", "-O", "-Awarnings", "-Cstrip=debuginfo"]
        # Left alone, the crate is named after the file, whose name may have spaces.
        step += [f"-Clinker={linker}", "--crate-name=bot", "-o", PROGRAM, f"./{entry}"]
        return Recipe(
            steps=[step],
            command=[f"{HOME}/{PROGRAM}"],
            tools=[rustc, linker],
            sources=sources,
            build_toolchain=[*installation(rustc, "lib"), *c.compiler_files(linker)],
        )


LANGUAGE = Rust()
