// Compiled with a student's function, not with the grader: turns what the exercise's driver passes into what
// the function takes.

use std::io::{self, Read};
use std::process;

/// Something with a name and a number, such as a peg.
#[derive(Clone, Copy)]
pub struct Label(pub &'static str, pub u8);

pub enum Value {
    Number(i128),
    /// A number or a letter, as its reader likes.
    Byte(u8),
    Real(f64),
    Letter(char),
    Label(Label),
    List(Vec<Value>),
}

pub trait Give {
    fn give(&self) -> Value;
}

pub trait Take: Sized {
    fn take(value: Value) -> Option<Self>;
}

pub fn convert<To: Take>(from: &dyn Give) -> To {
    To::take(from.give()).unwrap_or_else(|| {
        eprint!("\n\x1egradewright\nmisshapen\n\n");
        process::exit(1)
    })
}

macro_rules! give {
    ($($kind:ty => $it:ident $value:expr;)*) => {$(
        impl Give for $kind {
            fn give(&self) -> Value {
                let $it = self;
                $value
            }
        }
    )*};
}

macro_rules! take {
    ($($kind:ty { $($pattern:pat => $value:expr,)* })*) => {$(
        impl Take for $kind {
            fn take(value: Value) -> Option<Self> {
                match value {
                    $($pattern => Some($value),)*
                    _ => None,
                }
            }
        }
    )*};
}

macro_rules! whole_numbers {
    ($($kind:ty)*) => {$(
        give! { $kind => it Value::Number(*it as i128); }
        take! {
            $kind {
                Value::Number(number) => number as $kind,
                Value::Byte(number) => number as $kind,
                Value::Label(label) => label.1 as $kind,
            }
        }
    )*};
}

whole_numbers!(i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize);

give! {
    u8 => it Value::Byte(*it);
    bool => it Value::Number(*it as i128);
    f64 => it Value::Real(*it);
    char => it Value::Letter(*it);
    Label => it Value::Label(*it);
    String => it Value::List(it.chars().map(Value::Letter).collect());
    &'static str => it it.to_string().give();
}

take! {
    u8 {
        Value::Number(number) => number as u8,
        Value::Byte(byte) => byte,
        Value::Letter(letter) => letter as u8,
        Value::Label(label) => label.1,
    }
    bool {
        Value::Number(number) => number != 0,
        Value::Byte(number) => number != 0,
    }
    f64 {
        Value::Real(number) => number,
        Value::Number(number) => number as f64,
    }
    char {
        Value::Letter(letter) => letter,
        Value::Byte(byte) => byte as char,
        Value::Label(Label(name, number)) => name.parse().unwrap_or((b'A' + number - 1) as char),
    }
    String {
        Value::Label(label) => label.0.to_string(),
        list => Vec::<char>::take(list)?.into_iter().collect(),
    }
}

impl<T: Give> Give for &mut T {
    fn give(&self) -> Value {
        (**self).give()
    }
}

impl<T: Give> Give for Vec<T> {
    fn give(&self) -> Value {
        Value::List(self.iter().map(T::give).collect())
    }
}

impl<T: Give, const N: usize> Give for [T; N] {
    fn give(&self) -> Value {
        Value::List(self.iter().map(T::give).collect())
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(value: Value) -> Option<Self> {
        let mut list = Vec::new();
        match value {
            Value::List(items) => {
                for item in items {
                    list.push(T::take(item)?);
                }
                Some(list)
            }
            _ => None,
        }
    }
}

impl<T: Take, const N: usize> Take for [T; N] {
    fn take(value: Value) -> Option<Self> {
        use std::convert::TryInto;
        Vec::take(value)?.try_into().ok()
    }
}

/// All of standard input.
pub fn read_input() -> String {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    text
}
