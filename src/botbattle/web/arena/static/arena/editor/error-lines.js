// Finding the line of the editor's code that a compiler's message or a crash's log blames.

const C_ERROR = /my_bot\.\w+:(\d+):\d+: (?:fatal )?error: (.*)/;
const C_CRASH = /^Crashed at my_bot\.\w+:(\d+)/m;

function readC(text, isStartersLine) {
  const line = C_CRASH.exec(text)?.[1];
  // Nothing stops native code at its mistake, so a crash in the starter's code began elsewhere.
  return C_ERROR.exec(text)?.slice(1) ?? (line && !isStartersLine(line) ? [line] : []);
}

/** Each gives [line, explanation], or nothing. */
const READERS = {
  python(text) {
    // A traceback ends with its innermost call.
    const line = [...text.matchAll(/File "[^"]*my_bot\.py", line (\d+)/g)].at(-1)?.[1];
    return [line, text.trim().split("\n").at(-1)];
  },
  java(text) {
    const compiled = /\.java:(\d+): error: (.*)/.exec(text);
    if (compiled) return compiled.slice(1);
    // The library's own frames name their module, with a slash.
    const line = /^\s*at [^/(\n]+\([^:\n]+\.java:(\d+)\)/m.exec(text)?.[1];
    return [line, /^Exception in thread ".*?" (.*)/m.exec(text)?.[1]];
  },
  c: readC,
  cpp: readC,
  javascript: (text) => [/my_bot\.js:(\d+)/.exec(text)?.[1], /^\w*Error.*/m.exec(text)?.[0]],
  rust(text) {
    const compiled = /^error.*?: (.*)\n\s*--> \S*my_bot\.rs:(\d+)/m.exec(text);
    if (compiled) return [compiled[2], compiled[1]];
    return /panicked at .*my_bot\.rs:(\d+):\d+:?\n?(.*)/.exec(text)?.slice(1);
  },
};

export function blamedLine({ language, source }, text, starter) {
  const linesOf = (code) => code.split("\n").map((line) => line.trim());
  const isStartersLine = (line) => linesOf(starter).includes(linesOf(source)[line - 1]);
  const [line, why] = READERS[language]?.(text, isStartersLine) ?? [];
  return line ? { line: Number(line), why: why || "It failed here." } : null;
}
