// Part of the harness: reads and writes each of the standard library's types.
// The grader has already put every value into the form that its type takes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::convert::TryFrom;

/// In a box, so that it may be a slice, and so that a large array is not copied over the stack.
pub type Made<T> = Result<Box<T>, Failure>;

pub trait Wire: 'static {
    const IS_UNIT: bool = false;
    fn read(value: Value, slot: &mut Slot) -> Made<Self>;
    fn write(&self, words: &mut Words);
}

pub fn read<T: Wire>(value: Value, slot: &mut Slot) -> Result<T, Failure> {
    Ok(*T::read(value, slot)?)
}

pub fn write<T: Wire>(value: &T, words: &mut Words) {
    value.write(words);
}

pub fn made<T>(value: T) -> Made<T> {
    Ok(Box::new(value))
}

/// `tries` each read one variant of a type.
pub fn first_that_fits<T>(
    tries: &[fn(Value, &mut Slot) -> Made<T>],
    value: Value,
    slot: &mut Slot,
) -> Made<T> {
    for attempt in tries {
        match attempt(value, slot) {
            Err(Failure::Mismatch) => {}
            result => return result,
        }
    }
    Err(Failure::Mismatch)
}

/// Succeeds if the value stands for the enum's constant at this place.
pub fn expect_place(place: usize, value: Value, slot: &mut Slot) -> Result<(), Failure> {
    if read::<usize>(value, slot)? == place { Ok(()) } else { Err(Failure::Mismatch) }
}

/// A single value, with the slot's padding or else `zero` for what lies beyond the case.
fn scalar(value: Value, slot: &Slot, zero: Value) -> Value {
    match (value, slot.padding) {
        (Value::Padding, None | Some(Value::Nothing)) => zero,
        (Value::Padding, Some(padding)) => padding,
        _ => value,
    }
}

/// Each type's zero, what it makes of each value that it takes, and the value that it is written as.
macro_rules! scalars {
    ($($kind:ty, $zero:expr, { $($pattern:pat => $made:expr,)* } $it:ident => $written:expr;)*) => {$(
        impl Wire for $kind {
            fn read(value: Value, slot: &mut Slot) -> Made<Self> {
                let fitting: Option<Self> = match scalar(value, slot, $zero) {
                    $($pattern => $made,)*
                    _ => None,
                };
                fitting.map_or(Err(Failure::Mismatch), made)
            }

            fn write(&self, words: &mut Words) {
                let $it = *self;
                $written.write_any(words);
            }
        }
    )*};
}

macro_rules! whole_numbers {
    ($($kind:ty)*) => {$(
        scalars! {
            $kind, Value::Int(0),
            { Value::Int(it) => Self::try_from(it).ok(), }
            it => Value::Int(it as i128);
        }
    )*};
}

whole_numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

scalars! {
    u128, Value::Int(0), {
        Value::Int(number) => Self::try_from(number).ok(),
        Value::Huge(digits) => digits.parse().ok(),
    } it => Value::Huge(leaked(it.to_string()));
    f64, Value::Real(0.0), {
        Value::Real(number) => Some(number),
        Value::Int(number) => Some(number as f64),
    } it => Value::Real(it);
    // By way of its digits, so that 0.1 stays 0.1.
    f32, Value::Real(0.0), {
        Value::Real(number) => Some(number as f32),
        Value::Int(number) => Some(number as f32),
    } it => Value::Real(it.to_string().parse().unwrap_or(0.0));
    bool, Value::Bool(false), { Value::Bool(truth) => Some(truth), } it => Value::Bool(it);
    char, Value::Int(0), {
        Value::Int(code) => char::from_u32(code as u32),
    } it => Value::Int(it as i128);
}

impl Wire for Value {
    fn read(value: Value, slot: &mut Slot) -> Made<Self> {
        made(scalar(value, slot, Value::Int(0)))
    }

    fn write(&self, words: &mut Words) {
        self.write_any(words);
    }
}

impl Wire for () {
    const IS_UNIT: bool = true;

    fn read(value: Value, _: &mut Slot) -> Made<Self> {
        if matches!(value, Value::Nothing | Value::Padding) { made(()) } else { Err(Failure::Mismatch) }
    }

    fn write(&self, words: &mut Words) {
        Value::Nothing.write(words);
    }
}

impl Wire for str {
    fn read(value: Value, slot: &mut Slot) -> Made<Self> {
        match scalar(value, slot, Value::Text("")) {
            Value::Text(text) => Ok(text.into()),
            _ => Err(Failure::Mismatch),
        }
    }

    fn write(&self, words: &mut Words) {
        hex_word('t', self, words);
    }
}

/// Types that hold another: how to make one from its box, and how to look inside.
macro_rules! holders {
    ($([$($generics:tt)*] $kind:ty, $inner:ty, $it:ident => $made:expr;)*) => {$(
        impl<$($generics)*> Wire for $kind {
            fn read(value: Value, slot: &mut Slot) -> Made<Self> {
                let $it = <$inner as Wire>::read(value, slot)?;
                made($made)
            }

            fn write(&self, words: &mut Words) {
                <$inner as Wire>::write(self, words);
            }
        }
    )*};
}

