// "Try a fix": edits a copy, has it graded, and keeps its score with the diff and a deduction.
"use strict";
{
  const { desk } = window;
  const { byId, make } = desk;
  const [dialog, editor, chooser, form] = ["fix", "fix-text", "fix-file", "fix-form"].map(byId);
  // The text of each edited file, by its path.
  const edited = new Map();
  let outcome = null;
  let edits = 0;

  const inWords = (score) => (score === null ? "no mark" : desk.rounded(score));

  function editable() {
    const upload = desk.data.uploads.find(({ exercises }) => exercises.includes(desk.active));
    return upload?.files.filter((file) => file.is_graded && file.text !== null) ?? [];
  }

  function show(result, words) {
    outcome = result;
    byId("fix-status").textContent = words;
    byId("fix-result").hidden = !result;
    byId("fix-result").textContent = result ? `${result.diff}\n${result.feedback}`.trim() : "";
    form.hidden = !result?.diff || result.score === null;
  }

  function showFile() {
    editor.value = edited.get(chooser.value) ?? editable().find(({ path }) => path === chooser.value).text;
  }

  function open() {
    chooser.replaceChildren(...editable().map(({ path }) => make("option", { value: path }, path)));
    const run = desk.sections[desk.active].querySelector(".source")?.dataset.path;
    if (editable().some(({ path }) => path === run)) chooser.value = run;
    showFile();
    show(null, "");
    dialog.showModal();
    editor.setSelectionRange(0, 0);
    editor.focus();
  }

  async function grade() {
    if (byId("fix-run").disabled) return;
    const { version, grader_score } = desk.exercise();
    const files = Object.fromEntries(edited);
    const request = { stem: desk.data.stem, exercise: desk.active, version, files };
    const editsBefore = edits;
    show(null, "Grading…");
    byId("fix-run").disabled = true;
    try {
      const result = await (await desk.post("../trial", request)).json();
      const [before, after] = [grader_score, result.score].map(inWords);
      // A score is kept only with the code that earned it.
      if (edits === editsBefore) show(result, `From ${before} to ${after}, out of ${result.max_score}`);
      if (!form.hidden) byId("fix-points").focus();
    } catch (error) {
      show(null, `Not graded: ${error.message}`);
    }
    byId("fix-run").disabled = false;
  }

  async function keep() {
    const lost = byId("fix-points").value.trim().replace(/^[-−]/, "");
    const rows = [
      { criterion: "cases", points: String(outcome.score), comment: "Graded with a marker's fix." },
      { points: Number(lost) === 0 ? "" : `-${lost}`, comment: byId("fix-comment").value, fix: outcome.diff },
    ];
    if (await desk.save({ add: rows })) dialog.close();
    else byId("fix-status").textContent = byId("status").textContent;
  }

  desk.onChange(() => (byId("open-fix").disabled = editable().length === 0));
  byId("open-fix").onclick = open;
  byId("fix-close").onclick = () => dialog.close();
  byId("fix-run").onclick = grade;
  chooser.onchange = showFile;
  editor.oninput = () => {
    edits++;
    edited.set(chooser.value, editor.value);
    show(null, "");
  };
  dialog.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) grade();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    keep();
  };
}
