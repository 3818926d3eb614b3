// The parts of node that students use, built inside one case's context. Touching any other part gives the
// case up, and it is run again in a fresh node.
'use strict';

const GIVEN_UP = '\n\x1egradewright\ncold\n\n';
// The first writes go out at once, so that they are seen even if the program then never ends.
const UNBUFFERED_WRITES = 8;
const BUFFER_LENGTH = 16384;
// A longer input reaches a fresh node in several chunks.
const CHUNK_LENGTH = 65536;
// Thrown to unwind the program once the case is over.
const OVER = Symbol('over');

class Emitter {
  #listeners = [];

  on(event, listener, isOnce = false) {
    this.#listeners.push({ event, listener, isOnce });
    return this;
  }

  addListener(event, listener) {
    return this.on(event, listener);
  }

  once(event, listener) {
    return this.on(event, listener, true);
  }

  listenerCount(event) {
    return this.#listeners.filter((one) => one.event === event).length;
  }

  emit(event, ...values) {
    const called = this.#listeners.filter((one) => one.event === event);
    this.#listeners = this.#listeners.filter((one) => !(one.isOnce && one.event === event));
    for (const { listener } of called) listener.apply(this.guarded, values);
  }
}

exports.build = (shared, jobText, factsText, outside) => {
  const job = JSON.parse(jobText);
  const facts = JSON.parse(factsText);
  let status = null;
  let lastWords = '';

  const end = (code, words = '') => {
    if (status === null) [status, lastWords] = [code, words];
  };
  const giveUp = () => {
    end(1, GIVEN_UP);
    throw OVER;
  };
  // The server's errors are objects of its own, which a case must never hold.
  const host = (name, ...values) => {
    if (status !== null) throw OVER;
    try {
      return outside[name](...values);
    } catch (error) {
      if (String(error?.message).startsWith('Maximum call stack')) throw new RangeError(error.message);
      return giveUp();
    }
  };
  // Methods run on the object itself, and one that returns it returns the guard.
  const only = (known) => {
    const guarded = new Proxy(known, {
      get(_, key) {
        if (!(key in known)) return typeof key === 'symbol' || key === 'then' || key === 'default' ? undefined : giveUp();
        if (!(known instanceof Emitter) || typeof known[key] !== 'function') return known[key];
        return (...values) => ((result) => (result === known ? guarded : result))(known[key](...values));
      },
      set: (_, key, value) => (key === 'exitCode' ? Reflect.set(known, key, value) : giveUp()),
    });
    if (known instanceof Emitter) known.guarded = guarded;
    return guarded;
  };

  let pending = '';
  let writes = 0;
  let sink = null;
  const print = (text) => {
    if (status !== null) throw OVER;
    if (typeof text !== 'string') giveUp();
    if (sink) return sink(text);
    pending += text;
    if (++writes <= UNBUFFERED_WRITES || pending.length > BUFFER_LENGTH) {
      host('write', 1, pending);
      pending = '';
    }
  };
  // A probe's event goes out even while the harness diverts the output.
  const report = (text) => {
    if (status !== null) throw OVER;
    host('write', 1, pending + text);
    pending = '';
  };
  const warn = (text) => (typeof text === 'string' ? text && host('write', 2, text) : giveUp());
  const stream = (write) => only({ write: (text, more) => (more ? giveUp() : write(text), true), isTTY: undefined });

  let isGrouped = false;
  const viaConsole = (method) => (...values) => {
    isGrouped ||= method.startsWith('group');
    print(host('console', method, values, 0));
    warn(host('console', null, null, 1));
  };
  const isPlain = (value) => (typeof value === 'string' ? !value.includes('%') : typeof value === 'number' && !Object.is(value, -0));
  const log = (...values) => {
    if (isGrouped) return viaConsole('log')(...values);
    let line = '';
    for (let index = 0; index < values.length; index++) {
      if (!isPlain(values[index])) return print(`${host('format', values)}\n`);
      line += index ? ` ${values[index]}` : values[index];
    }
    print(`${line}\n`);
  };
  const console = { log, info: log, debug: log, clear() {} };
  for (const method of ['error', 'warn', 'table', 'dir', 'assert', 'count', 'group', 'groupEnd', 'time', 'timeEnd']) {
    console[method] = viaConsole(method);
  }

  const lines = new shared.Lines(() => host('peekInput'));
  const schedule = new shared.Schedule(job.longestPause, () => {}, giveUp);
  const ticks = [];
  const immediates = [() => shared.start(job, { compiled, builtin, folderOf, ...forCalling })];
  const isUtf8 = (options) => /^(utf-?8|ascii)$/i.test(options?.encoding ?? options);
  const asBytes = (text) => only({ toString: (options = 'utf8') => (isUtf8(options) ? text : giveUp()), valueOf: () => text });
  const encoded = (text, options) => (options === undefined ? asBytes(text) : isUtf8(options) ? text : giveUp());

  const stdin = new (class extends Emitter {
    isTTY = undefined;
    encoding = undefined;
    isFlowing = false;
    isRead = false;

    on(event, ...rest) {
      if (!['data', 'end', 'error'].includes(event)) giveUp();
      this.isFlowing ||= event === 'data';
      return super.on(event, ...rest);
    }

    setEncoding(encoding) {
      return Object.assign(this, { encoding });
    }

    resume() {
      return Object.assign(this, { isFlowing: true });
    }
  })();
  const isStreamed = () => stdin.listenerCount('data') + stdin.listenerCount('end') > 0;
  const stdinReader = {
    isWaiting: () => stdin.isFlowing && isStreamed(),
    feed() {
      const text = stdin.isRead ? '' : host('readFile', 0);
      stdin.isRead = true;
      if (text.length > CHUNK_LENGTH || schedule.readers.size > 1) giveUp();
      if (text) return stdin.emit('data', encoded(text, stdin.encoding));
      schedule.readers.delete(stdinReader);
      stdin.emit('end');
    },
  };
  schedule.readers.add(stdinReader);

  class Interface extends Emitter {
    #output;
    #asked = null;
    #prompt;
    #isPromised;
    #reader = {
      isWaiting: () => this.#asked !== null || this.listenerCount('line') > 0,
      close: () => this.close(),
      feed: () => {
        if (isStreamed()) giveUp();
        const [line, asked] = [lines.next(), this.#asked];
        this.#asked = null;
        if (line === null) this.close();
        else if (asked) asked(line);
        else this.emit('line', line);
      },
    };

    constructor(options, isPromised) {
      super();
      if (options.input !== process.stdin) giveUp();
      [this.#output, this.#prompt, this.#isPromised] = [options.output, options.prompt ?? '> ', isPromised];
      schedule.readers.add(this.#reader);
    }

    on(event, ...rest) {
      return ['line', 'close', 'SIGINT', 'error'].includes(event) ? super.on(event, ...rest) : giveUp();
    }

    question(text, callback) {
      const isUsual = this.#isPromised ? callback === undefined : typeof callback === 'function';
      if (!isUsual || this.#asked || !schedule.readers.has(this.#reader)) giveUp();
      this.#output?.write(text);
      if (this.#isPromised) return new Promise((resolve) => (this.#asked = resolve));
      this.#asked = callback;
    }

    setPrompt(text) {
      this.#prompt = text;
    }

    prompt() {
      this.#output?.write(this.#prompt);
    }

    close() {
      if (schedule.readers.delete(this.#reader)) this.emit('close');
    }

    [Symbol.asyncIterator]() {
      const results = [];
      const takers = [];
      const give = (result) => (takers.length ? takers.shift()(result) : results.push(result));
      const done = { value: undefined, done: true };
      this.on('line', (value) => give({ value, done: false })).on('close', () => takers.splice(0).forEach((take) => take(done)));
      const isOpen = () => schedule.readers.has(this.#reader);
      const next = () => new Promise((take) => (results.length || !isOpen() ? take(results.shift() ?? done) : takers.push(take)));
      return { next, [Symbol.asyncIterator]: () => ({ next }) };
    }
  }

  const process = only({
    argv: facts.argv,
    env: facts.env,
    platform: facts.platform,
    exitCode: undefined,
    stdin: only(stdin),
    stdout: stream(print),
    stderr: stream(warn),
    cwd: () => facts.cwd,
    nextTick: (callback, ...values) => void ticks.push(() => callback(...values)),
    exit(code = process.exitCode ?? 0) {
      end(Number.isInteger(code) ? code & 255 : giveUp());
      throw OVER;
    },
  });
  const readline = (isPromised, more) =>
    only({ createInterface: (options) => only(new Interface(options === process.stdin ? giveUp() : options, isPromised)), ...more });
  const onPath = (name) => [name, (...values) => host('path', name, values)];
  const dialogs = shared.dialogs(lines, print);
  const modules = {
    fs: only({
      readFileSync: (file, options) => encoded(host('readFile', file), options),
      writeSync: (target, text, more) => (target === 1 && more === undefined ? print(text) : giveUp(), text.length),
    }),
    os: only({ EOL: '\n' }),
    path: only(Object.fromEntries(['join', 'resolve', 'dirname', 'basename'].map(onPath))),
    process,
    readline: readline(false, { promises: readline(true) }),
    'readline/promises': readline(true),
    ...dialogs.packages,
  };
  const builtin = (name) => ((bare) => (Object.hasOwn(modules, bare) ? modules[bare] : giveUp()))(name.replace(/^node:/, ''));
  const compiled = (file) => host('compiled', file);
  const folderOf = (file) => host('path', 'dirname', [file]);

  Object.assign(globalThis, dialogs.globals, schedule.globals, {
    global: globalThis,
    __probes: shared.probes(host('mostCalls'), report, process.exit),
    console: only(console),
    process,
    setImmediate: (callback, ...values) => void immediates.push(() => callback(...values)),
  });
  for (const name of facts.mentionedGlobals.filter((name) => !(name in globalThis))) {
    Object.defineProperty(globalThis, name, { get: giveUp, set: giveUp });
  }

  const fail = (error) => end(1, status === null ? shared.account(error, lines.hasEnded) : '');
  const forCalling = {
    divert: (to) => (sink = to),
    readRequest: () => host('readFile', job.request),
    writeReply: (text) => host('writeReply', text),
    crash: fail,
  };
  const closeIdleReader = () => {
    const reader = [...schedule.readers].find((one) => one.close);
    reader?.close();
    return Boolean(reader);
  };
  return {
    fail,
    // Does the next thing. False once there is none.
    step() {
      if (status !== null) return false;
      try {
        if (!ticks.length) {
          if (immediates.length) immediates.shift()();
          else if (!schedule.step() && !closeIdleReader()) return false;
        }
        while (ticks.length) ticks.shift()();
      } catch (error) {
        fail(error);
      }
      return true;
    },
    // Returns the exit status.
    finish() {
      end(Number(process.exitCode ?? 0) & 255);
      if (pending) outside.write(1, pending);
      if (lastWords) outside.write(2, lastWords);
      return status;
    },
  };
};
