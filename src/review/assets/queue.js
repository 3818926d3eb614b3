// Moving between students: next, previous, and the whole queue.
"use strict";
{
  const { desk } = window;
  const { byId, make } = desk;
  const MOST_LISTED = 300;
  const [dialog, find, list] = ["queue", "queue-find", "queue-rows"].map(byId);
  let rows = [];

  function row({ stem, who, state, is_open }) {
    const tag = make("span", { className: `tag ${is_open ? "open" : ""}` }, state);
    const link = make("a", { className: "row", href: desk.pageOf(stem) }, make("span", {}, who), tag);
    if (stem === desk.data.stem) link.ariaCurrent = "page";
    return make("li", {}, link);
  }

  function filter() {
    const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const found = rows.filter(({ who, state }) => folded(`${who} ${state}`).includes(folded(find.value)));
    list.replaceChildren(...found.slice(0, MOST_LISTED).map(row));
    const rest = found.length - MOST_LISTED;
    if (rest > 0) list.append(make("li", { className: "quiet" }, `${rest} more. Type to find them.`));
  }

  async function open() {
    dialog.showModal();
    try {
      rows = await (await fetch("../queue")).json();
      filter();
    } catch {
      list.replaceChildren(make("li", {}, "The queue cannot be read. Reload the page to see why."));
    }
  }

  desk.onChange(() => {
    const { number, count, open, previous, next, next_open } = desk.data.place;
    byId("place").textContent = `${number} of ${count}`;
    byId("progress").textContent = open ? `${open} to go` : "All done";
    byId("previous").disabled = !previous;
    byId("next").disabled = !next;
    byId("next-open").disabled = !next_open;
  });

  byId("previous").onclick = () => desk.go((place) => place.previous);
  byId("next").onclick = () => desk.go((place) => place.next);
  byId("next-open").onclick = () => desk.go((place) => place.next_open);
  byId("open-queue").onclick = open;
  byId("preview").href = `../feedback/${desk.pageOf(desk.data.stem)}`;
  find.oninput = filter;
  dialog.onkeydown = (event) => {
    const stops = [find, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && event.target === find) stops[1]?.click();
    if (!step) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  };
}
