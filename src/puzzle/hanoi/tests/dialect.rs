//! Printing moves as the programs in `dialects.txt` would.

#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub source: &'static str,
    pub pegs: [&'static str; 3],
    parts: [&'static str; 3],
}

/// Disk, source and destination.
pub type Step = (usize, usize, usize);

pub fn solution(disks: usize, pegs: [usize; 3]) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut note = |disk, from, to| {
        steps.push((disk as usize, from, to));
        Ok(())
    };
    crate::puzzle::hanoi::solve::move_tower(disks as u64, pegs, &mut note).unwrap();
    steps
}

pub fn all() -> Vec<Dialect> {
    include_str!("dialects.txt").lines().filter(|line| !line.starts_with('#')).map(Dialect::new).collect()
}

impl Dialect {
    pub fn new(source: &'static str) -> Self {
        let [pegs, head, line, tail] = source.trim_start_matches('?').split('¦').collect::<Vec<_>>()[..]
        else {
            panic!("{source}")
        };
        Self {
            source,
            pegs: pegs.split(',').collect::<Vec<_>>().try_into().unwrap(),
            parts: [head, line, tail],
        }
    }

    pub fn is_ambiguous(&self) -> bool {
        self.source.starts_with('?')
    }

    pub fn is_for_review(&self) -> bool {
        self.source.starts_with("??")
    }

    pub fn names_disks(&self) -> bool {
        self.parts[1].contains("{d}")
    }

    pub fn print(&self, disks: usize, steps: &[Step]) -> String {
        let [head, line, tail] = self.parts;
        let (smallest, others) = line.split_once('‖').unwrap_or((line, line));
        let mut piles = [(1..=disks).rev().collect(), Vec::new(), Vec::new()];
        let mut text = self.fill(head, disks, steps.len(), 1, (1, 0, 2), &piles);
        for (number, &step) in (1..).zip(steps) {
            let moved = piles[step.1].pop();
            piles[step.2].extend(moved);
            text += &self.fill(
                if step.0 == 1 { smallest } else { others },
                disks,
                steps.len(),
                number,
                step,
                &piles,
            );
        }
        text + &self.fill(tail, disks, steps.len(), 1, (1, 0, 2), &piles)
    }

    fn fill(
        &self,
        part: &str,
        disks: usize,
        total: usize,
        number: usize,
        step: Step,
        piles: &[Vec<usize>; 3],
    ) -> String {
        let (disk, [from, to, via]) =
            (step.0, [step.1, step.2, (6 - step.1 - step.2) % 3].map(|peg| self.pegs[peg]));
        let depth = disks.saturating_sub(disk);
        let each_peg = |show: &dyn Fn(usize) -> String| (0..3).map(show).collect::<String>();
        // The calls that open just before this move, outermost first.
        let calls = |show: &dyn Fn(usize, [&str; 3]) -> String| {
            let opened = if disk > 1 { 0 } else { ((number - 1).trailing_zeros() as usize).min(disks) };
            let pegs = |height: usize| if height % 2 == 1 { [from, to, via] } else { [from, via, to] };
            (1..=opened).rev().map(|height| show(height, pegs(height))).collect::<String>()
        };
        let value = |name: &str| {
            Some(match name {
                "n" => disks.to_string(),
                "total" => total.to_string(),
                "i" => number.to_string(),
                "i0" => (number - 1).to_string(),
                "left" => total.saturating_sub(number).to_string(),
                "d" => disk.to_string(),
                "depth" => depth.to_string(),
                "f" => from.to_owned(),
                "t" => to.to_owned(),
                "v" => via.to_owned(),
                "indent" => "| ".repeat(depth),
                "state" => each_peg(&|peg| format!("{}={:?} ", self.pegs[peg], piles[peg])),
                "piles" => each_peg(&|peg| {
                    format!(
                        "{}:{}\n",
                        self.pegs[peg],
                        piles[peg].iter().map(|d| format!(" {d}")).collect::<String>()
                    )
                }),
                "art" => {
                    let row = |level| {
                        each_peg(&|peg| piles[peg].get(level).map_or(" | ".into(), |d| format!(" {d} ")))
                    };
                    (0..disks).rev().map(|level| row(level) + "\n").collect::<String>()
                        + &self.pegs.join("  ")
                        + "\n"
                }
                "call" => {
                    calls(&|height, [f, t, v]| format!("hanoi(n={height}, from={f}, to={t}, via={v})\n"))
                }
                "plan" => calls(&|height, [f, t, _]| format!("Moving {height} disks from {f} to {t}\n")),
                "back" => {
                    "return\n".repeat(if disk == 1 { (number + 1).trailing_zeros() as usize } else { 0 })
                }
                _ => return None,
            })
        };
        let mut pieces = part.split('{');
        let start = pieces.next().unwrap().to_owned();
        let text = pieces.fold(start, |text, piece| {
            let filled = piece.split_once('}').and_then(|(name, rest)| Some(value(name)? + rest));
            text + &filled.unwrap_or_else(|| format!("{{{piece}"))
        });
        text.replace("\\n", "\n").replace("\\r", "\r").replace("\\e", "\x1b")
    }
}
