// The panel's criteria, and its list of all that markers have entered.
"use strict";
{
  const { desk } = window;
  const { byId, make } = desk;
  const inputs = () => [...byId("criteria").querySelectorAll("input")];
  let builtFor = null;

  const scoresOf = (exercise, name) =>
    desk.data.exercises[exercise].marks.filter((mark) => mark.criterion === name && mark.points !== null);

  async function score(input, exercise, name) {
    const own = scoresOf(exercise, name).find((mark) => mark.is_own);
    const points = input.value.trim();
    if (!points && !own) return;
    input.dataset.edited = points;
    const change = points ? { add: [{ criterion: name, points }] } : { unscore: name };
    const isSaved = await desk.save(change, { exercise });
    input.ariaInvalid = isSaved ? null : "true";
    if (isSaved && input.dataset.edited === points) delete input.dataset.edited;
  }

  function criterionRow({ name, max_score }) {
    const exercise = desk.active;
    const input = make("input", { inputMode: "decimal", autocomplete: "off", name });
    input.oninput = () => (input.dataset.edited = input.value.trim());
    input.onchange = () => score(input, exercise, name);
    input.onfocus = () => input.select();
    input.onkeydown = ({ key }) => {
      const next = inputs()[inputs().indexOf(input) + 1];
      if (key === "Enter") (next ? next.focus() : input.blur());
    };
    const outOf = make("span", {}, `/ ${max_score}`);
    return make("label", { className: "criterion" }, make("b", {}, name), input, outOf, make("small", {}));
  }

  // The fields stay, so that a save never takes away the focus or what is being typed.
  function paintCriterion({ name, description, disputed }, index) {
    const { grader_score } = desk.exercise();
    const [input, scores] = [inputs()[index], scoresOf(desk.active, name)];
    const own = scores.find((mark) => mark.is_own);
    const others = scores.filter((mark) => !mark.is_own);
    const byGrader = index === 0 && grader_score !== null ? desk.rounded(grader_score) : null;
    if (input.dataset.edited === undefined) input.value = own?.points ?? "";
    input.placeholder = others[0]?.points ?? byGrader ?? "";

    const said = others.map((mark) => `${mark.marker} gives ${mark.points}`);
    if (index > 0) said.unshift(description);
    else said.unshift(byGrader ? `The grader gives ${byGrader}` : "The grader gives no mark: enter one");
    const note = input.parentElement.querySelector("small");
    note.textContent = said.filter(Boolean).join(" · ");
    note.className = disputed ? "bad" : "";
  }

  function markRow(mark) {
    const where = [mark.file, mark.line && `line ${mark.line}`, mark.marker, mark.stale && "earlier version"];
    const words = make("span", {}, make("b", {}, desk.pointsOf(mark)), ` ${mark.comment} `);
    words.append(make("small", { className: "quiet" }, where.filter(Boolean).join(", ")));
    const row = make("div", { className: "row" }, words);
    const remove = () => desk.save({ remove: mark.id });
    if (mark.is_own) row.append(make("button", { className: "link", onclick: remove }, "Remove"));
    return make("li", {}, row, ...(mark.fix ? [make("pre", { tabIndex: 0 }, mark.fix)] : []));
  }

  desk.onChange(() => {
    const { criteria, marks, state, is_open, is_overridden } = desk.exercise();
    if (builtFor !== desk.active) byId("criteria").replaceChildren(...criteria.map(criterionRow));
    builtFor = desk.active;
    criteria.forEach(paintCriterion);
    byId("active").selectedIndex = desk.active;
    Object.assign(byId("state"), { textContent: state, className: `tag ${is_open ? "open" : "good"}` });
    byId("overridden").hidden = !is_overridden;
    byId("changed").hidden = !marks.some((mark) => mark.is_own && mark.stale);
    byId("marks").replaceChildren(...marks.filter((it) => it.comment || !it.criterion).map(markRow));
  });

  desk.choose = (exercise) => {
    desk.active = exercise;
    desk.paint();
  };
  desk.turnTo = (exercise) => {
    desk.choose(exercise);
    desk.sections[exercise].scrollIntoView();
  };
  desk.focusRubric = () => {
    const { criteria } = desk.exercise();
    const unmarked = criteria.findIndex((criterion) => criterion.score === null);
    inputs()[unmarked >= 0 ? unmarked : Math.min(1, criteria.length - 1)].focus();
  };

  byId("active").append(...desk.data.exercises.map(({ title }) => make("option", {}, title)));
  byId("active-row").hidden = desk.data.exercises.length === 1;
  byId("active").onchange = ({ target }) => desk.turnTo(target.selectedIndex);
  byId("confirm").onclick = () => desk.save("confirm");
  if (desk.active > 0 && !location.hash) desk.turnTo(desk.active);
}
