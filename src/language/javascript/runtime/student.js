// Finds things in the student's loaded code, for the harness and for a driver.
'use strict';

// What a name means at the top of a module, if anything.
exports.lookUp = (module, name) => {
  try {
    return module.lookUp(name);
  } catch {
    return undefined;
  }
};

// The same in the first of the loaded modules that has it. The main one comes first.
exports.lookUpAnywhere = (load, name) =>
  [...load.modules.values()].map((module) => exports.lookUp(module, name)).find((it) => it !== undefined);

// The required function and the object to call it on, or null. `construct` makes an object of a class.
exports.findFunction = (job, module, construct) => {
  const name = job.function;
  const owners = [
    job.owner && exports.lookUp(module, job.owner),
    { [name]: exports.lookUp(module, name) },
    module.exports,
    Object(module.exports).default,
  ];
  for (let owner of owners.filter(Boolean)) {
    if (typeof Object(owner.prototype)[name] === 'function') owner = construct(owner);
    // A field such as `solve = () => ...` exists only once there is an object.
    else if (owner === owners[0] && job.isMethod && owner.prototype && !owner[name]) owner = construct(owner);
    if (typeof owner[name] === 'function') return { call: owner[name].bind(owner), receiver: owner };
    if (typeof owner === 'function' && owner.name === name) return { call: owner, receiver: owner };
  }
  return null;
};

// An object to call a method on, where nothing says how to make one.
exports.guessObject = (Class, values) => (Class.length ? new Class(values[0]) : new Class());
