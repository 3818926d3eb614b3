//! Compiled classes: which source each came from, what it calls, and calls redirected to `Hooks.java`.

use std::ops::Range;

const HOOKS: &str = "gradewright/Hooks";
const INVOKE_VIRTUAL: u8 = 0xb6;
const INVOKE_STATIC: u8 = 0xb8;

/// Classes and packages whose effects can outlast a case, or that get round its fresh streams.
const LASTING: &[&str] = &[
    "java/io/Console",
    "java/io/FileDescriptor",
    "java/lang/ClassLoader",
    "java/lang/Module",
    "java/lang/Process",
    "java/lang/ThreadGroup",
    "java/lang/foreign/",
    "java/lang/management/",
    "java/lang/ref/",
    "java/lang/reflect/",
    "java/nio/channels/",
    "java/util/ResourceBundle",
    "java/util/ServiceLoader",
    "java/util/Timer",
    "java/util/concurrent/CompletableFuture",
    "java/util/concurrent/Executors",
    "java/util/concurrent/ForkJoin",
    "java/util/concurrent/Recursive",
    "java/util/logging/",
    "java/util/prefs/",
];

/// Methods of that kind, by the start of their names, in classes that are otherwise harmless.
const LASTING_METHODS: &[&str] = &[
    "addShutdownHook",
    "console",
    "deleteOnExit",
    "exec",
    "halt",
    "inheritedChannel",
    "intern",
    "loadLibrary",
    "lookup",
    "ofVirtual",
    "parallel",
    "publicLookup",
    "setDefaultUncaught",
    "setSecurityManager",
    "startVirtualThread",
];

const HARMLESS: &[&str] =
    &["java/io/", "java/lang/", "java/math/", "java/nio/", "java/text/", "java/time/", "java/util/"];

/// An entry of the constant pool: its tag, and where the bytes after the tag lie.
#[derive(Clone, Default)]
struct Constant {
    tag: u8,
    bytes: Range<usize>,
}

pub struct ClassFile<'a> {
    bytes: &'a [u8],
    pool: Vec<Constant>,
    pool_end: usize,
}

