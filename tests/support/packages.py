"""Small distributions, laid out as pip installs them."""

from tests.support.matches import write


def install(folder, name, source="", *requirements):
    module = name.lower().replace("-", "_")
    about = [f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {each}" for each in requirements)]
    info = f"{module}-1.0.dist-info"
    files = {f"{module}/__init__.py": source, f"{info}/METADATA": "\n".join(about)}
    write(folder, files | {f"{info}/RECORD": "".join(f"{path},,\n" for path in files)})


def answering(folder, expression):
    """A bot for say-ok, whose moves end in this expression's value."""
    source = f"import importlib.util, os, sys\nfor board in sys.stdin: print('ok', {expression})"
    return write(folder, {"answering.py": source})
