// What the desk's scripts share: the page's data, and saving. Students' text only ever becomes text nodes.
"use strict";
{
  // An exercise's section has its name for an id, which may be one of the panel's too.
  const byId = (id) => document.querySelector(`#${id}:not(section)`);
  const dataOf = (page) => JSON.parse(page.querySelector("script#data").textContent);
  const painters = [];
  let saving = Promise.resolve(true);
  let unsaved = 0;
  // Of the changes that are sent back to back. A later one that is saved must not hide it.
  let failure = null;

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function tell(words, tone = "") {
    Object.assign(byId("status"), { textContent: words, className: tone });
  }

  async function post(address, body) {
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(address, request).catch(() => {
      throw new Error("the desk does not answer. Start `gradewright review` again, and open its new address");
    });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  // The server answers a change with the whole page, from which the scores and the data are taken.
  function adopt(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const changing = ".summary, header .figures";
    const fresh = page.querySelectorAll(changing);
    document.querySelectorAll(changing).forEach((old, index) => old.replaceWith(fresh[index]));
    // The listings still show the version that was opened, so later changes must name that one.
    const versions = desk.data.exercises.map((exercise) => exercise.version);
    desk.data = dataOf(page);
    desk.data.exercises.forEach((exercise, index) => (exercise.version = versions[index]));
    desk.paint();
    window.linkPlaces();
  }

  // Changes are sent one at a time, in order. Resolves to whether this one is on disk.
  function save(change, { exercise = desk.active, students } = {}) {
    students ??= [{ stem: desk.data.stem, version: desk.data.exercises[exercise].version }];
    if (unsaved === 0) failure = null;
    unsaved++;
    if (!failure) tell("Saving…");
    saving = saving.then(async () => {
      try {
        const response = await post(location.pathname, { exercise, students, change });
        adopt(await response.text());
        if (unsaved === 1 && !failure) tell(`Saved in marks/${desk.data.marker}.csv`, "good");
        return true;
      } catch (error) {
        failure = error;
        tell(`Not saved: ${error.message}`, "bad");
        return false;
      } finally {
        unsaved--;
      }
    });
    return saving;
  }

  const pageOf = (stem) => `${encodeURIComponent(stem)}.html`;

  // Opens the student whom `choose` picks from the place in the queue, unless a change on its way fails.
  async function go(choose) {
    document.activeElement.blur();
    if (unsaved > 0) {
      await saving;
      if (failure) return;
    }
    const stem = choose(desk.data.place);
    if (stem) location.href = pageOf(stem);
  }

  const desk = {
    data: dataOf(document),
    active: 0,
    byId, make, post, save, go, pageOf,
    exercise: () => desk.data.exercises[desk.active],
    rounded: (points) => String(Math.round(points * 100) / 100),
    paint: () => painters.forEach((painter) => painter()),

    // Calls `painter` now, and after each change.
    onChange(painter) {
      painters.push(painter);
      painter();
    },

    // `style: 3`, `+2`, or nothing for a plain comment.
    pointsOf({ criterion, points }) {
      if (criterion === null) return points === null ? "" : `${points > 0 ? "+" : ""}${points}`;
      return points === null ? criterion : `${criterion}: ${points}`;
    },
  };
  desk.active = Math.max(desk.data.exercises.findIndex((exercise) => exercise.is_open), 0);
  window.desk = desk;
  tell(`Marking as ${desk.data.marker}`);

  addEventListener("beforeunload", (event) => {
    if (unsaved > 0 || byId("comment").value.trim()) event.preventDefault();
  });
}
