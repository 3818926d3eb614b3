// Uses the report of the class in tests/report/html.rs as an instructor would, by keyboard alone.
"use strict";
const assert = require("node:assert/strict");
const { withPage } = require("./chromium.js");

const [results, profile, hostile] = process.argv.slice(2);

withPage(profile, async (page) => {
  const students = () => page.texts("#grid tbody th");
  const assertHarmless = async () => {
    assert.equal(await page.run("window.ran"), undefined);
    assert.equal(await page.run("document.querySelectorAll('img').length"), 0);
    assert.deepEqual(page.problems, []);
  };

  await page.open(`${results}/index.html`);
  const parts = ["Needs your attention", "Spread of marks", "Hardest cases", "Students and cases", "Unusually alike", "Mistakes"];
  assert.deepEqual(await page.texts("h2"), parts);
  assert.deepEqual(await page.texts("#attention tbody th"), ["s4"]);
  assert.deepEqual(await students(), [`${hostile} (s1)`, "s2", "s3", "s4", "s5"]);
  assert.deepEqual(await page.texts("#grid tbody tr:first-child .case"), ["✓", "✗", "✗"]);
  assert.deepEqual(await page.texts("#mistakes a"), [`${hostile} (s1)`]);

  await page.focus("#grid th.number button");
  await page.press("Enter");
  assert.deepEqual(await page.texts("#grid td.number"), ["0", "33.33", "100", "needs review", "missing"]);
  await page.press("Enter");
  assert.deepEqual(await students(), ["s2", `${hostile} (s1)`, "s3", "s4", "s5"]);
  assert.deepEqual(await page.texts("#grid [aria-sort=descending]"), ["Score"]);

  await page.run("document.getElementById('show').value = 'lost'; document.getElementById('show').dispatchEvent(new Event('change'))");
  assert.deepEqual(await students(), [`${hostile} (s1)`, "s3"]);
  await page.focus("#find");
  await page.type("LARGER-on");
  assert.deepEqual(await students(), [`${hostile} (s1)`]);
  await assertHarmless();

  const background = () => page.run("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)[0]");
  await page.scheme("dark");
  assert.ok((await background()) < 64);
  await page.scheme("light");
  assert.ok((await background()) > 192);

  await page.focus("#grid tbody th a");
  await page.loading(() => page.press("Enter"));
  for (const next of [`${results}/feedback/s1.html`, null]) {
    assert.deepEqual(await page.texts("h1"), [`${hostile} (s1)`]);
    assert.ok((await page.texts(".source pre"))[0].includes(hostile));
    assert.ok((await page.texts(".views .lines"))[0].includes(hostile));

    const caption = async () => (await page.texts(".scene figcaption"))[0];
    const disks = () => page.run("[...document.querySelector('.scene').querySelectorAll('.disk')].map((it) => Math.floor((it.x.baseVal.value + it.width.baseVal.value / 2) / 135))");
    assert.equal(await caption(), "✗ Move 2: disk 2 from A to C");
    assert.deepEqual(await disks(), [0, 2, 2]);
    await page.focus(".scene input");
    await page.press("ArrowLeft");
    assert.equal(await caption(), "Move 1: disk 1 from A to C");
    assert.deepEqual(await disks(), [0, 0, 2]);
    await page.press("Home");
    assert.deepEqual(await disks(), [0, 0, 0]);
    await assertHarmless();
    if (next) await page.open(next);
  }
  assert.deepEqual(page.requests.map((url) => url.split("/").slice(-2).join("/")), ["out/index.html", "students/s1.html", "feedback/s1.html"]);

  await page.open(`${results}/index.html`);
  await page.focus("#similar tbody a");
  await page.loading(() => page.press("Enter"));
  assert.equal((await page.texts(".sides section")).length, 2);
  assert.ok((await page.texts(".sides .shared")).length >= 2);
  await assertHarmless();

  // Even a script that did get into the page would not run.
  await page.run("document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = 1' }))");
  assert.equal(await page.run("window.ran"), undefined);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
