//! Reads the events that probes write among a program's own output.
//!
//! An event starts with the byte 1E and ends with 1D, and 1F parts its fields. With brackets and commas in
//! their place, `count(1)` calling `count(0)`, which prints, is:
//!
//! ```text
//! [>1,0,1][>2,0,0]done[<2,0][<1,1]
//! ```
//!
//! | Event | Meaning |
//! |---|---|
//! | `>CALL,SITE,ARGUMENT...` | A call starts. Calls are numbered from 1, and a site is a function. |
//! | `<CALL` or `<CALL,VALUE` | It returns. |
//! | `.CALL` | It is over, by an exception if it has not returned. |
//! | `!` | The program was stopped, since it had made as many calls as were asked for. |
//!
//! A value is its own text, or `#N` for a list or text of length N, or `?`.

use std::collections::HashMap;

use crate::model::TracedCall;

const START: u8 = 0x1e;
const END: u8 = 0x1d;
const BETWEEN: char = '\x1f';
/// A value with more characters is known only by its length.
const LONGEST_VALUE: usize = 24;

/// A function that has a probe.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Site {
    pub name: String,
    pub file: String,
    /// Its first and its last.
    pub lines: [usize; 2],
    pub parameters: Vec<String>,
    pub body: Body,
}

/// What the code of a function shows that one call of it can do.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Body {
    /// It has no loop, and names no other function of the student's, so one call of it does little.
    pub is_simple: bool,
    /// It names nothing but itself and its parameters, and assigns nothing.
    pub is_closed: bool,
    /// It is simple, calls only itself, and touches no text or list.
    pub is_arithmetic: bool,
    /// It is simple, and has no means to work out what it prints.
    pub only_prints: bool,
    /// It uses some name twice after it calls itself, as it must to join two copies of what that call made.
    pub builds_on_call: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    Text(String),
    /// A list or a text of this length.
    Large(usize),
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Call {
    pub site: usize,
    pub caller: Option<usize>,
    /// The nearest call of the same function that is waiting for this one.
    pub outer: Option<usize>,
    pub depth: usize,
    pub arguments: Vec<Shown>,
    pub has_returned: bool,
    pub value: Option<Shown>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Call(usize),
    Return(usize),
    /// All or part of one line of the output, which counts from 1.
    Print {
        call: Option<usize>,
        text: String,
        line: usize,
    },
}

#[derive(Debug, Clone, Default)]
pub struct CallTree {
    pub sites: Vec<Site>,
    /// In the order in which they start.
    pub calls: Vec<Call>,
    pub events: Vec<Event>,
    /// The calls that were still waiting at the end, outermost first.
    pub stack: Vec<usize>,
    /// What the program itself printed.
    pub output: Vec<u8>,
    /// The program was stopped before its end.
    pub is_cut: bool,
}

