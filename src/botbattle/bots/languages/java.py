import re
from pathlib import Path
from typing import NamedTuple

from botbattle.bots.languages.base import WORK, Language, Recipe, Sources, bare_code, stem
from botbattle.sandbox.launch import HOME

_PACKAGE = re.compile(r"\bpackage\s++([\w$.]++)\s*+;")
_TOKENS = re.compile(
    r"[{};]|\bpublic\b|(?P<main>\bvoid\s++main\s*+\()"
    r"|(?<![.\w$])(?:class|enum|interface|record)\s++(?P<type>[\w$]++)"
)
# One collector thread, and no statistics file in the scratch folder.
_JVM_FLAGS = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr"]
_RUN_FLAGS = [
    "-XX:ActiveProcessorCount=2",  # On a large server, its thread pools would pass the limit.
    "-Xlog:disable",  # The JVM's own warnings go to stdout, where they would be read as moves.
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
]


class Outline(NamedTuple):
    package: str
    public_type: str | None
    main_classes: list[str]


class Java(Language):
    id = "java"
    title = "Java"
    suffixes = (".java",)
    install = "default-jdk-headless"
    out_of_memory = ("java.lang.OutOfMemoryError", "insufficient memory")
    missing_file = ("FileNotFoundException", "NoSuchFileException")
    dying_lines = 60
    log_example = 'System.err.println("text")'
    flush_example = "System.out.println(move); System.out.flush();"

    def entry_points(self, sources: Sources) -> list[str]:
        return [path for path, text in sources.items() if outline(text).main_classes]

    def jdk(self) -> Path:
        javac = self.find_tool("javac")
        home = javac.resolve().parent.parent
        if (home / "release").exists():
            return home
        settings = self.ask_tool(javac, "-J-XshowSettings:properties", "-J-version")
        if found := re.search(r"java\.home = (.*)", settings):
            return Path(found[1])
        raise self.missing("a working javac")

    def recipe(self, sources: Sources, entry: str) -> Recipe:
        jdk = self.jdk()
        compiled = {
            # javac insists that a file is named after its public class, and "MyBot (1)" is not.
            f"{WORK}/{number}/{outline(text).public_type or stem(path)}.java": text
            for number, (path, text) in enumerate(sorted(sources.items()))
            if path == entry or (stem(path) != "module-info" and "org.junit" not in text)
        }
        package, public_type, mains = outline(sources[entry])
        main = next((name for name in mains if name == public_type), mains[0] if mains else "")
        step = [str(jdk / "bin/javac"), *(f"-J{flag}" for flag in _JVM_FLAGS), "-J-Xmx768m"]
        step += ["-J-XX:TieredStopAtLevel=1", "-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8"]
        step += ["-nowarn", "-proc:none", "-cp", WORK, "-d", WORK, *compiled]
        beside_entry = f"{HOME}/{entry}".rpartition("/")[0]
        class_path = f"{HOME}/{WORK}:{HOME}:{beside_entry}"
        return Recipe(
            steps=[step],
            command=[
                str(jdk / "bin/java"),
                *_JVM_FLAGS,
                *_RUN_FLAGS,
                *("-cp", class_path, f"{package}.{main or stem(entry)}".lstrip(".")),
            ],
            tools=[jdk / "bin/javac", jdk / "bin/java"],
            sources=compiled,
            toolchain=[str(jdk), "/etc/java", *map(str, Path("/etc").glob("java-*"))],
        )

    def memory_flags(self, memory_mb: int) -> list[str]:
        # The rest is for the JVM itself.
        return [f"-Xmx{memory_mb * 5 // 8}m"]


def outline(text: str) -> Outline:
    code = bare_code(text)
    open_blocks: list[str] = []
    declared, is_public, public_type, mains = "", False, None, []
    for token in _TOKENS.finditer(code):
        if token["type"]:
            declared = token["type"]
            if is_public and not open_blocks:
                public_type = public_type or declared
        elif token["main"]:
            if len(open_blocks) < 10 and all(open_blocks):
                mains.append("$".join(open_blocks))
        elif token[0] == "public":
            is_public = True
        else:
            if token[0] == "{":
                open_blocks.append(declared)
            elif token[0] == "}" and open_blocks:
                open_blocks.pop()
            declared, is_public = "", False
    package = _PACKAGE.search(code)
    return Outline(package[1] if package else "", public_type and public_type[:100], mains)


LANGUAGE = Java()
