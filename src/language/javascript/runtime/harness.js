// Makes the one call that the request asks for, and writes the reply. `contract/binding.rs` describes both.
// `state.rs` has made the student's code ask `module.state(name)` wherever it would set a demo's value.
'use strict';

const { findFunction, guessObject, lookUp, lookUpAnywhere } = require('./student.js');
const wire = require('./wire.js');

function readSlots(request) {
  const slots = [];
  for (const [target, name, owner, , value, , sameAs, isReadBack] of wire.read(request)[1]) {
    slots.push({ target, name, owner, isReadBack, value: sameAs === null ? value : slots[sameAs].value });
  }
  return slots;
}

// Gives a list, a map or an object the contents of another of its kind.
function refill(holder, given) {
  if (Array.isArray(holder)) {
    holder.splice(0, holder.length, ...given);
  } else if (holder instanceof Map) {
    holder.clear();
    given.forEach((item, key) => holder.set(key, item));
  } else {
    Object.keys(holder).forEach((key) => delete holder[key]);
    Object.assign(holder, given);
  }
}

// The getter and setter of each `#private` field of an object or a class, by its name without the `#`.
function privateFields(holder) {
  const Class = typeof holder === 'function' ? holder : holder.constructor;
  return Object(Class).__privateFields ? Class.__privateFields(holder) : {};
}

function field(holder, name) {
  const open = { get: () => holder[name], set: (value) => Reflect.set(holder, name, value) };
  const bare = name.replace('#', '');
  return Object.keys(privateFields(holder)).includes(bare) ? privateFields(holder)[bare] : open;
}

function listFields(object) {
  const hidden = Object.values(privateFields(object)).map((one) => one.get());
  return [...Object.values(object), ...hidden].filter(wire.isList);
}

async function awaited(result) {
  if (!Object(result)[Symbol.asyncIterator]) return result;
  const items = [];
  for await (const item of result) items.push(item);
  return items;
}

exports.run = (job, host, newLoader) => {
  let request, keepsPrints, slots;
  try {
    request = host.readRequest();
    [[keepsPrints], slots] = [wire.read(request), readSlots(request)];
  } catch (error) {
    throw host.graderFault(`the JavaScript harness could not read its request: ${String(error)}`);
  }
  const valuesOf = (target) => slots.filter((slot) => slot.target === target).map((slot) => slot.value);
  const isState = (slot) => slot.target === 'global' || slot.target === 'field';
  // A slot's value, still the same object, without whatever a demo has done to it.
  const restored = (slot) => {
    const given = readSlots(request)[slots.indexOf(slot)].value;
    if (wire.writeList([given]) !== wire.writeList([slot.value])) refill(slot.value, given);
    return slot.value;
  };

  host.divert(() => {});
  const isGlobal = (slot) => slot.target === 'global' && !slot.owner;
  const globals = slots.filter(isGlobal);
  const state = (name) => restored(slots.find((slot) => isState(slot) && slot.name === name));
  const load = newLoader(state);
  // Where a module declares the name, its own variable hides this one.
  const setGlobals = () => globals.forEach((slot) => Reflect.set(globalThis, slot.name, restored(slot)));
  setGlobals();
  const main = load(job.main);
  setGlobals();

  const variable = (slot, receiver) => {
    if (isGlobal(slot)) return { get: () => lookUp(main, slot.name) };
    const holder = slot.target === 'field' ? receiver : lookUpAnywhere(load, slot.owner);
    return holder && field(holder, slot.name);
  };
  const setAll = (target, receiver) =>
    slots.filter((slot) => slot.target === target && !isGlobal(slot)).every((slot) => {
      const found = variable(slot, receiver);
      if (found) found.set(restored(slot));
      return found;
    });
  const given = valuesOf('constructor');
  const construct = (Class) =>
    given.length ? new Class(...given) : guessObject(Class, valuesOf('parameter'));
  const found = setAll('global') && findFunction(job, main, construct);
  if (!found) return host.writeReply('mismatch');
  // The grid of `const game = { grid: [], solve() {} }` has no declaration, and so was taken for a global.
  const own = job.owner ? Object.keys(found.receiver) : [];
  for (const slot of globals.filter((slot) => own.includes(slot.name))) slot.target = 'field';
  if (!setAll('field', found.receiver)) return host.writeReply('mismatch');

  const reply = (result) => {
    // A generator runs only as its items are written.
    const outputs = wire.writeList([result]);
    const now = (slot) => (isState(slot) ? variable(slot, found.receiver).get() : slot.value);
    const after = wire.writeList(slots.map((slot) => (slot.isReadBack ? now(slot) : null)));
    const fields = wire.writeList(given.length ? listFields(found.receiver) : []);
    host.writeReply(`returned ${outputs} ${after} ${fields}`);
    // Timers that are still to fire matter only for what they print.
    if (!keepsPrints) process.exit(0);
  };
  if (keepsPrints) host.divert(null);
  awaited(found.call(...valuesOf('parameter'))).then(reply).catch(host.crash);
};
