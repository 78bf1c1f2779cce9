"""The process that `process.py` starts: a line of public code, a line for each entry, one reply."""

import os
import sys

import msgspec

from botbattle.web.copying.source.shapes import Code
from botbattle.web.copying.source.similarity import compare

os.nice(19)
public = msgspec.json.decode(sys.stdin.buffer.readline(), type=list[Code])
entries = (msgspec.json.decode(line, type=Code) for line in sys.stdin.buffer)
sys.stdout.buffer.write(msgspec.json.encode(compare(public, entries)))
