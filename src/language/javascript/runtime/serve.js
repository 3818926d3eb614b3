// Runs a student's program in a new context for each request. Only strings and numbers pass into a context,
// so no case can leave anything for the next.
'use strict';

const fs = require('fs');
const path = require('path');
const util = require('util');
const vm = require('vm');

const read = (name) => fs.readFileSync(path.join(__dirname, name), 'utf8');
const ours = (name) =>
  new vm.Script(`(function (exports) {${read(name)}\n})`, { filename: path.join(__dirname, name) });
const [sharedScript, contextScript] = ['shared.js', 'context.js'].map(ours);
const shared = {};
sharedScript.runInThisContext()(shared);
const { GRADEWRIGHT_REQUESTS, GRADEWRIGHT_REPLIES, ...env } = process.env;

let jobText, job, scripts, facts;
function load() {
  jobText = read('job.json');
  job = JSON.parse(jobText);
  scripts = new Map(
    Object.keys(job.modules).map((file) => [file, new vm.Script(shared.wrap(job, file), { filename: file })]),
  );
  const words = new Set(Object.values(job.modules).flatMap((module) => module.code.match(/\w+/g) ?? []));
  facts = JSON.stringify({
    argv: [process.argv[0], job.main, ...process.argv.slice(2)],
    cwd: process.cwd(),
    platform: process.platform,
    env,
    mentionedGlobals: Object.getOwnPropertyNames(globalThis).filter((name) => words.has(name)),
  });
}

function write(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
    }
  }
}

function readFile(file) {
  if (file === 0 || file === '/dev/stdin') return fs.readFileSync(0, 'utf8');
  const home = path.dirname(job.main) + path.sep;
  const isBesideProgram = file.startsWith(home) && !fs.existsSync(file);
  return fs.readFileSync(isBesideProgram ? file.slice(home.length) : file, 'utf8');
}

// What a console method prints on each stream. One console lasts a case, for its groups and counters.
function consoleFor() {
  const printed = ['', ''];
  const stream = (index) => ({ write: (text) => (printed[index] += text) });
  let console;
  return (method, values, index) => {
    if (method) {
      console ??= new globalThis.console.Console({ stdout: stream(0), stderr: stream(1), ignoreErrors: false });
      printed.fill('');
      console[method](...values);
    }
    return printed[index];
  };
}

let current;
process.on('unhandledRejection', (error) => current?.fail(error));

function runCase() {
  const request = Buffer.alloc(4096);
  if (fs.readSync(3, request) === 0) process.reallyExit(0);
  // The program has been rebuilt.
  if (request.toString('latin1', 0, 4) === 'load') load();
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? Object.create(null));
  const [inside, surroundings] = [sharedScript, contextScript].map((script) => {
    const exports = Object.create(null);
    script.runInContext(context)(exports);
    return exports;
  });
  current = surroundings.build(inside, jobText, facts, {
    write,
    readFile,
    writeReply: (text) => fs.writeFileSync(job.reply, text),
    mostCalls: () => fs.statSync('.gradewright-trace', { throwIfNoEntry: false })?.size ?? 0,
    peekInput: () => shared.peekInput(fs),
    format: (values) => util.format(...values),
    console: consoleFor(),
    path: (name, values) => path[name](...values),
    compiled: (file) => scripts.get(file).runInContext(context),
  });
  // Promises settle between turns.
  const turn = () => {
    if (current.step()) return setImmediate(turn);
    write(4, `exit ${current.finish()}\n`);
    current = null;
    setImmediate(runCase);
  };
  turn();
}

load();
write(4, 'ready\n');
setImmediate(runCase);
