// Puts all that a student handed in at the top of the page, with each comment under its line.
"use strict";
{
  const { desk } = window;
  const { make } = desk;
  const sections = [...document.querySelectorAll("main > section")];
  const linesOf = (source) => [...source.querySelectorAll(".lines > span")];
  const allSources = () => [...document.querySelectorAll(".source")];

  function listing(text) {
    const pre = make("pre", { className: "lines", tabIndex: 0 });
    text.replace(/\n$/, "").split("\n").forEach((line, index) => {
      pre.appendChild(make("span", {}, `${line}\n`)).dataset.n = index + 1;
    });
    return pre;
  }

  function card(file, address) {
    const size = `${Math.ceil(file.size / 1024)} KB`;
    let content = make("p", { className: "quiet" }, `Download this file (${size}) to open it.`);
    if (file.is_picture) content = make("img", { src: address, alt: file.path });
    else if (file.text !== null) content = listing(file.text);
    const title = make("summary", {}, make("code", {}, file.path), " ");
    title.append(make("span", { className: "tag" }, file.is_graded ? "not run" : "not graded"));
    const source = make("details", { className: "card source", open: true }, title, content);
    source.dataset.path = file.path;
    return source;
  }

  for (const { exercises, files } of desk.data.uploads) {
    const shown = exercises.flatMap((index) => [...sections[index].querySelectorAll(".source")]);
    files.forEach((file, index) => {
      const address = `../files/${encodeURIComponent(desk.data.stem)}/${exercises[0]}/${index}`;
      let source = shown.find((it) => it.dataset.path === file.path);
      if (!source) {
        // It belongs to no exercise in particular, so it stands with the one that needs a marker.
        const section = sections[exercises.includes(desk.active) ? desk.active : exercises[0]];
        source = section.appendChild(card(file, address));
        source.classList.add("shared");
      }
      source.querySelector("summary").append(make("a", { href: address, download: "" }, "Download"));
    });
  }
  if (desk.data.uploads.length === 0 && desk.exercise().state !== "missing") {
    const words = "These results hold no copy of the files. Grade again to see all that was handed in.";
    sections[0].querySelector(".summary").after(make("p", { className: "callout" }, words));
  }
  for (const section of sections) {
    section.querySelector(".summary").after(...section.querySelectorAll(".source"));
  }
  for (const source of allSources()) {
    desk.colour(source.dataset.path, linesOf(source));
    for (const line of linesOf(source)) line.tabIndex = -1;
  }

  desk.sections = sections;
  desk.lines = () => allSources().filter((source) => source.open).flatMap(linesOf);

  // The exercise that a line's comment goes to.
  desk.exerciseOf = (line) =>
    line.closest(".shared") ? desk.active : sections.indexOf(line.closest("main > section"));

  desk.onChange(() => {
    document.querySelectorAll(".source .remark").forEach((remark) => remark.remove());
    desk.data.exercises.forEach(({ marks }, index) => {
      const sources = [...sections[index].querySelectorAll(".source"), ...allSources()];
      for (const mark of marks.filter((it) => it.line && !it.stale).reverse()) {
        const source = sources.find((it) => it.dataset.path === (mark.file ?? it.dataset.path));
        const words = [desk.pointsOf(mark), mark.comment, `(${mark.marker})`].filter(Boolean).join(" ");
        if (source) linesOf(source)[mark.line - 1]?.after(make("em", { className: "remark" }, `${words}\n`));
      }
    });
  });
}
