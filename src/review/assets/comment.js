// The form for a comment or an adjustment: on a line or not, for one student or for a group.
"use strict";
{
  const { desk } = window;
  const { byId, make } = desk;
  const MOST_OFFERED = 5;
  const [form, comment, points] = ["comment-form", "comment", "points"].map(byId);
  let line = null;
  let builtFor = null;

  const group = () => desk.exercise().groups.find(({ title }) => title === byId("group").value);
  const fileOf = (element) => element.closest(".source").dataset.path;

  function chooseLine(chosen) {
    line?.classList.remove("chosen");
    line = chosen;
    line?.classList.add("chosen");
    byId("where").textContent = line ? `On ${fileOf(line)}, line ${line.dataset.n}` : "On the whole work";
    byId("no-line").hidden = !line;
  }

  function offerEarlier() {
    const terms = comment.value.toLowerCase().split(/\s+/);
    const matches = (earlier) => terms.every((term) => earlier.comment.toLowerCase().includes(term));
    const offer = (earlier) => {
      const take = () => {
        [comment.value, points.value] = [earlier.comment, earlier.points ?? ""];
        byId("criterion").value = earlier.criterion ?? "";
        points.focus();
      };
      const parts = [make("b", {}, desk.pointsOf(earlier)), make("span", {}, earlier.comment)];
      return make("button", { type: "button", title: earlier.comment, onclick: take }, ...parts);
    };
    const offered = desk.exercise().earlier.filter(matches).slice(0, MOST_OFFERED);
    byId("earlier").replaceChildren(...offered.map(offer));
  }

  function listMembers() {
    const row = ({ stem, version, who, tally, is_chosen }) => {
      const box = make("input", { type: "checkbox", checked: is_chosen });
      Object.assign(box.dataset, { stem, version });
      return make("label", {}, box, ` ${who} `, make("span", { className: "quiet" }, tally));
    };
    byId("members").replaceChildren(...(group()?.members ?? []).map(row));
    // A line of one program means nothing in the others.
    if (group()) chooseLine(null);
  }

  function buildChoices() {
    const { criteria, groups } = desk.exercise();
    const option = (value, words) => make("option", { value }, words);
    const scores = criteria.map(({ name, max_score }) => option(name, `of ${max_score} for ${name}`));
    byId("criterion").replaceChildren(option("", "as an adjustment"), ...scores);
    const others = groups.map(({ title, members }) => option(title, `all ${members.length} with ${title}`));
    byId("group").replaceChildren(option("", "this student"), ...others);
    byId("group-row").hidden = groups.length === 0;
    listMembers();
    chooseLine(null);
  }

  async function add() {
    const criterion = byId("criterion").value || null;
    const entry = { criterion, points: points.value, comment: comment.value };
    if (line) Object.assign(entry, { file: fileOf(line), line: Number(line.dataset.n) });
    const chosen = [...byId("members").querySelectorAll(":checked")].map((box) => ({ ...box.dataset }));
    const [students, from] = [group() ? chosen : undefined, line];
    // The form is free at once for the next comment, and gets this one back if it is not saved.
    form.reset();
    listMembers();
    chooseLine(null);
    document.activeElement.blur();
    from?.focus();
    if (await desk.save({ add: [entry] }, { students })) return;
    [comment.value, points.value] = [entry.comment, entry.points];
    byId("criterion").value = criterion ?? "";
    chooseLine(from);
    comment.focus();
  }

  desk.commentOn = (chosen) => {
    if (chosen) {
      desk.choose(desk.exerciseOf(chosen));
      byId("group").value = "";
      listMembers();
    }
    chooseLine(chosen);
    comment.focus();
  };

  desk.onChange(() => {
    if (builtFor !== desk.active) buildChoices();
    builtFor = desk.active;
    offerEarlier();
  });

  form.onsubmit = (event) => {
    event.preventDefault();
    add();
  };
  form.onkeydown = (event) => {
    const stops = [comment, ...byId("earlier").children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isInsideText = event.target === comment && comment.selectionEnd < comment.value.length;
    if (event.key === "Enter" && event.target === comment && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      add();
    } else if (step && stops.includes(event.target) && !isInsideText) {
      stops[stops.indexOf(event.target) + step]?.focus();
    }
  };
  comment.oninput = offerEarlier;
  byId("group").onchange = listMembers;
  byId("no-line").onclick = () => desk.commentOn(null);
  document.querySelector("main").addEventListener("click", ({ target }) => {
    const clicked = target.closest(".source .lines > span");
    if (clicked && getSelection().isCollapsed) desk.commentOn(clicked);
  });
}
