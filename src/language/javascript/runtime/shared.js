// What is the same in a fresh node and in a server's fresh context. It requires nothing, since a context
// has only the language itself. Like launch.js, it must run on Node 12: no `?.`, `??` or newer methods.
'use strict';

// Standard input, a line at a time. `readAll` gives all of it, even if a stream has read it too.
exports.Lines = class Lines {
  constructor(readAll) {
    this.readAll = readAll;
    this.left = null;
    this.hasEnded = false;
  }

  // Null at the end.
  next() {
    if (!this.left) {
      this.left = this.readAll().split('\n').reverse();
      if (this.left[0] === '') this.left.shift();
    }
    this.hasEnded = this.left.length === 0;
    return this.hasEnded ? null : this.left.pop();
  }
};

// All of standard input, which is a plain file, without moving its position.
exports.peekInput = (fs) => {
  const bytes = Buffer.alloc(fs.fstatSync(0).size);
  return bytes.toString('utf8', 0, bytes.length && fs.readSync(0, bytes, 0, bytes.length, 0));
};

// A browser's dialogs, and the two packages that courses use in their place.
exports.dialogs = (lines, write) => {
  const prompt = (text) => {
    if (typeof text === 'string' && text) write(`${text}\n`);
    return lines.next();
  };
  const question = (text) => (prompt(text) || '').trim();
  const number = (text) => Number(question(text));
  const ignore = () => {};
  return {
    globals: { prompt, alert: (text) => write(`${text}\n`) },
    packages: {
      'prompt-sync': () => prompt,
      'readline-sync': {
        question,
        prompt: question,
        questionInt: number,
        questionFloat: number,
        keyIn: question,
        keyInYN: (text) => /^y/i.test(question(text)),
        keyInPause: ignore,
        setDefaultOptions: ignore,
      },
    },
  };
};

// Timers on a clock that jumps ahead, so that an animation takes no time. Waiting readers go first, and get
// one line a turn as they would from a person typing: a pipe's lines come at once, and `question` loses them.
exports.Schedule = class Schedule {
  // `wake` asks for `step` to be called. `reallyWait` is for a pause too long to excuse.
  constructor(longestPause, wake, reallyWait) {
    this.now = 0;
    this.timers = [];
    this.readers = new Set();
    const clear = (timer) => {
      if (timer && timer.cancel) timer.cancel();
      this.timers = this.timers.filter((other) => other !== timer);
    };
    const starter = (repeats) => (callback, delay, ...values) => {
      if (typeof callback !== 'function') throw new TypeError('The "callback" argument must be of type function');
      const timer = { repeats, delay: delay >= 1 ? Number(delay) : 1, run: () => callback(...values), isHeld: true };
      if (timer.delay >= longestPause) return reallyWait(repeats, timer.run, timer.delay);
      timer.ref = () => Object.assign(timer, { isHeld: true });
      timer.unref = () => Object.assign(timer, { isHeld: false });
      timer.hasRef = () => timer.isHeld;
      this.insert(timer);
      wake();
      return timer;
    };
    const setTimeout = starter(false);
    setTimeout[Symbol.for('nodejs.util.promisify.custom')] = (delay, value) =>
      new Promise((resolve) => setTimeout(resolve, delay, value));
    this.globals = { setTimeout, setInterval: starter(true), clearTimeout: clear, clearInterval: clear };
  }

  insert(timer) {
    timer.due = this.now + timer.delay;
    let place = this.timers.length;
    while (place > 0 && this.timers[place - 1].due > timer.due) place--;
    this.timers.splice(place, 0, timer);
  }

  // Does the next thing. False if there is none.
  step() {
    const reader = [...this.readers].find((one) => one.isWaiting());
    if (reader) {
      reader.feed();
      return true;
    }
    if (!this.timers.some((timer) => timer.isHeld)) return false;
    const timer = this.timers.shift();
    this.now = timer.due;
    if (timer.repeats) this.insert(timer);
    timer.run();
    return true;
  }
};

// The text of a function that runs a module. A driver also gets the student's function and three helpers,
// in a scope around its own, so that it may use the same names for something else.
exports.wrap = (job, file) => {
  const usual = 'exports, require, module, __filename, __dirname';
  const { code } = job.modules[file];
  if (file !== job.driver) return `(function (${usual}) {${code}\n})`;
  const student = job.function === 'student' ? '__student' : 'student';
  const parameters = `${usual}, ${student}, accepts, Complaint, ${job.function}`;
  return `(function (${parameters}) { (function () {${code}\n}).call(this); })`;
};

