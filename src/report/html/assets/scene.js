// Draws each failure on its pegs or grid, with a slider that steps up to the error.
"use strict";
{
  const CELL = 24;

  function shape(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  // A scene is a size, a number of steps, and a function from a step to its shapes and its caption.
  function pegs({ disks, names, moves, illegal }) {
    const legal = moves.length / 2;
    const thick = Math.min(20, 240 / disks);
    const floor = 44 + (disks + 1) * thick;
    const centre = (peg) => 70 + peg * 135;
    const draw = (step) => {
      const stacks = [Array.from({ length: disks }, (_, index) => disks - index), [], []];
      let caption = "Before the first move", wrong;
      for (let move = 0; move < step; move++) {
        const [from, to] = move < legal ? [moves[2 * move], moves[2 * move + 1]] : illegal;
        const disk = stacks[from].pop();
        if (disk) stacks[to].push(disk);
        caption = `Move ${move + 1}: ${disk ? `disk ${disk}` : "no disk"} from ${names[from]} to ${names[to]}`;
        if (move === legal) wrong = { disk, from, to };
      }
      const shapes = [shape("rect", { class: "peg", x: 6, y: floor, width: 398, height: 4, rx: 2 })];
      stacks.forEach((stack, peg) => {
        shapes.push(shape("rect", { class: "peg", x: centre(peg) - 2, y: 40, width: 4, height: floor - 40, rx: 2 }));
        shapes.push(shape("text", { class: "strong", x: centre(peg), y: floor + 18 }, names[peg]));
        stack.forEach((disk, level) => {
          const [width, y] = [20 + (104 * disk) / disks, floor - (level + 1) * thick];
          const isWrong = disk === wrong?.disk;
          shapes.push(shape("rect", { class: isWrong ? "disk illegal" : "disk", x: centre(peg) - width / 2, y, width, height: thick - 1, rx: 6 }));
          if (thick >= 11) shapes.push(shape("text", { class: "size", x: centre(peg), y: y + thick / 2 }, isWrong ? `✗ ${disk}` : disk));
        });
      });
      if (wrong) {
        const [from, to] = [centre(wrong.from), centre(wrong.to)];
        shapes.push(shape("path", { class: "arrow", d: `M${from} 34V14H${to}V34m-5 -7l5 7l5 -7` }));
      }
      return [shapes, wrong ? `✗ ${caption}` : caption];
    };
    return { width: 410, height: floor + 34, steps: legal + (illegal ? 1 : 0), draw };
  }

  function grid({ board, rows, path, clues, faults }) {
    const cells = rows.map((row) => [...row]);
    const columns = cells.reduce((most, row) => Math.max(most, row.length), 1);
    const [width, height] = [columns * CELL, rows.length * CELL];
    const middle = ([row, column]) => [(column + 0.5) * CELL, (row + 0.5) * CELL];
    const square = ([row, column]) => `M${column * CELL} ${row * CELL}h${CELL}v${CELL}h-${CELL}z`;
    const label = (cell, text, kind) => shape("text", { class: kind, x: middle(cell)[0], y: middle(cell)[1] }, text);
    const dot = (cell, kind, r) => shape("circle", { class: kind, cx: middle(cell)[0], cy: middle(cell)[1], r });
    const rules = (kind, every) => {
      let d = "";
      for (let x = 0; x <= width; x += every) d += `M${x} 0V${height}`;
      for (let y = 0; y <= height; y += every) d += `M0 ${y}H${width}`;
      return shape("path", { class: kind, d });
    };
    const given = new Set(clues.map(String));
    const under = [shape("path", { class: "clue", d: clues.map(square).join("") }), rules("rule", CELL)];
    const over = [];
    // A maze is left unnumbered, since its messages count as the student does.
    const isNumbered = board === "sudoku";
    for (let line = 0; isNumbered && line < columns; line++) {
      under.push(label([line, -0.9], line + 1, "axis"), label([-0.9, line], line + 1, "axis"));
    }
    let walls = "";
    cells.forEach((line, row) => line.forEach((sign, column) => {
      const cell = [row, column];
      if (sign === ".") return;
      if (board === "sudoku") over.push(label(cell, sign, given.has(String(cell)) ? "strong" : "guess"));
      else if (board === "blobs") {
        under.push(shape("path", { class: "blob", d: square(cell), fill: `hsl(${(sign.codePointAt(0) * 137) % 360} 70% 55%)` }));
        over.push(label(cell, sign, "strong"));
      } else if ("#%*".includes(sign)) {
        if (sign !== "*") walls += square(cell);
        if (sign !== "#") over.push(dot(cell, "mark", 5));
      } else over.push(dot(cell, "end", 10), label(cell, sign, "strong"));
    }));
    under.push(board === "sudoku" ? rules("box", 3 * CELL) : shape("path", { class: "wall", d: walls }));
    const KEYS = { maze: "", blobs: "Each blob has its own letter.", sudoku: "Clues are bold and shaded." };
    const steps = Math.max(path.length - 1, 0);
    const draw = (step) => {
      const walked = path.slice(0, step + 1);
      const trail = walked.length ? [shape("polyline", { class: "trail", points: walked.map(middle).join(" ") }), dot(walked.at(-1), "mark", 7)] : [];
      const boxes = (step === steps ? faults : []).map((cell) => shape("path", { class: "fault", d: square(cell) }));
      const where = walked.length ? (step ? `After step ${step}.` : "At the start.") : KEYS[board];
      return [[...under, ...trail, ...over, ...boxes], where + (boxes.length ? " The fault is framed." : "")];
    };
    return { width, height, steps, draw, middle, square, margin: isNumbered ? 20 : 2, zoom: Math.min(1.5, 400 / Math.max(width, height)) };
  }

  const sceneOf = (data) => (data.pegs ? pegs(data.pegs) : grid(data.grid));
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // Draws the last step of a scene in `figure`.
  function mount(figure, { width, height, steps, draw, margin = 2, zoom = 1 }) {
    const box = [-margin, -margin, width + 2 * margin, height + 2 * margin];
    const picture = shape("svg", { viewBox: box.join(" "), width: box[2] * zoom, height: box[3] * zoom, role: "img" });
    const caption = make("figcaption", {});
    const slider = make("input", { type: "range", min: 0, max: steps, value: steps, ariaLabel: "Step" });
    const show = () => {
      const [shapes, words] = draw(slider.valueAsNumber);
      picture.replaceChildren();
      for (const one of shapes) picture.append(one);
      caption.textContent = slider.ariaValueText = words;
      picture.setAttribute("aria-label", words || "The maze");
    };
    const button = (textContent, ariaLabel, by) => make("button", { type: "button", textContent, ariaLabel, onclick: () => (slider.stepUp(by), show()) });
    const stepper = make("div", { className: "stepper" });
    stepper.append(button("‹", "Step back", -1), slider, button("›", "Step on", 1));
    slider.oninput = show;
    show();
    figure.replaceChildren(...(width ? [picture] : []), ...(steps ? [stepper] : []), caption);
    return { slider, show };
  }

  // For replay.js.
  window.scenes = { shape, make, sceneOf, mount };

  // Nothing is drawn or scrolled until it can be seen.
  for (const details of document.querySelectorAll(".failure details")) {
    const prepare = () => {
      for (const figure of details.querySelectorAll("[data-scene]:not(:has(svg))")) {
        mount(figure, sceneOf(JSON.parse(figure.dataset.scene)));
      }
      for (const line of details.querySelectorAll(".flagged")) {
        line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 2;
      }
    };
    if (details.open) prepare();
    else details.addEventListener("toggle", prepare, { once: true });
    addEventListener("beforeprint", prepare);
  }
}
