// Drives headless Chromium through its debugging pipe, which needs no package and no port.
"use strict";
const { spawn } = require("node:child_process");
const { pathToFileURL } = require("node:url");

/** Calls `use` with a page, and closes the browser afterwards. `profile` is an empty folder. */
exports.withPage = async (profile, use) => {
  const flags = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const browser = spawn("chromium", [...flags, "about:blank"], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const waiting = new Map();
  const problems = [];
  const requests = [];
  let unread = "", lastId = 0, sessionId, onLoad;
  const ended = new Promise((resolve) => browser.on("exit", resolve));
  const watchdog = setTimeout(() => browser.kill("SIGKILL"), 240_000);

  browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop();
    for (const { id, method, params, result, error } of messages.map((text) => JSON.parse(text))) {
      if (id) waiting.get(id)(error ? Promise.reject(new Error(error.message)) : result);
      if (method === "Page.loadEventFired") onLoad?.();
      if (method === "Network.requestWillBeSent") requests.push(params.request.url);
      if (method === "Log.entryAdded" && params.entry.level === "error") problems.push(params.entry.text);
      if (method === "Runtime.exceptionThrown") problems.push(JSON.stringify(params.exceptionDetails));
    }
  });
  const send = (method, params = {}) => new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    browser.stdio[3].write(JSON.stringify({ id: lastId, method, params, sessionId }) + "\0");
  });
  const loading = async (action) => {
    const loaded = new Promise((resolve) => (onLoad = resolve));
    await action();
    await loaded;
  };
  const KEYS = { Tab: 9, Enter: 13, End: 35, Home: 36, ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40 };
  const page = {
    send, problems, requests, loading,
    open: (path) => loading(() => send("Page.navigate", { url: pathToFileURL(path).href })),
    /** Not `history.back()`, since the page may be gone before it has answered. */
    async back() {
      const { entries, currentIndex } = await send("Page.getNavigationHistory");
      await send("Page.navigateToHistoryEntry", { entryId: entries[currentIndex - 1].id });
    },
    async run(expression) {
      const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
      if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
      return result.value;
    },
    texts: (selector) => page.run(`[...document.querySelectorAll(${JSON.stringify(selector)})].map((it) => it.textContent)`),
    focus: (selector) => page.run(`document.querySelector(${JSON.stringify(selector)}).focus()`),
    type: (text) => send("Input.insertText", { text }),
    /** Waits for the expression to hold, on this page or on one that is still loading. */
    async until(expression) {
      for (let tries = 0; tries < 2400; tries++) {
        if (await page.run(`Boolean(${expression})`).catch(() => false)) return;
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
      throw new Error(`never true: ${expression}`);
    },
    async press(key, more = {}) {
      const event = { key, windowsVirtualKeyCode: KEYS[key] };
      const text = key === "Enter" ? "\r" : undefined;
      await send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text, ...more });
      await send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
    },
    scheme: (value) => send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value }] }),
  };

  const session = async () => {
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
    for (const domain of ["Page", "Runtime", "Log", "Network"]) await send(`${domain}.enable`);
    await use(page);
  };
  try {
    await Promise.race([session(), ended.then(() => Promise.reject(new Error("Chromium ended early")))]);
  } finally {
    sessionId = undefined;
    browser.stdio[3].on("error", () => {});
    send("Browser.close");
    await ended;
    clearTimeout(watchdog);
  }
};