/// A method that a class calls.
struct MethodCall<'a> {
    owner: &'a str,
    name: &'a str,
    descriptor: &'a str,
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut class = Self { bytes, pool: vec![Constant::default()], pool_end: 10 };
        while class.pool.len() < class.number(8, 2)? {
            let (tag, start) = (*bytes.get(class.pool_end)?, class.pool_end + 1);
            let length = match tag {
                1 => 2 + class.number(start, 2)?,
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                5 | 6 => 8,
                _ => return None,
            };
            class.pool_end = start + length;
            class.pool.push(Constant { tag, bytes: start..class.pool_end });
            if length == 8 && tag != 1 {
                class.pool.push(Constant::default());
            }
        }
        (class.pool_end <= bytes.len()).then_some(class)
    }

    fn number(&self, at: usize, width: usize) -> Option<usize> {
        Some(self.bytes.get(at..at + width)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// The `place`th index held by a constant.
    fn part(&self, index: usize, place: usize) -> Option<usize> {
        self.number(self.pool.get(index)?.bytes.start + 2 * place, 2)
    }

    fn text(&self, index: usize) -> Option<&'a str> {
        let constant = self.pool.get(index).filter(|constant| constant.tag == 1)?;
        std::str::from_utf8(&self.bytes[constant.bytes.start + 2..constant.bytes.end]).ok()
    }

    /// With `/` between its packages.
    pub fn name(&self) -> Option<&'a str> {
        self.text(self.part(self.number(self.pool_end + 2, 2)?, 0)?)
    }

    /// The method or field that a constant refers to.
    fn call(&self, index: usize) -> Option<MethodCall<'a>> {
        matches!(self.pool[index].tag, 9..=11).then_some(())?;
        let (class, member) = (self.part(index, 0)?, self.part(index, 1)?);
        Some(MethodCall {
            owner: self.text(self.part(class, 0)?)?,
            name: self.text(self.part(member, 0)?)?,
            descriptor: self.text(self.part(member, 1)?)?,
        })
    }

    /// Whether a fresh class loader and fresh streams undo all that this class can do.
    pub fn can_run_warm(&self, is_own: impl Fn(&str) -> bool) -> bool {
        let starts = |text: &str, starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
        let is_harmless = |call: MethodCall| {
            let sets_default = call.name == "setDefault" && call.owner != "java/util/Locale";
            let is_library = starts(call.owner, HARMLESS) && !starts(call.owner, LASTING);
            let is_ours = call.owner.starts_with('[')
                || ["gradewright/Student", "gradewright/Probe"].contains(&call.owner);
            is_own(call.owner)
                || is_ours
                || is_library && !sets_default && !starts(call.name, LASTING_METHODS)
        };
        let names_a_device = |index| self.text(index).is_some_and(|text| starts(text, &["/dev/", "/proc/"]));
        (0..self.pool.len()).all(|index| self.call(index).is_none_or(is_harmless) && !names_a_device(index))
    }

    /// The same class, with its calls to exit and to sleep going to `Hooks`.
    pub fn hooked(&self) -> Option<Vec<u8>> {
        let mut bytes = self.bytes.to_vec();
        let mut added = Added { bytes: Vec::new(), count: u16::try_from(self.pool.len()).ok()? };
        let name = added.text(HOOKS)?;
        let hooks = added.constant(7, &name)?;
        let mut made_static = Vec::new();
        for (index, call) in (0..self.pool.len()).filter_map(|index| Some((index, self.call(index)?))) {
            let has_receiver = match (call.owner, call.name) {
                ("java/lang/System", "exit") | ("java/lang/Thread", "sleep") => false,
                ("java/lang/Runtime", "exit") | ("java/util/concurrent/TimeUnit", "sleep") => true,
                _ => continue,
            };
            let at = self.pool[index].bytes.start;
            bytes[at..at + 2].copy_from_slice(&hooks);
            if has_receiver {
                let name = added.text(call.name)?;
                let descriptor = added.text(&format!("(L{};{}", call.owner, &call.descriptor[1..]))?;
                bytes[at + 2..at + 4].copy_from_slice(&added.constant(12, &[name, descriptor].concat())?);
                made_static.push(index);
            }
        }
        if !made_static.is_empty() {
            self.make_static(&made_static, &mut bytes)?;
        }
        bytes[8..10].copy_from_slice(&added.count.to_be_bytes());
        bytes.splice(self.pool_end..self.pool_end, added.bytes);
        Some(bytes)
    }

    fn make_static(&self, methods: &[usize], bytes: &mut [u8]) -> Option<()> {
        for handle in self.pool.iter().filter(|constant| constant.tag == 15) {
            if methods.contains(&self.number(handle.bytes.start + 1, 2)?) {
                bytes[handle.bytes.start] = 6;
            }
        }
        for (_, attribute) in self.attributes()?.into_iter().filter(|(name, _)| *name == "Code") {
            let start = attribute + 8;
            let (mut at, end) = (start, start + self.number(attribute + 4, 4)?);
            while at < end {
                if self.bytes.get(at) == Some(&INVOKE_VIRTUAL) && methods.contains(&self.number(at + 1, 2)?) {
                    bytes[at] = INVOKE_STATIC;
                }
                at = self.next_instruction(start, at)?;
            }
        }
        Some(())
    }

    fn next_instruction(&self, start: usize, at: usize) -> Option<usize> {
        let aligned = start + (at - start + 4) / 4 * 4;
        let signed = |at| self.number(at, 4).map(|number| i64::from(number as u32 as i32));
        Some(match self.bytes.get(at)? {
            0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => at + 2,
            0x11 | 0x13 | 0x14 | 0x84 | 0x99..=0xa8 | 0xb2..=0xb8 | 0xbb | 0xbd => at + 3,
            0xc0 | 0xc1 | 0xc6 | 0xc7 => at + 3,
            0xc5 => at + 4,
            0xb9 | 0xba | 0xc8 | 0xc9 => at + 5,
            0xc4 if self.bytes.get(at + 1) == Some(&0x84) => at + 6,
            0xc4 => at + 4,
            0xaa => aligned + 16 + 4 * usize::try_from(signed(aligned + 8)? - signed(aligned + 4)?).ok()?,
            0xab => aligned + 8 + 8 * self.number(aligned + 4, 4)?,
            _ => at + 1,
        })
    }

    /// The name and the place of every attribute of the fields, the methods and the class.
    fn attributes(&self) -> Option<Vec<(&'a str, usize)>> {
        let mut found = Vec::new();
        let mut list = |mut at: usize| {
            let count = self.number(at, 2)?;
            at += 2;
            for _ in 0..count {
                found.push((self.text(self.number(at, 2)?)?, at + 6));
                at += 6 + self.number(at + 2, 4)?;
            }
            Some(at)
        };
        let mut at = self.pool_end + 8 + 2 * self.number(self.pool_end + 6, 2)?;
        for _fields_then_methods in 0..2 {
            let members = self.number(at, 2)?;
            at = (0..members).try_fold(at + 2, |at, _| list(at + 6))?;
        }
        list(at)?;
        Some(found)
    }

    /// The bare name of the file that it was compiled from.
    pub fn source_file(&self) -> Option<&'a str> {
        let (_, at) = self.attributes()?.into_iter().rfind(|(name, _)| *name == "SourceFile")?;
        self.text(self.number(at, 2)?)
    }
}

/// Constants for the end of the pool.
struct Added {
    bytes: Vec<u8>,
    count: u16,
}

impl Added {
    fn constant(&mut self, tag: u8, bytes: &[u8]) -> Option<[u8; 2]> {
        let index = self.count;
        self.count = index.checked_add(1)?;
        self.bytes.push(tag);
        self.bytes.extend(bytes);
        Some(index.to_be_bytes())
    }

    fn text(&mut self, text: &str) -> Option<[u8; 2]> {
        self.constant(1, &[&u16::try_from(text.len()).ok()?.to_be_bytes(), text.as_bytes()].concat())
    }
}
