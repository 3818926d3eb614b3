// The keys that work outside a field.
"use strict";
{
  const { desk } = window;
  const { byId } = desk;
  const focusedLine = () => document.activeElement.closest(".source .lines > span");

  function moveLine(step) {
    const lines = desk.lines();
    const firstInView = lines.find((line) => line.getBoundingClientRect().top >= 0) ?? lines.at(-1);
    (focusedLine() ? lines[lines.indexOf(focusedLine()) + step] : firstInView)?.focus();
  }

  const press = (id) => () => byId(id).click();
  const ACTIONS = new Map(Object.entries({
    n: press("next"),
    p: press("previous"),
    u: press("next-open"),
    q: press("open-queue"),
    f: press("open-fix"),
    r: desk.focusRubric,
    c: () => desk.commentOn(focusedLine()),
    g: () => byId("group").focus(),
    e: () => desk.turnTo((desk.active + 1) % desk.data.exercises.length),
    j: () => moveLine(1),
    k: () => moveLine(-1),
  }));

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (target.matches("input, textarea, select")) {
      if (key === "Escape") target.blur();
      return;
    }
    const action = ACTIONS.get(key === "Enter" && focusedLine() ? "c" : key);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