impl Shown {
    fn parse(text: &str) -> Self {
        if let Some(length) = text.strip_prefix('#').and_then(|digits| digits.parse().ok()) {
            return Self::Large(length);
        }
        let unquoted = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
        match unquoted.filter(|inner| !inner.is_empty()).unwrap_or(text) {
            "?" => Self::Unknown,
            "" => Self::Text("\"\"".to_owned()),
            text if text.chars().count() > LONGEST_VALUE => Self::Large(text.chars().count()),
            text => Self::Text(text.to_owned()),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<i64> {
        self.text()?.parse::<i32>().ok().map(i64::from)
    }

    /// How many items a list has, or how long a large text is.
    pub fn length(&self) -> Option<usize> {
        if let Self::Large(length) = self {
            return Some(*length);
        }
        let items = self.text()?.strip_prefix('[')?.strip_suffix(']')?;
        Some(items.split_terminator(',').count())
    }

    /// The length of a large value, and 0 for any other.
    pub fn bulk(&self) -> usize {
        if let Self::Large(length) = self { *length } else { 0 }
    }
}

impl Call {
    pub fn number(&self, parameter: usize) -> Option<i64> {
        self.arguments.get(parameter)?.number()
    }
}

impl CallTree {
    /// Any bytes will do, since a student's program may print what looks like an event.
    pub fn read(stdout: &[u8], sites: &[Site], most_calls: usize) -> Self {
        let tree = Self { sites: sites.to_vec(), ..Self::default() };
        let mut reader = Reader { tree, numbered: HashMap::new(), line: 1 };
        for (index, piece) in stdout.split(|&byte| byte == START).enumerate() {
            let end = piece.iter().position(|&byte| byte == END).filter(|_| index > 0);
            if let Some(end) = end {
                reader.event(&String::from_utf8_lossy(&piece[..end]));
            }
            reader.tree.is_cut |= reader.tree.calls.len() > most_calls;
            if reader.tree.is_cut {
                break;
            }
            reader.print(end.map_or(piece, |end| &piece[end + 1..]));
        }
        reader.tree
    }

    pub fn site_of(&self, call: usize) -> &Site {
        &self.sites[self.calls[call].site]
    }

    /// A call in words. A value that cannot be shown goes by the name of its parameter.
    pub fn traced(&self, index: usize) -> TracedCall {
        let (call, site) = (&self.calls[index], self.site_of(index));
        let argument = |(place, name): (usize, &String)| {
            call.arguments.get(place).and_then(Shown::text).unwrap_or(name).to_owned()
        };
        TracedCall {
            depth: call.depth,
            function: site.name.clone(),
            arguments: site.parameters.iter().enumerate().map(argument).collect(),
            returned: call.value.as_ref().map(|value| value.text().unwrap_or("…").to_owned()),
        }
    }

    /// Whether this function was on the stack twice.
    pub fn nests_at(&self, site: usize) -> bool {
        self.calls.iter().any(|call| call.site == site && call.outer.is_some())
    }
}

struct Reader {
    tree: CallTree,
    /// The index of each call, by the number that the program gave it.
    numbered: HashMap<usize, usize>,
    line: usize,
}

impl Reader {
    fn event(&mut self, text: &str) -> Option<()> {
        let (kind, rest) = text.split_at_checked(1)?;
        self.tree.is_cut |= kind == "!";
        let mut fields = rest.split(BETWEEN);
        let number: usize = fields.next()?.parse().ok()?;
        let tree = &mut self.tree;
        if kind == ">" {
            let site = fields.next()?.parse().ok().filter(|&site| site < tree.sites.len())?;
            let index = tree.calls.len();
            tree.calls.push(Call {
                site,
                caller: tree.stack.last().copied(),
                outer: tree.stack.iter().rev().copied().find(|&call| tree.calls[call].site == site),
                depth: tree.stack.len(),
                arguments: fields.map(Shown::parse).collect(),
                has_returned: false,
                value: None,
            });
            tree.stack.push(index);
            tree.events.push(Event::Call(index));
            self.numbered.insert(number, index);
            return Some(());
        }
        // Those above it were ended by an exception, or are generators that nobody finished.
        let index = *self.numbered.get(&number)?;
        let place = tree.stack.iter().rposition(|&call| call == index)?;
        tree.stack.truncate(place);
        if kind == "<" {
            (tree.calls[index].has_returned, tree.calls[index].value) =
                (true, fields.next().map(Shown::parse));
            tree.events.push(Event::Return(index));
        }
        Some(())
    }

    fn print(&mut self, bytes: &[u8]) {
        self.tree.output.extend_from_slice(bytes);
        for part in String::from_utf8_lossy(bytes).split_inclusive('\n') {
            if !part.trim().is_empty() {
                let (call, text) = (self.tree.stack.last().copied(), part.trim_end().to_owned());
                self.tree.events.push(Event::Print { call, text, line: self.line });
            }
            self.line += usize::from(part.ends_with('\n'));
        }
    }
}
