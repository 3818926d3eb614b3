// The grid of students and cases. It draws a page of rows at a time, so a class of thousands stays quick.
"use strict";
{
  const PAGE = 100;
  // As many as fit across A4.
  const PRINTED_CASES = 24;
  const CONTROLS = ["exercise", "case", "find", "show"];
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);
  const words = new Map(data.signs);
  const collator = new Intl.Collator(undefined, { numeric: true });
  const table = byId("grid");
  const NOTHING = { score: null, status: "missing", language: "", remarks: [], signs: "" };
  const tone = (sign) => (sign === "✓" ? "good" : "?!".includes(sign) ? "open" : "bad");
  const rounded = (score) => String(Math.round(score * 100) / 100);

  let exercise, points, columns, sorted, descending, matching;
  const markIn = (index, row) => row.marks[index] ?? NOTHING;
  const who = (row) => (row.name && row.name !== row.id ? `${row.name} (${row.id})` : row.id);
  const standing = ({ score, status }) =>
    score === null ? make("span", { className: "tag open" }, status.replace("-", " ")) : rounded(score);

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

  function caseColumn(exerciseName, [name, hidden], sign) {
    const anchor = "#" + encodeURIComponent(`${exerciseName}/${name}`);
    const cell = (row) => {
      if (sign(row) === " ") return make("td", { className: "case" });
      const title = `${name}: ${words.get(sign(row))}`;
      const link = () => make("a", { href: row.page + anchor, ariaLabel: title }, sign(row));
      const properties = { className: `case ${tone(sign(row))}`, title, ariaLabel: title };
      return make("td", properties, sign(row) === "✓" ? "✓" : link());
    };
    const key = (row) => (sign(row) === " " ? null : sign(row) === "✓" ? 1e6 : sign(row).charCodeAt(0));
    return { title: hidden ? `${name} (hidden)` : name, kind: "case", key, cell };
  }

  function columnsOf(index) {
    const [name, , cases] = data.exercises[index];
    const mark = (row) => markIn(index, row);
    const remarks = (row) => mark(row).remarks.join(", ");
    const plain = (title, kind, key, text = key) =>
      ({ title, kind, key, cell: (row) => make("td", { className: kind }, text(row)) });
    const student = (row) => make("th", { scope: "row" }, make("a", { href: row.page }, who(row)));
    const total = (row) => (row.total === null ? "–" : rounded(row.total));
    return [
      { title: "Student", kind: "", key: who, cell: student },
      ...(data.exercises.length > 1 ? [plain("Total", "number", (row) => row.total, total)] : []),
      plain("Score", "number", (row) => mark(row).score, (row) => standing(mark(row))),
      plain("Language", "language", (row) => mark(row).language),
      ...cases.map((one, place) => caseColumn(name, one, (row) => mark(row).signs[place] ?? " ")),
      plain("Remarks", "remarks", (row) => remarks(row) || null, remarks),
    ];
  }

  const rowOf = (row, shown) => make("tr", {}, ...shown.map((column) => column.cell(row)));

  function chooseExercise() {
    exercise = Math.max(byId("exercise").selectedIndex, 0);
    const [, worth, cases] = data.exercises[exercise];
    points = worth;
    columns = columnsOf(exercise);
    for (const column of columns) {
      const onclick = () => sortBy(column, column === sorted && !descending);
      const title = `Sort by ${column.title}`;
      const button = make("button", { type: "button", title, onclick }, column.title);
      column.head = make("th", { scope: "col", className: column.kind }, button);
    }
    table.tHead.replaceChildren(make("tr", {}, ...columns.map((column) => column.head)));
    const options = cases.map(([name]) => make("option", { value: name }, name));
    byId("case").replaceChildren(make("option", { value: "" }, "any case, or none"), ...options);
    sortBy(columns[0], false);
  }

  function sortBy(column, isDescending) {
    sorted?.head.removeAttribute("aria-sort");
    [sorted, descending] = [column, isDescending];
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
    const failed = byId("case").selectedIndex - 1;
    matching = data.rows.filter((row) => {
      const mark = markIn(exercise, row);
      if (failed >= 0 && " ✓".includes(mark.signs[failed] ?? " ")) return false;
      const text = folded([who(row), mark.language, mark.status, ...mark.remarks].join(" "));
      return FILTERS[byId("show").value](mark) && terms.every((term) => text.includes(term));
    });
    table.tBodies[0].replaceChildren();
    showMore();
  }

  function showMore() {
    const body = table.tBodies[0];
    const next = matching.slice(body.rows.length, body.rows.length + PAGE);
    body.append(...next.map((row) => rowOf(row, columns)));
    const rest = matching.length - body.rows.length;
    byId("shown").value = `${matching.length} of ${data.rows.length} students`;
    byId("more").hidden = rest === 0;
    byId("more").textContent = `Show ${Math.min(rest, PAGE)} more of ${rest}`;
  }

  // The sort and the filters outlast a visit to a student's page. A browser may deny the storage.
  function remember() {
    const view = { controls: CONTROLS.map((id) => byId(id).value), sort: sorted.title, descending };
    try {
      sessionStorage.setItem(location.pathname, JSON.stringify(view));
    } catch {}
  }

  function restore() {
    let view = null;
    try {
      view = JSON.parse(sessionStorage.getItem(location.pathname));
    } catch {}
    const setControls = () => view?.controls.forEach((value, index) => (byId(CONTROLS[index]).value = value));
    setControls();
    chooseExercise();
    // Only now are the exercise's cases there to choose from.
    setControls();
    sortBy(columns.find(({ title }) => title === view?.sort) ?? columns[0], view?.descending ?? false);
  }

  // A student's page asks for `#next=PAGE` or `#previous=PAGE`, since only the grid knows the order.
  function stepToNeighbour() {
    const [, direction, page] = location.hash.match(/^#(next|previous)=(.*)/) ?? [];
    if (!direction) return;
    const isThat = (row) => row.page === `students/${decodeURIComponent(page)}.html`;
    const rows = matching.some(isThat) ? matching : data.rows;
    const neighbour = rows[rows.findIndex(isThat) + (direction === "next" ? 1 : -1)];
    location.replace(neighbour?.page ?? "#students");
  }

  // Paper does not scroll: every matching row, for every exercise, in tables that fit across a page.
  function printedTables([name], index) {
    const all = columnsOf(index).filter(({ kind }) => kind !== "language");
    const cases = all.filter(({ kind }) => kind === "case");
    const tables = data.exercises.length > 1 ? [make("h3", {}, name)] : [];
    const parts = Math.max(Math.ceil(cases.length / PRINTED_CASES), 1);
    const width = Math.ceil(cases.length / parts);
    for (let number = 0; number < parts; number++) {
      const part = cases.slice(number * width, (number + 1) * width);
      const shown = all.filter((column) => column.kind !== "case" || part.includes(column));
      const heads = shown.map(({ title, kind }) => make("th", { className: kind }, make("span", {}, title)));
      const body = make("tbody", {});
      for (const row of matching) body.append(rowOf(row, shown));
      tables.push(make("table", { className: "grid" }, make("thead", {}, make("tr", {}, ...heads)), body));
    }
    return tables;
  }

  let opened = [];
  addEventListener("beforeprint", () => {
    byId("printed").replaceChildren(...data.exercises.flatMap(printedTables));
    opened = [...document.querySelectorAll("details:not([open])")];
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => opened.forEach((details) => (details.open = false)));

  for (const link of document.querySelectorAll("#hardest a")) {
    link.onclick = () => {
      byId("exercise").value = link.dataset.exercise;
      chooseExercise();
      [byId("case").value, byId("find").value, byId("show").value] = [link.dataset.case, "", "all"];
      filter();
    };
  }
  byId("exercise").onchange = chooseExercise;
  byId("find").oninput = byId("show").onchange = byId("case").onchange = filter;
  byId("more").onclick = showMore;
  table.parentElement.onscroll = ({ target }) => {
    if (!byId("more").hidden && target.scrollTop + 2 * target.clientHeight > target.scrollHeight) showMore();
  };
  addEventListener("pagehide", remember);

  const used = new Set(data.rows.flatMap((row) => row.marks.map((mark) => mark?.signs)).join(""));
  const entry = ([sign, word]) => make("span", {}, make("b", { className: tone(sign) }, sign), word);
  byId("legend").replaceChildren(...data.signs.filter(([sign]) => used.has(sign)).map(entry));
  restore();
  stepToNeighbour();
}
