// Marks the class of tests/review/mod.rs at the desk, as two markers would.
"use strict";
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { withPage } = require("../../report/browser/chromium.js");

const [binary, folder, hostile] = process.argv.slice(2);
const started = [];

async function startDesk(marker) {
  const words = ["review", "out", "--marker", marker, "--no-open"];
  const desk = spawn(binary, words, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  started.push(desk);
  const ended = once(desk, "exit");
  const [printed] = await Promise.race([once(desk.stdout, "data"), ended]);
  return { address: String(printed).trim(), kill: () => (desk.kill("SIGKILL"), ended) };
}

withPage(`${folder}/profile`, async (page) => {
  const text = async (selector) => (await page.texts(selector))[0];
  const visit = (address) => page.loading(() => page.send("Page.navigate", { url: address }));
  const move = (key) => page.loading(() => page.press(key));
  const fill = async (selector, value) => (await page.focus(selector), page.type(value));
  const told = async (start) => {
    await page.until("document.getElementById('status').textContent !== 'Saving…'");
    assert.ok((await text("#status")).startsWith(start), await text("#status"));
  };
  const enter = async () => (await page.press("Enter"), told("Saved"));
  const score = async (points) => (await page.press("r"), await page.type(points), enter());
  const assertHarmless = async () => {
    assert.equal(await page.run("window.ran"), undefined);
    assert.equal(await page.run("document.querySelectorAll('img[src=x], .source summary b').length"), 0);
    assert.deepEqual(page.problems, []);
  };

  await page.send("Emulation.setFocusEmulationEnabled", { enabled: true });

  // The queue starts with the work that needs a person, and shows all that was handed in.
  let first = await startDesk("m1");
  await visit(first.address);
  assert.deepEqual(await page.texts("h1, #place, #state"), ["s4", "1 of 4", "needs review"]);
  assert.deepEqual(await page.texts(".source summary code"), ["<b>typed.html", "answer.pdf", "photo.gif"]);
  assert.equal((await text(".source pre")).trim(), hostile);
  await page.until("document.querySelector('.source img').naturalWidth === 1");
  await score("12");
  await page.type("2");
  await enter();
  assert.equal(await text(".score"), "14 / 24");
  await assertHarmless();

  // A click on a line, and a comment that is markup.
  await move("n");
  assert.equal(await text("h1"), `${hostile} (s1)`);
  assert.equal(await text(".source .keyword"), "import");
  await page.run("document.querySelector('.source [data-n=\"3\"]').click()");
  await page.type(hostile);
  await fill("#points", "-1.5");
  await enter();
  assert.equal(await text(".source [data-n='3'] + .remark"), `-1.5 ${hostile} (m1)\n`);
  await score("3");
  await assertHarmless();

  // A change that is saved does not hide the one before it that was not.
  const scoring = (points) => `desk.save({ add: [{ criterion: "style", points: "${points}" }] })`;
  await page.run(`${scoring(9)}, void ${scoring(3)}.then(() => (window.isSent = true))`);
  await page.until("window.isSent");
  await told("Not saved");
  page.problems.length = 0;

  // What shows as saved is on disk, and what cannot be saved says so.
  await first.kill();
  assert.match(readFileSync(`${folder}/out/marks/m1.csv`, "utf8"), /^s1,hw,style,3,/m);
  await page.press("r");
  await page.type("1");
  await page.press("Enter");
  await told("Not saved");
  page.problems.length = 0;
  first = await startDesk("m1");
  await visit(`${first.address}students/s1.html`);
  assert.equal(await text(".score"), "21.5 / 24");

  // A second marker disagrees, and the first gives way.
  const second = await startDesk("m2");
  await visit(`${second.address}students/s1.html`);
  await score("4");
  assert.equal(await text("#state"), "markers disagree");
  assert.equal(await text(".criterion .bad"), "Clear names · m1 gives 3");
  await visit(`${first.address}students/s1.html`);
  await score("4");
  assert.equal(await text(".score"), "22.5 / 24");

  // One adjustment for all with the same mistake.
  await move("u");
  assert.equal(await text("h1"), "s2");
  await page.press("g");
  await page.press("ArrowDown");
  assert.equal((await page.texts("#members label")).length, 2);
  await fill("#comment", "Close");
  await fill("#points", "+1");
  await enter();

  // A fix is tried on a copy, and kept with a deduction.
  await page.press("f");
  const code = await page.run("document.getElementById('fix-text').value");
  await page.run("document.getElementById('fix-text').select()");
  await page.type(code.replace(/\[\(a, b\).*\]/, "(0, 1), (1, 0), (0, -1), (-1, 0)"));
  await page.press("Enter", { modifiers: 2, text: undefined });
  await page.until("document.getElementById('fix-status').textContent !== 'Grading…'");
  assert.equal(await text("#fix-status"), "From 10 to 20, out of 20");
  await page.type("3");
  await fill("#fix-comment", "Corners do not join");
  await enter();
  await page.until("!document.getElementById('fix').open");
  await score("2");
  assert.equal(await text(".score"), "20 / 24");

  // An earlier comment is offered again with its points, and can be taken back.
  await page.press("q");
  await page.until("document.querySelector('#queue-rows a')");
  await page.type("s3");
  await move("Enter");
  for (const key of ["j", "j", "Enter"]) await page.press(key);
  assert.equal(await text("#where"), "On blobs.py, line 2");
  await page.type("script");
  await page.press("ArrowDown");
  await page.press("Enter");
  await enter();
  await score("2");
  assert.equal(await text(".score"), "11.5 / 24");
  await page.focus("#marks li:last-child button");
  await enter();
  assert.deepEqual([await text(".score"), await text("#progress")], ["13 / 24", "All done"]);
  await assertHarmless();

  await visit(`${first.address}index.html`);
  assert.deepEqual(await page.texts("#grid td.number"), ["22.5", "20", "13", "14"]);
  assert.deepEqual(page.requests.filter((url) => !url.startsWith("http://127.0.0.1:")), []);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
}).finally(() => started.forEach((desk) => desk.kill("SIGKILL")));
