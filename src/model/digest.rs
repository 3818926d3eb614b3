//! Short names for content, by which a regrade tells what changed.

#[derive(Default)]
pub struct Digest(blake3::Hasher);

impl Digest {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, field: impl AsRef<[u8]>) -> &mut Self {
        // The length keeps "ab", "c" apart from "a", "bc".
        self.0.update(&(field.as_ref().len() as u64).to_le_bytes()).update(field.as_ref());
        self
    }

    pub fn finish(&self) -> String {
        self.0.finalize().to_hex()[..24].to_owned()
    }
}