// Loads the job's modules afresh. `host` has `compiled(file)`, `builtin(name)` and `folderOf(file)`.
const loader = (job, host, state) => {
  const modules = new Map();
  const load = (file, ...extra) => {
    if (modules.has(file)) return modules.get(file);
    const module = { exports: {}, filename: file, id: file === job.main ? '.' : file };
    if (state) module.state = state;
    modules.set(file, module);
    const own = job.modules[file].requires;
    const require = (name) =>
      Object.keys(own).includes(name) ? load(own[name]).exports : host.builtin(name);
    require.main = job.caller ? {} : modules.get(job.main);
    if (file !== job.main || job.caller) module.parent = require.main;
    const run = host.compiled(file);
    run.call(module.exports, module.exports, require, module, file, host.folderOf(file), ...extra);
    return module;
  };
  return Object.assign(load, { modules });
};

// Our own code or the exercise's driver has failed, which must cost the student no mark.
exports.graderFault = (message) => Object.assign(new Error(message), { name: 'GraderFault' });

// Runs the program, or else the module of ours that calls the function. For that, `host` also has
// `readRequest()`, `writeReply(text)`, `crash(error)`, and `divert(sink)`, which sends what is printed to
// `sink`, or back for null.
exports.start = (job, host) => {
  const newLoader = (state) => loader(job, host, state);
  if (!job.caller) return newLoader()(job.main);
  return newLoader()(job.caller).exports.run(job, { ...host, graderFault: exports.graderFault }, newLoader);
};

function describe(error, hasInputEnded) {
  if (typeof Object(error).message !== 'string') return ['crash', `uncaught exception: ${String(error)}`];
  const said = error.message.split('\n')[0];
  if (error.name === 'GraderFault') return ['driver', said];
  const message = error.name === 'Complaint' ? said : `${error.name}: ${said}`;
  const missing = /^Cannot find (?:module|package) '([^./][^':]*)'/.exec(said);
  if (missing) return ['unsupported', `it needs the package ${missing[1]}, which is not installed here`];
  if (/^(document|window) is not defined/.test(said)) return ['unsupported', 'it needs a web browser'];
  if (said.startsWith('Maximum call stack size')) return ['stack-overflow', message];
  if (said.startsWith('Array buffer allocation failed')) return ['memory', message];
  const isIndex = /of undefined \((reading|setting) '-?\d+'|property '-?\d+' of undefined/.test(said);
  if (isIndex) return ['out-of-range', message];
  const isPastEnd = hasInputEnded && (error.code === 'ERR_USE_AFTER_CLOSE' || said.includes('of null'));
  return [isPastEnd ? 'end-of-input' : 'crash', message];
}

// The crash report that `crash.rs` reads.
exports.account = (error, hasInputEnded) => {
  const [kind, message] = describe(error, hasInputEnded);
  const frames = new Map();
  for (const line of String(Object(error).stack).split('\n')) {
    const [, name = '', place, number] = /^ +at (?:async )?(?:([^/\\]+?) \()?(.+?):(\d+):\d+\)?$/.exec(line) || [];
    if (!place || place.includes('.gradewright')) continue;
    const file = place.startsWith('file:') ? decodeURIComponent(place) : place;
    const frame = `${file}\t${number}\t${name.includes('<') ? '' : name.replace(/^Object\./, '')}`;
    // Only the top of the stack is known, so a count tells nothing but which call repeats.
    frames.set(frame, kind === 'stack-overflow' ? (frames.get(frame) || 0) + 1 : 1);
  }
  const listed = [...frames].map(([frame, times]) => `${frame}\t${times}\n`);
  return `\n\x1egradewright\n${kind}\n${message.replace(/\n/g, ' ').slice(0, 300)}\n${listed.join('')}`;
};

const isScalar = (value) => Object(value) !== value && typeof value !== 'symbol';

function shown(value) {
  if (typeof value === 'string' && value.length >= 100) return `#${value.length}`;
  if (isScalar(value)) return String(value);
  const items = Array.isArray(value) ? value : Object.values(value);
  const listed = items.length <= 6 && items.every(isScalar) ? items.join(', ') : null;
  if (Array.isArray(value)) return listed === null ? `#${value.length}` : `[${listed}]`;
  return listed !== null && items.length === 2 ? `(${listed})` : '?';
}

// What the probes in a student's functions call. `trace/tree.rs` describes the events.
exports.probes = (mostCalls, write, exit) => {
  let calls = 0;
  const report = (...fields) => write(`\x1e${fields.join('\x1f')}\x1d`);
  return {
    isOn: mostCalls > 0,
    enter(site, values) {
      if (++calls > mostCalls) {
        report('!');
        exit(0);
      }
      report(`>${calls}`, site, ...values.map(shown));
      return calls;
    },
    leave(call, value) {
      if (call) report(`<${call}`, ...(value === undefined ? [] : [shown(value)]));
      return value;
    },
    end: (call) => report(`.${call}`),
  };
};