holders! {
    [] String, str, it => it.into_string();
    [] Cow<'static, str>, str, it => Cow::Owned(it.into_string());
    [T: Wire] Vec<T>, [T], it => it.into_vec();
    [T: Wire + ?Sized] Box<T>, T, it => it;
    [T: Wire + ?Sized] &'static T, T, it => &*Box::leak(it);
}

impl<T: Wire + ?Sized> Wire for &'static mut T {
    fn read(value: Value, slot: &mut Slot) -> Made<Self> {
        let pointer = Box::into_raw(T::read(value, slot)?);
        if value == slot.given {
            // SAFETY: it is never freed, and this runs only after the function has returned.
            slot.lent = Some(Box::new(move |words| unsafe { (*pointer).write(words) }));
        }
        // SAFETY: until then, this is the only reference to it.
        made(unsafe { &mut *pointer })
    }

    fn write(&self, words: &mut Words) {
        T::write(self, words);
    }
}

fn read_items<T: Wire>(value: Value, slot: &mut Slot) -> Result<Vec<T>, Failure> {
    let mut items = Vec::new();
    for item in value.list()? {
        items.push(read(*item, slot)?);
    }
    Ok(items)
}

/// Each type, the letter that starts it, and how to make one from a `Vec`.
macro_rules! lists {
    ($([$($bounds:tt)*] $kind:ty, $letter:expr, $it:ident => $made:expr;)*) => {$(
        impl<T: Wire $($bounds)*> Wire for $kind {
            fn read(value: Value, slot: &mut Slot) -> Made<Self> {
                let $it: Vec<T> = read_items(value, slot)?;
                Ok($made)
            }

            fn write(&self, words: &mut Words) {
                word($letter, &self.len(), words);
                for item in self {
                    item.write(words);
                }
            }
        }
    )*};
}

lists! {
    [] [T], 'l', it => it.into_boxed_slice();
    [] VecDeque<T>, 'l', it => Box::new(it.into());
    [] LinkedList<T>, 'l', it => Box::new(it.into_iter().collect());
    [+ Hash + Eq] HashSet<T>, 's', it => Box::new(it.into_iter().collect());
    [+ Ord] BTreeSet<T>, 's', it => Box::new(it.into_iter().collect());
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn read(value: Value, slot: &mut Slot) -> Made<Self> {
        let mut items: Vec<T> = read_items(value, slot)?;
        let is_padded = slot.padding.is_some() || value == Value::Padding;
        while is_padded && items.len() < N {
            items.push(read(Value::Padding, slot)?);
        }
        let failure = if is_padded { Failure::TooSmall } else { Failure::Mismatch };
        Box::<[T; N]>::try_from(items.into_boxed_slice()).or(Err(failure))
    }

    fn write(&self, words: &mut Words) {
        self[..].write(words);
    }
}

macro_rules! maps {
    ($($kind:ident [$($bounds:tt)*])*) => {$(
        impl<K: Wire $($bounds)*, V: Wire> Wire for $kind<K, V> {
            fn read(value: Value, slot: &mut Slot) -> Made<Self> {
                let entries = match value {
                    Value::Map(entries) => entries,
                    Value::Padding => &[],
                    _ => return Err(Failure::Mismatch),
                };
                let mut map = Self::new();
                for entry in entries.chunks(2) {
                    map.insert(read(entry[0], slot)?, read(entry[1], slot)?);
                }
                made(map)
            }

            fn write(&self, words: &mut Words) {
                word('m', &self.len(), words);
                for (key, value) in self {
                    key.write(words);
                    value.write(words);
                }
            }
        }
    )*};
}

maps!(HashMap [+ Hash + Eq] BTreeMap [+ Ord]);

macro_rules! tuples {
    ($($count:literal: $($kind:ident $place:tt)*;)*) => {$(
        impl<$($kind: Wire),*> Wire for ($($kind,)*) {
            fn read(value: Value, slot: &mut Slot) -> Made<Self> {
                made(($(read(value.part($place, $count)?, slot)?,)*))
            }

            fn write(&self, words: &mut Words) {
                word('l', &$count, words);
                $(self.$place.write(words);)*
            }
        }
    )*};
}

tuples!(2: A 0 B 1; 3: A 0 B 1 C 2; 4: A 0 B 1 C 2 D 3; 5: A 0 B 1 C 2 D 3 E 4;);

/// `Some(())` and `Ok(())` must differ from nothing.
fn write_success<T: Wire>(value: &T, words: &mut Words) {
    if T::IS_UNIT { true.write(words) } else { value.write(words) }
}

impl<T: Wire> Wire for Option<T> {
    fn read(value: Value, slot: &mut Slot) -> Made<Self> {
        made(if read::<()>(value, slot).is_ok() { None } else { Some(read(value, slot)?) })
    }

    fn write(&self, words: &mut Words) {
        match self {
            Some(value) => write_success(value, words),
            None => Value::Nothing.write(words),
        }
    }
}

impl<T: Wire, E: 'static> Wire for Result<T, E> {
    fn read(value: Value, slot: &mut Slot) -> Made<Self> {
        made(Ok(read(value, slot)?))
    }

    fn write(&self, words: &mut Words) {
        match self {
            Ok(value) => write_success(value, words),
            Err(_) => Value::Other("Err").write(words),
        }
    }
}
