//! What a command prints, kept within bounds.

/// How much is kept of each end of standard error.
const END_BYTES: usize = 128 << 10;
/// Debugging prints cost no mark, so standard error may be at least this long.
const MIN_STDERR_LIMIT: u64 = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

#[derive(Default)]
pub struct Capture {
    limit: u64,
    stdout: Vec<u8>,
    stdout_total: u64,
    stderr: Vec<u8>,
    stderr_total: u64,
}

impl Capture {
    pub fn new(limit: u64) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn add(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Out => {
                let room = self.limit.saturating_sub(self.stdout_total).min(bytes.len() as u64);
                self.stdout.extend_from_slice(&bytes[..room as usize]);
                self.stdout_total += bytes.len() as u64;
            }
            Stream::Err => {
                self.stderr.extend_from_slice(bytes);
                self.stderr_total += bytes.len() as u64;
                if self.stderr.len() > 4 * END_BYTES {
                    self.cut_middle();
                }
            }
        }
    }

    fn cut_middle(&mut self) {
        self.stderr.drain(END_BYTES..self.stderr.len() - END_BYTES);
    }

    pub fn limit(&self, stream: Stream) -> u64 {
        if stream == Stream::Out { self.limit } else { self.limit.max(MIN_STDERR_LIMIT) }
    }

    #[cfg_attr(not(target_os = "linux"), allow(dead_code))] // Elsewhere files are measured.
    pub fn is_over(&self) -> bool {
        self.stdout_total > self.limit(Stream::Out) || self.stderr_total > self.limit(Stream::Err)
    }

    /// Standard output and standard error.
    pub fn finish(mut self) -> (Vec<u8>, Vec<u8>) {
        if self.stderr_total > 2 * END_BYTES as u64 {
            self.cut_middle();
            let note = format!("\n[{} bytes cut here]\n", self.stderr_total - 2 * END_BYTES as u64);
            self.stderr.splice(END_BYTES..END_BYTES, note.into_bytes());
        }
        (self.stdout, self.stderr)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_of_exactly_the_limit_is_within_it() {
        let mut capture = Capture::new(4);
        capture.add(Stream::Out, b"abcd");
        assert!(!capture.is_over());
        capture.add(Stream::Out, b"e");
        assert!(capture.is_over());
        assert_eq!(capture.finish().0, b"abcd");
    }

    #[test]
    fn long_errors_keep_both_ends_and_say_what_was_cut() {
        let mut capture = Capture::new(4);
        capture.add(Stream::Err, b"first");
        (0..1000).for_each(|_| capture.add(Stream::Err, &[b'.'; 1000]));
        capture.add(Stream::Err, b"last");
        assert!(!capture.is_over());
        let text = String::from_utf8(capture.finish().1).unwrap();
        assert!(text.starts_with("first") && text.ends_with("last"));
        assert!(text.contains(&format!("[{} bytes cut here]", 1_000_009 - 2 * END_BYTES)));
    }
}
