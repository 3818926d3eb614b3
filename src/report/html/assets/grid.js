// The grid of students and cases. It draws a page of rows at a time, so a class of thousands stays quick.
"use strict";
{
  const PAGE = 100;
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);
  const words = new Map(data.signs);
  const collator = new Intl.Collator(undefined, { numeric: true });
  const table = byId("grid");
  const NOTHING = { score: null, status: "missing", language: "", remarks: [], signs: "" };
  const tone = (sign) => (sign === "✓" ? "good" : "?!".includes(sign) ? "open" : "bad");
  const rounded = (score) => String(Math.round(score * 100) / 100);

  let exercise, points, columns, sorted, descending, matching;
  const mark = (row) => row.marks[exercise] ?? NOTHING;
  const who = (row) => (row.name && row.name !== row.id ? `${row.name} (${row.id})` : row.id);
  const standing = (row) =>
    mark(row).score === null ? make("span", { className: "tag open" }, mark(row).status.replace("-", " ")) : rounded(mark(row).score);

  const FILTERS = {
    all: () => true,
    lost: (mark) => mark.score !== null && mark.score < points,
    full: (mark) => mark.score !== null && mark.score >= points,
    open: (mark) => mark.score === null,
    late: (mark) => mark.remarks.includes("late"),
  };

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function caseColumn(exerciseName, [name, hidden], index) {
    const sign = (row) => mark(row).signs[index] ?? " ";
    const anchor = "#" + encodeURIComponent(`${exerciseName}/${name}`);
    const cell = (row) => {
      if (sign(row) === " ") return make("td", { className: "case" });
      const title = `${name}: ${words.get(sign(row))}`;
      // Not a tab stop: the student's own link leads to the same page.
      const content = sign(row) === "✓" ? "✓" : make("a", { href: row.page + anchor, tabIndex: -1 }, sign(row));
      return make("td", { className: `case ${tone(sign(row))}`, title, ariaLabel: title }, content);
    };
    const key = (row) => (sign(row) === " " ? null : sign(row) === "✓" ? 1e6 : sign(row).charCodeAt(0));
    return { title: hidden ? `${name} (hidden)` : name, kind: "case", key, cell };
  }

  function chooseExercise() {
    exercise = Math.max(byId("exercise").selectedIndex, 0);
    const [name, worth, cases] = data.exercises[exercise];
    points = worth;
    const plain = (title, kind, key, text = key) => ({ title, kind, key, cell: (row) => make("td", { className: kind }, text(row)) });
    const total = plain("Total", "number", (row) => row.total, (row) => (row.total === null ? "–" : rounded(row.total)));
    columns = [
      { title: "Student", kind: "", key: who, cell: (row) => make("th", { scope: "row" }, make("a", { href: row.page }, who(row))) },
      ...(data.exercises.length > 1 ? [total] : []),
      plain("Score", "number", (row) => mark(row).score, standing),
      plain("Language", "language", (row) => mark(row).language),
      ...cases.map((one, index) => caseColumn(name, one, index)),
      plain("Remarks", "", (row) => mark(row).remarks.join(", ") || null, (row) => mark(row).remarks.join(", ")),
    ];
    for (const column of columns) {
      const button = make("button", { type: "button", title: `Sort by ${column.title}`, onclick: () => sortBy(column) }, column.title);
      column.head = make("th", { scope: "col", className: column.kind }, button);
    }
    table.tHead.replaceChildren(make("tr", {}, ...columns.map((column) => column.head)));
    const used = new Set(data.rows.map((row) => mark(row).signs).join(""));
    const entry = ([sign, word]) => make("span", {}, make("b", { className: tone(sign) }, sign), word);
    byId("legend").replaceChildren(...data.signs.filter(([sign]) => used.has(sign)).map(entry));
    sortBy(columns[0]);
  }

  function sortBy(column) {
    descending = column === sorted && !descending;
    sorted?.head.removeAttribute("aria-sort");
    sorted = column;
    column.head.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const keyed = data.rows.map((row) => [column.key(row), row]);
    // Rows with no value come last either way.
    keyed.sort(([a], [b]) => {
      if (a === null || b === null) return (a === null) - (b === null);
      return (descending ? -1 : 1) * (typeof a === "string" ? collator.compare(a, b) : a - b);
    });
    data.rows = keyed.map(([, row]) => row);
    filter();
  }

  function filter() {
    const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const terms = folded(byId("find").value).split(/\s+/).filter(Boolean);
    const matches = (row) => {
      const text = folded([who(row), mark(row).language, mark(row).status, ...mark(row).remarks].join(" "));
      return terms.every((term) => text.includes(term));
    };
    matching = data.rows.filter((row) => FILTERS[byId("show").value](mark(row)) && (!terms.length || matches(row)));
    table.tBodies[0].replaceChildren();
    showMore();
  }

  function showMore() {
    const body = table.tBodies[0];
    const next = matching.slice(body.rows.length, body.rows.length + PAGE);
    body.append(...next.map((row) => make("tr", {}, ...columns.map((column) => column.cell(row)))));
    const rest = matching.length - body.rows.length;
    byId("shown").value = `${matching.length} of ${data.rows.length} students`;
    byId("more").hidden = rest === 0;
    byId("more").textContent = `Show ${Math.min(rest, PAGE)} more of ${rest}`;
  }

  byId("exercise").onchange = chooseExercise;
  byId("find").oninput = byId("show").onchange = filter;
  byId("more").onclick = showMore;
  table.parentElement.onscroll = ({ target }) => {
    if (!byId("more").hidden && target.scrollTop + 2 * target.clientHeight > target.scrollHeight) showMore();
  };
  // Coming back to the page, a browser restores the controls only after this script has run.
  addEventListener("pageshow", () => (byId("exercise").selectedIndex === exercise ? filter() : chooseExercise()));
  chooseExercise();
}
