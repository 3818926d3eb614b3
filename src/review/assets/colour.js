// Colours a listing's comments, strings, numbers and keywords. It is only a help to the eye, so patterns do.
"use strict";
{
  const { make } = window.desk;
  const SHARED = "break case catch class continue do else false for if return switch true try while";
  const C = "auto bool char const default delete double enum float int long namespace new nullptr private " +
    "public short sizeof static struct template this typedef unsigned using void";
  const SLASHES = String.raw`//.*|/\*[^]*?\*/`;
  const DOUBLE = String.raw`"(?:\\.|[^"\\\n])*"`;
  const SINGLE = String.raw`'(?:\\.|[^'\\\n])*'`;
  const CHARACTER = String.raw`'(?:\\.|[^'\\\n])'`;
  const LANGUAGES = [
    [/\.(py|ipynb)$/i, "#.*", `"""[^]*?"""|'''[^]*?'''|${DOUBLE}|${SINGLE}`,
      "and as def del elif except False finally from global import in is lambda None nonlocal not or pass " +
      "raise True with yield"],
    [/\.java$/i, SLASHES, `${DOUBLE}|${CHARACTER}`,
      `${C} boolean extends final implements import interface null package protected throw throws var`],
    [/\.(c|h|cc|cpp|cxx|hpp)$/i, SLASHES, `${DOUBLE}|${CHARACTER}`, `${C} define include`],
    [/\.rs$/i, SLASHES, `${DOUBLE}|${CHARACTER}`,
      "as const enum fn impl in let loop match mod mut pub self Self static struct trait type use where"],
    [/\.[cm]?js$/i, SLASHES, `${DOUBLE}|${SINGLE}|\`[^\`]*\``,
      "async await const export function import in let new null of this throw typeof undefined var"],
    // After a name or a bracket, a quote is a transpose.
    [/\.m$/i, "%.*", String.raw`${DOUBLE}|(?<![\w)\]}.'])'[^'\n]*'`,
      "elseif end endfunction endif function global otherwise persistent"],
  ];

  // The text as pieces, each with its kind or none.
  function pieces(text, [, comment, string, keywords]) {
    const words = `${SHARED} ${keywords}`.replaceAll(" ", "|");
    const kinds = { comment, string, number: String.raw`\b\d[\w.]*`, keyword: String.raw`\b(?:${words})\b` };
    const groups = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
    const found = [];
    let end = 0;
    for (const match of text.matchAll(new RegExp(groups.join("|"), "g"))) {
      found.push([text.slice(end, match.index)]);
      found.push([match[0], Object.keys(kinds).find((kind) => match.groups[kind] !== undefined)]);
      end = match.index + match[0].length;
    }
    return [...found, [text.slice(end)]];
  }

  // `lines` are the elements of a listing, each ending in a line break.
  window.desk.colour = (path, lines) => {
    const language = LANGUAGES.find(([ending]) => ending.test(path));
    const text = lines.map((line) => line.textContent).join("");
    if (!language || text.length > 100_000) return;
    lines.forEach((line) => line.replaceChildren());
    let number = 0;
    for (const [piece, kind] of pieces(text, language)) {
      for (const part of piece.split(/(?<=\n)/).filter(Boolean)) {
        lines[number].append(kind ? make("i", { className: kind }, part) : part);
        if (part.endsWith("\n")) number++;
      }
    }
  };
}
