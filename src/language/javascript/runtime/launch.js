// Runs a student's program once, as `node program.js` would if a person typed its input.
'use strict';

const fs = require('fs');
const Module = require('module');
const path = require('path');
const shared = require('./shared.js');
const job = require('./job.json');

const { readFileSync, writeFileSync, writeSync } = fs;
const { setImmediate, setInterval, setTimeout, clearTimeout } = globalThis;
const workFolder = process.cwd();
const lines = new shared.Lines(() => shared.peekInput(fs));

// Reading `/dev/stdin` needs `/proc`, and data is in the working folder, not beside the program.
function actual(file) {
  if (file === '/dev/stdin' || file === '/dev/fd/0') return 0;
  const name = file instanceof URL ? require('url').fileURLToPath(file) : file;
  const home = path.dirname(job.main) + path.sep;
  if (typeof name !== 'string' || !name.startsWith(home) || exists(name)) return file;
  return path.join(workFolder, name.slice(home.length));
}

const exists = fs.existsSync;
function redirectFiles() {
  const redirect = (owner, name, onStdin) => {
    const original = owner[name];
    owner[name] = (file, ...rest) => {
      const target = actual(file);
      return target === 0 && onStdin ? onStdin(...rest) : original(target, ...rest);
    };
  };
  redirect(fs, 'readFileSync');
  redirect(fs, 'readFile');
  redirect(fs, 'existsSync', () => true);
  redirect(fs, 'openSync', () => 0);
  redirect(fs, 'createReadStream', (options) => {
    const encoding = Object(options).encoding || options;
    return typeof encoding === 'string' ? process.stdin.setEncoding(encoding) : process.stdin;
  });
  if (job.usesPromises) redirect(fs.promises, 'readFile', async (options) => readFileSync(0, options));
}

let isAwake = false;
function wake() {
  if (isAwake) return;
  isAwake = true;
  setImmediate(() => {
    isAwake = false;
    // The clock must not jump while a file is being read.
    const active = process.getActiveResourcesInfo ? process.getActiveResourcesInfo() : [];
    const isReading = active.some((kind) => /^(FSReq|FileHandle|CloseReq)/.test(kind));
    if (isReading || schedule.step()) wake();
  });
}

const schedule = new shared.Schedule(job.longestPause, wake, (repeats, run, delay) => {
  const timer = (repeats ? setInterval : setTimeout)(run, delay);
  return Object.assign(timer, { cancel: () => clearTimeout(timer) });
});

// Makes `createInterface` read standard input through the schedule.
function paceLines(readline) {
  const create = readline.createInterface;
  readline.createInterface = (first, output) => {
    const options = Object(first).input ? first : { input: first, output };
    if (options.input !== process.stdin) return create(first, output);
    const input = new (require('stream').PassThrough)();
    const reading = create({ ...options, input, terminal: false });
    let isAsked = false;
    const question = reading.question;
    reading.question = (...values) => {
      isAsked = true;
      wake();
      return question.apply(reading, values);
    };
    reading.question[Symbol.for('nodejs.util.promisify.custom')] = (text) =>
      new Promise((resolve) => reading.question(text, resolve));
    const reader = {
      isWaiting: () => !reading.paused && (isAsked || reading.listenerCount('line') > 0),
      feed() {
        const line = lines.next();
        isAsked = false;
        if (line === null) reading.close();
        else input.emit('data', `${line}\n`);
      },
      close: () => reading.close(),
    };
    schedule.readers.add(reader);
    // A program that also listens to the stream itself was written for a pipe.
    process.nextTick(() => {
      const isStreamed = process.stdin.listenerCount('data') + process.stdin.listenerCount('end') > 0;
      if (!isStreamed || !schedule.readers.delete(reader)) return;
      process.stdin.on('data', (chunk) => input.emit('data', chunk)).on('end', () => input.emit('end'));
    });
    reading.on('close', () => schedule.readers.delete(reader)).on('resume', wake).on('newListener', wake);
    return reading;
  };
}

function divert(sink) {
  if (sink) {
    process.stdout.write = (text) => (sink(String(text)), true);
    fs.writeSync = (target, text, ...rest) =>
      target === 1 ? (sink(String(text)), Buffer.byteLength(text)) : writeSync(target, text, ...rest);
  } else {
    delete process.stdout.write;
    fs.writeSync = writeSync;
  }
}

function crash(error) {
  writeSync(2, shared.account(error, lines.hasEnded));
  process.reallyExit(1);
}

// Otherwise `process.exit` drops what a full pipe has not yet taken.
const pipe = process.stdout._handle;
if (pipe && pipe.setBlocking) pipe.setBlocking(true);
process.on('uncaughtException', (error) => process.listenerCount('uncaughtException') > 1 || crash(error));
process.on('beforeExit', () => schedule.readers.forEach((reader) => (reader.close(), wake())));
process.argv[1] = job.main;
redirectFiles();
if (job.usesReadline) {
  const readline = require('readline');
  [readline, readline.promises].filter(Boolean).forEach(paceLines);
}
const dialogs = shared.dialogs(lines, (text) => process.stdout.write(text));
Object.assign(globalThis, dialogs.globals, schedule.globals, { [Symbol.for('gradewright')]: dialogs.packages });
const mostCalls = exists('.gradewright-trace') ? fs.statSync('.gradewright-trace').size : 0;
const writeEvent = process.stdout.write.bind(process.stdout);
globalThis.__probes = shared.probes(mostCalls, writeEvent, (status) => process.reallyExit(status));
Module.syncBuiltinESMExports();

// The build has found each file valid as it was written.
function compiled(file) {
  try {
    return require('vm').runInThisContext(shared.wrap(job, file), { filename: file });
  } catch (error) {
    return crash(shared.graderFault(`the function could not be parted from its demo: ${error}`));
  }
}

function writeReply(text) {
  try {
    writeFileSync(path.join(workFolder, job.reply), text);
  } catch (error) {
    crash(shared.graderFault(`the JavaScript harness could not write its reply: ${error}`));
  }
}

if (job.caller) {
  shared.start(job, {
    compiled,
    readRequest: () => readFileSync(job.request, 'utf8'),
    writeReply,
    crash,
    builtin: Module.createRequire(job.main),
    folderOf: path.dirname,
    divert,
  });
} else {
  Module.runMain(job.main);
}
