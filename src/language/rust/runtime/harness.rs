// Linked with a student's function, as one library with `value.rs`, `wire.rs` and `mute.rs`. It reads the
// request, has the generated code make the call, and writes the reply. `contract/binding.rs` describes both.

use std::path::PathBuf;
use std::{env, fs, process};

/// The generated code implements this.
pub trait Call {
    fn call(request: &mut Request);
}

/// A `static` of the student's, by the number of its slot.
pub trait Global<const INDEX: usize> {
    fn set(request: &mut Request);
    fn read_back(request: &mut Request);
}

/// A parameter or a variable, and the value that it gets.
#[derive(Default)]
pub struct Slot {
    given: Value,
    /// What fills the rest of a fixed array. With `None`, the value must fill it.
    padding: Option<Value>,
    is_read_back: bool,
    /// Writes what the value has become, if it was passed by `&mut`.
    lent: Option<Box<dyn Fn(&mut Words)>>,
    after: Words,
}

#[derive(Default)]
pub struct Request {
    slots: Vec<Slot>,
    outputs: Vec<Words>,
    fields: Vec<Words>,
    reply_path: PathBuf,
}

impl Request {
    /// The slot's value, as whatever type the caller wants.
    pub fn take<T: Wire>(&mut self, index: usize) -> T {
        self.slots[index].padding = None;
        self.take_padded(index)
    }

    /// The same for a grid, which may be smaller than its array.
    pub fn take_padded<T: Wire>(&mut self, index: usize) -> T {
        let slot = &mut self.slots[index];
        match T::read(slot.given, slot) {
            Ok(value) => *value,
            Err(Failure::Mismatch) => self.reply("mismatch"),
            Err(Failure::TooSmall) => self.reply("too-small"),
        }
    }

    pub fn returned<T: Wire>(&mut self, value: &T) {
        self.outputs.push(written(value));
    }

    pub fn read_back<T: Wire>(&mut self, index: usize, value: &T) {
        self.slots[index].after = written(value);
    }

    pub fn add_field<T: Wire>(&mut self, value: &T) {
        self.fields.push(written(value));
    }

    fn reply(&self, words: &str) -> ! {
        if let Err(error) = fs::write(&self.reply_path, words) {
            fail(&format!("could not write its reply: {}", error));
        }
        process::exit(0)
    }
}

impl Slot {
    fn afterwards(&self) -> Words {
        let mut words = self.after.clone();
        match &self.lent {
            _ if !words.is_empty() => {}
            _ if !self.is_read_back => write(&(), &mut words),
            Some(write_lent) => write_lent(&mut words),
            None => write(&self.given, &mut words),
        }
        words
    }
}

pub fn run<Generated: Call>(request_file: &str, reply_file: &str) {
    call_and_reply(Generated::call, request_file, reply_file);
}

/// Not generic, so that it is not compiled again for each student.
fn call_and_reply(call: fn(&mut Request), request_file: &str, reply_file: &str) {
    let text = fs::read_to_string(request_file).unwrap_or_else(|_| fail("could not read its request"));
    let described = Value::parse(&mut text.split_whitespace()).items();
    // The function may change the working folder.
    let reply_path = env::current_dir().unwrap_or_default().join(reply_file);
    let mut request = Request { reply_path, ..Request::default() };
    for slot in described[1].items() {
        let slot = slot.items();
        let is_read_back = slot[7] == Value::Bool(true);
        request.slots.push(Slot { given: slot[4], padding: Some(slot[5]), is_read_back, ..Slot::default() });
    }

    if described[0] == Value::Bool(true) {
        call(&mut request);
    } else {
        muted(|| call(&mut request));
    }

    let mut after = Vec::new();
    for slot in &request.slots {
        after.push(slot.afterwards());
    }
    let mut reply = "returned ".to_owned();
    for list in [&request.outputs, &after, &request.fields] {
        word('l', &list.len(), &mut reply);
        reply += &list.concat();
    }
    request.reply(&reply)
}

/// A fault of the grader's, in the form that `language/crash.rs` reads.
fn fail(what: &str) -> ! {
    eprint!("\n\x1egradewright\ndriver\nthe Rust harness {}\n", what);
    process::exit(1)
}

fn written<T: Wire>(value: &T) -> Words {
    let mut words = Words::new();
    value.write(&mut words);
    words
}

/// With 0 or nothing in every part.
pub fn zero<T: Wire>() -> T {
    match read(Value::Padding, &mut Slot::default()) {
        Ok(value) => value,
        Err(_) => fail("could not make an object to call the function on"),
    }
}

pub fn by_default<T: Default>() -> T {
    T::default()
}

pub fn collected<I: Iterator>(items: I) -> Vec<I::Item> {
    items.collect()
}
