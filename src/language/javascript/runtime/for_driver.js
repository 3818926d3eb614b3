// Runs an exercise's own driver, with the student's function, `student`, `accepts` and `Complaint`.
'use strict';

const { findFunction, guessObject, lookUpAnywhere } = require('./student.js');

// Shown to the student as it is, with no error's name before it.
class Complaint extends Error {
  name = 'Complaint';
}

exports.run = (job, host, newLoader) => {
  const diverted = (sink, work) => {
    host.divert(sink);
    try {
      return work();
    } finally {
      host.divert(null);
    }
  };
  const mute = (work) => diverted(() => {}, work);
  const functionFrom = (load, values) => {
    const found = findFunction(job, load(job.main), (Class) => guessObject(Class, values));
    if (!found) throw new Complaint(`${job.function} is never defined where other code can call it`);
    return found.call;
  };

  const load = newLoader();
  let loaded;
  const call = (...values) => {
    loaded = loaded || mute(() => functionFrom(load, values));
    return job.functionPrints ? loaded(...values) : mute(() => loaded(...values));
  };
  // Whether the function takes arguments of these types, by a trial that leaves no trace. Sums of letters
  // throw nothing here: they show in the output.
  const accepts = (...values) => {
    let printed = '';
    try {
      const trial = mute(() => functionFrom(newLoader(), values));
      if (trial[Symbol.toStringTag] === 'AsyncFunction' || job.isAsync) return true;
      diverted((text) => (printed += text), () => trial(...values));
    } catch (error) {
      return error instanceof RangeError;
    }
    return !/NaN|undefined/.test(printed);
  };
  // `student.Maze` is what the student's code or the course's calls `Maze`.
  const find = (_, name) => {
    mute(() => load(job.main));
    const found = lookUpAnywhere(load, name);
    if (found === undefined) throw new Complaint(`${String(name)} is never defined`);
    return found;
  };

  try {
    load(job.driver, new Proxy({}, { get: find }), accepts, Complaint, call);
  } catch (error) {
    const places = String(Object(error).stack).split('\n').filter((line) => /^ +at /.test(line));
    const isBeforeStudent = load.modules.size === 1 && !(error instanceof Complaint);
    const isMisspelt = error instanceof ReferenceError && String(places[0]).includes(job.driver);
    if (typeof error !== 'object' || !(isBeforeStudent || isMisspelt)) throw error;
    throw host.graderFault(`the exercise's JavaScript driver failed: ${error}`);
  }
};
