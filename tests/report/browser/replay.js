// Plays the calls on the two feedback pages of tests/report/trace.rs, on a phone's width.
"use strict";
const assert = require("node:assert/strict");
const { withPage } = require("./chromium.js");

const [profile, hanoi, maze] = process.argv.slice(2);

withPage(profile, async (page) => {
  const caption = async () => (await page.texts(".replay .scene figcaption"))[0];
  const stack = () => page.texts(".replay .stack li");
  const all = (selector, value) => page.run(`[...document.querySelectorAll(".replay ${selector}")].map((it) => ${value})`);
  const disks = () => all(".disk", "Math.floor((it.x.baseVal.value + it.width.baseVal.value / 2) / 135)");
  const assertSound = async () => {
    assert.ok(await page.run("document.documentElement.scrollWidth <= 360"));
    assert.equal(await page.run("document.querySelectorAll('img').length"), 0);
    assert.deepEqual(page.problems, []);
  };
  await page.send("Emulation.setDeviceMetricsOverride", { width: 360, height: 740, deviceScaleFactor: 1, mobile: true });

  await page.open(hanoi);
  assert.match(await caption(), /^Prints: Move disk 1 from A to C\n✗ .*peg A, which is empty/);
  assert.deepEqual(await stack(), ["towerOfHanoi(1, A, B, C)", "towerOfHanoi(2, A, B, C)"]);
  await page.focus(".replay input");
  await page.press("ArrowLeft");
  assert.equal(await caption(), "Prints: <img src=x onerror=window.ran=1>");
  assert.deepEqual(await disks(), [1, 2]);
  await assertSound();
  await page.press("Home");
  assert.deepEqual([await disks(), await stack(), await all(".current", "1")], [[0, 0], [], []]);

  await page.open(maze);
  await page.focus(".replay input");
  for (let step = 0; step < 2; step++) await page.press("ArrowRight");
  assert.equal(await caption(), "findPath(maze, 1, 3) is called.");
  assert.deepEqual(await stack(), ["findPath(maze, 1, 3)", "findPath(maze, 1, 2)"]);
  assert.deepEqual(await all(".trail", "it.getAttribute('points')"), ["84,36 60,36"]);
  assert.deepEqual(await all(".current", "Number(it.dataset.n)"), [3, 4, 5, 6, 7, 8, 9, 10, 11]);
  await page.press("ArrowRight");
  assert.equal(await caption(), "findPath(maze, 1, 3) returns False.");

  await page.focus(".replay h3 button");
  await page.press("Enter");
  assert.deepEqual(await page.texts(".replay h3 button"), ["Pause"]);
  while ((await page.texts(".replay h3 button"))[0] === "Pause") await new Promise((resolve) => setTimeout(resolve, 100));
  assert.equal(await caption(), "findPath(maze, 1, 2) returns True.");
  await assertSound();
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
