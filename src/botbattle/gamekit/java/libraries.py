"""The jars that a game is given besides its own."""

import os
from pathlib import Path

from botbattle.errors import UserError

CLASS_PATH_VARIABLE = "BOTBATTLE_GAME_CLASSPATH"
JSON_SIMPLE_JARS = [
    Path("/usr/share/java/json-simple.jar"),
    Path("/usr/share/java/json_simple.jar"),  # Fedora's name for it.
]
JSON_SIMPLE_IS_MISSING = (
    "This game uses json-simple, which is not installed on this machine. On Debian or Ubuntu, "
    "install it with: sudo apt install libjson-simple-java\n"
    "Elsewhere, download json-simple-1.1.1.jar from Maven Central "
    "(com.googlecode.json-simple:json-simple), and put it in the game's lib/ folder "
    f"or name it in {CLASS_PATH_VARIABLE}."
)
WHERE_JARS_GO = (
    "If that package is a library, put its jar in the game's lib/ folder, "
    f"or name it in {CLASS_PATH_VARIABLE}."
)


def shared_libraries() -> list[Path]:
    libraries: list[Path] = []
    for entry in filter(None, os.environ.get(CLASS_PATH_VARIABLE, "").split(os.pathsep)):
        path = Path(entry).absolute()
        if path.name in ("*", "*.jar") and path.parent.is_dir():
            libraries += sorted(path.parent.glob("*.jar"))
        elif path.exists():
            libraries.append(path)
        else:
            raise UserError(
                f"{CLASS_PATH_VARIABLE} names {entry}, which does not exist. "
                f"It takes jars, folders of classes and FOLDER/*, separated by {os.pathsep!r}."
            )
    return libraries + [jar for jar in JSON_SIMPLE_JARS if jar.exists()][:1]
