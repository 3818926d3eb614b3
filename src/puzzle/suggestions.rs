//! Choosing, for each mistake that an exercise's cases let through, the spare case to offer its author.

/// Which forms of each mistake pass all of `cases`, and how many of those each spare would catch.
pub struct Suggestions<'a, T> {
    cases: &'a [T],
    spares: &'a [T],
    caught: Vec<(&'static str, Vec<usize>)>,
}

impl<'a, T: Clone> Suggestions<'a, T> {
    pub fn new(cases: &'a [T], spares: &'a [T]) -> Self {
        Self { cases, spares, caught: Vec::new() }
    }

    /// Tries one form of a mistake.
    pub fn check(&mut self, mistake: &'static str, catches: &dyn Fn(&T) -> bool) {
        if self.cases.iter().any(catches) {
            return;
        }
        let known = self.caught.iter().position(|(name, _)| *name == mistake).unwrap_or_else(|| {
            self.caught.push((mistake, vec![0; self.spares.len()]));
            self.caught.len() - 1
        });
        for (forms, spare) in self.caught[known].1.iter_mut().zip(self.spares) {
            *forms += usize::from(catches(spare));
        }
    }

    /// Each mistake with the first of the spares that catch the most of its forms.
    pub fn offers(self) -> Vec<(&'static str, T)> {
        let offer = |(mistake, caught): (&'static str, Vec<usize>)| {
            let (forms, spare) = caught.into_iter().zip(self.spares).rev().max_by_key(|(forms, _)| *forms)?;
            (forms > 0).then(|| (mistake, spare.clone()))
        };
        self.caught.into_iter().filter_map(offer).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Suggestions;

    #[test]
    fn the_spare_that_catches_most_forms_is_offered() {
        let mut spares = Suggestions::new(&[5], &[2, 6, 12]);
        for (mistake, factor) in [("missed", 2), ("missed", 3), ("caught", 5), ("beyond help", 7)] {
            spares.check(mistake, &|case| case % factor == 0);
        }
        assert_eq!(spares.offers(), [("missed", 6)]);
    }
}
