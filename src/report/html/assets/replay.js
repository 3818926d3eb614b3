// Plays a student's own calls on the pegs or the grid, beside the call stack and the source.
"use strict";
{
  const { shape, make, sceneOf, mount } = window.scenes;
  const MILLISECONDS_A_STEP = 400;
  const NO_BOARD = { width: 0, height: 0, draw: () => [[]] };

  const label = (call) => `${call.function}(${call.arguments.join(", ")})`;

  // The calls that are on the stack at a step, newest first.
  function stackAt({ calls }, step) {
    const stack = [];
    for (let index = step?.call ?? null; index !== null; index = calls[index].caller) stack.push(calls[index]);
    return stack;
  }

  function describe({ calls }, step) {
    if (step.action === "print") return `Prints: ${step.text}`;
    const call = calls[step.call];
    if (step.action === "call") return `${label(call)} is called.`;
    return `${label(call)} returns${call.returned === null ? "" : ` ${call.returned}`}.`;
  }

  // Every cell that a call has been about is shaded, and the calls on the stack make a trail.
  function searchShapes(replay, board, done, stack) {
    const started = done.filter((step) => step.action === "call").map((step) => replay.calls[step.call].cell);
    const tried = shape("path", { class: "tried", d: [...new Set(started.filter(Boolean).map(board.square))].join("") });
    const cells = stack.map((call) => call.cell).filter(Boolean);
    // A Sudoku's search jumps from blank to blank.
    const trail = replay.board.grid.board === "sudoku"
      ? shape("path", { class: "tried", d: cells.map(board.square).join("") })
      : shape("polyline", { class: "trail", points: cells.map(board.middle).join(" ") });
    const here = stack[0]?.cell ? [shape("path", { class: "here", d: board.square(stack[0].cell) })] : [];
    return [tried, trail, ...board.draw(0)[0], ...here];
  }

  // Gives a function that marks one of the replay's functions, or none, in a copy of its file's listing.
  function sourceMarker(card) {
    const [caption, listing] = card.querySelector(".code").children;
    const sources = [...card.parentElement.querySelectorAll(".source")];
    return (shown, isMarked) => {
      if (caption.textContent !== shown.file) {
        const lines = sources.find((source) => source.dataset.path === shown.file)?.querySelectorAll(".lines span") ?? [];
        listing.replaceChildren(...[...lines].map((line) => line.cloneNode(true)));
        caption.textContent = shown.file;
      }
      const [first, last] = shown.lines;
      [...listing.children].forEach((line, index) => {
        line.className = isMarked && first <= index + 1 && index + 1 <= last ? "current" : "";
      });
      if (isMarked) listing.scrollTop = (listing.children[first - 1]?.offsetTop ?? 0) - 24;
    };
  }

  function addPlayButton(card, { slider, show }) {
    const button = card.querySelector("h3 button");
    let timer = null;
    const pause = () => {
      clearInterval(timer);
      [timer, button.textContent] = [null, "Play"];
    };
    const stepOn = () => {
      slider.stepUp();
      show();
      if (slider.value === slider.max) pause();
    };
    button.onclick = () => {
      if (timer) return pause();
      if (slider.value === slider.max) slider.value = 0;
      show();
      [timer, button.textContent] = [setInterval(stepOn, MILLISECONDS_A_STEP), "Pause"];
    };
    for (const event of ["input", "click"]) slider.parentElement.addEventListener(event, pause);
  }

  for (const card of document.querySelectorAll("[data-replay]")) {
    card.hidden = false;
    const replay = JSON.parse(card.dataset.replay);
    const board = replay.board ? sceneOf(replay.board) : NO_BOARD;
    const markSource = sourceMarker(card);
    const draw = (count) => {
      const done = replay.steps.slice(0, count);
      const step = done.at(-1);
      const stack = stackAt(replay, step);
      card.querySelector(".stack ol").replaceChildren(...stack.map((call) => make("li", { textContent: label(call) })));
      markSource(replay.functions[(stack[0] ?? replay.calls[0]).source], stack.length > 0);

      const moves = done.filter((it) => it.is_move).length;
      const shapes = replay.board?.grid ? searchShapes(replay, board, done, stack) : board.draw(moves)[0];
      let words = step ? describe(replay, step) : "Before the first call.";
      if (step?.fault) words += `\n✗ ${step.fault}`;
      if (replay.is_cut && count === replay.steps.length) words += "\nThe program went on after this.";
      return [shapes, words];
    };
    const player = mount(card.querySelector(".scene"), { ...board, steps: replay.steps.length, draw });
    player.slider.value = replay.steps.findIndex((step) => step.fault) + 1;
    player.show();
    addPlayButton(card, player);
  }
}
