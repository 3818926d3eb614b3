// Values as the words that `contract/wire.rs` describes: `[1, 'hi']` is `l2 i1 t6869`.
'use strict';

const DEEPEST = 300;
// Thrown at a value that holds itself.
const ENDLESS = Symbol('endless');

// A server's context has no Buffer.
const fromHex = (hex) => decodeURIComponent(hex.replace(/../g, '%$&'));
const toHex = (text) =>
  encodeURIComponent(text.replace(/\p{Surrogate}/gu, '?')).replace(/%(..)|./g, (letter, escaped) =>
    escaped ? escaped.toLowerCase() : letter.charCodeAt(0).toString(16));

exports.read = (text) => {
  const words = text.split(' ');
  let place = 0;
  const next = () => {
    const word = words[place++];
    const rest = word.slice(1);
    const many = (readOne) => Array.from({ length: Number(rest) }, readOne);
    switch (word[0]) {
      case 'n':
        return null;
      case 'b':
        return rest === '1';
      case 'i':
        return Number.isSafeInteger(Number(rest)) ? Number(rest) : BigInt(rest);
      case 'r':
        return Number(rest.replace('inf', 'Infinity'));
      case 't':
        return fromHex(rest);
      case 's':
        return new Set(many(next));
      case 'm': {
        const entries = many(() => [next(), next()]);
        const isRecord = entries.every(([key]) => typeof key === 'string');
        return isRecord ? Object.fromEntries(entries) : new Map(entries);
      }
      default:
        return many(next);
    }
  };
  return next();
};

const tagOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

exports.isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

// The value's own word, and the values that follow it.
function takeApart(value) {
  if (value === null || value === undefined) return ['n', []];
  if (typeof value === 'boolean') return [`b${Number(value)}`, []];
  if (typeof value === 'bigint' || Number.isInteger(value)) return [`i${BigInt(value)}`, []];
  if (typeof value === 'number') return [`r${value}`, []];
  if (typeof value === 'string') return [`t${toHex(value)}`, []];
  if (value instanceof Set) return [`s${value.size}`, [...value]];
  if (exports.isList(value) || (value[Symbol.iterator] && typeof value.next === 'function')) {
    const items = Array.from(value);
    return [`l${items.length}`, items];
  }
  if (!(value instanceof Map) && tagOf(value) !== 'Object') return [`o${toHex(tagOf(value))}`, []];
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return [`m${entries.length}`, entries.flat()];
}

// The words of a list of values. One that has no end is only the name of its type.
exports.writeList = (values) => {
  const words = [`l${values.length}`];
  const writeWhole = (value, around, isInObject) => {
    if (around.includes(value) || around.length > DEEPEST) throw ENDLESS;
    const [word, parts] = takeApart(value);
    words.push(word);
    if (parts.length === 0) return;
    const inside = [...around, value];
    // A cell that knows its neighbours still has a row and a column.
    const isOutermostObject = !isInObject && word.startsWith('m');
    for (const part of parts) {
      if (isOutermostObject) write(part, inside, true);
      else writeWhole(part, inside, isInObject);
    }
  };
  const write = (value, around, isInObject) => {
    const start = words.length;
    try {
      writeWhole(value, around, isInObject);
    } catch (error) {
      if (error !== ENDLESS) throw error;
      words.length = start;
      words.push(`o${toHex(tagOf(value))}`);
    }
  };
  values.forEach((value) => write(value, [], false));
  return words.join(' ');
};
