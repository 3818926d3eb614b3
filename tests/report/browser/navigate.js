// Prints the report of `a_class_with_many_cases` in tests/report/html.rs, and follows its links.
"use strict";
const assert = require("node:assert/strict");
const { withPage } = require("./chromium.js");

const [results, profile] = process.argv.slice(2);
const A4 = { paperWidth: 8.27, paperHeight: 11.69 };

withPage(profile, async (page) => {
  const students = () => page.texts("#grid tbody th");
  const follow = async (selector, heading) => {
    await page.focus(selector);
    await page.press("Enter");
    await page.until(`document.title.startsWith("${heading}:") && document.readyState === "complete"`);
  };
  // A PDF keeps a link only if it is on the paper, and every name and failed cell is one.
  const printedLinks = async () => {
    const pdf = Buffer.from((await page.send("Page.printToPDF", A4)).data, "base64").toString("latin1");
    return [...pdf.matchAll(/\/URI \(.*?students\/(\w+)\.html#(.*?)\)/g)];
  };

  await page.open(`${results}/index.html`);
  const cells = await printedLinks();
  assert.equal(new Set(cells.map(([, student]) => student)).size, 105);
  assert.equal(new Set(cells.map(([, , name]) => name)).size, 30);
  assert.equal(new Set(cells.map(([link]) => link)).size, 104 * 30 + 29);
  assert.deepEqual(await page.texts("#attention > .quiet:first-of-type"), ["1 submission is listed below."]);

  // A hardest case filters the grid, and Back keeps the filter and the sort.
  await page.focus("#hardest a");
  await page.press("Enter");
  assert.equal(await page.run("document.getElementById('shown').value"), "105 of 107 students");
  await page.focus("#find");
  await page.type("s10");
  await page.focus("#grid thead button");
  await page.press("Enter");
  const shown = ["s104", "s103", "s102", "s101", "s100", "s10"];
  assert.deepEqual(await students(), shown);
  await follow("#grid tbody th a", "s104");
  await page.back();
  await page.until("document.readyState === 'complete' && document.getElementById('grid')");
  assert.deepEqual(await students(), shown);

  // Next and previous follow the grid.
  await follow("#grid tbody th a", "s104");
  await follow("a[rel=next]", "s103");
  await follow("a[rel=prev]", "s104");

  // A failed cell is a tab stop, and opens its own case. A place in the code is a link.
  await page.open(`${results}/index.html`);
  await page.focus("#find");
  await page.run("document.getElementById('find').select()");
  await page.type("crash");
  await page.focus("#grid tbody th a");
  await page.press("Tab");
  assert.equal(await page.run("document.activeElement.parentElement.className"), "case bad");
  await follow("#grid a[href$=case-7]", "crash");
  assert.equal((await page.texts(":target[open] pre"))[0].trim(), Array(7).fill("1").join(" "));
  await page.focus(".message a");
  await page.press("Enter");
  await page.until("document.querySelector(':target')?.dataset.n === '3'");
  assert.equal((await page.texts(".source em")).length, 1);
  assert.ok((await page.texts(".cases li")).some((name) => name.includes("case-30 (hidden-1)")));

  await page.run("for (const it of document.querySelectorAll('details')) it.open = false");
  const closed = "document.querySelectorAll('.failure > details:not([open])').length";
  await page.run(`addEventListener("beforeprint", () => (window.shut = ${closed}))`);
  await page.send("Page.printToPDF", A4);
  assert.equal(await page.run("window.shut"), 0);
  assert.deepEqual(page.problems, []);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
