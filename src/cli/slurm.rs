//! `grade --slurm`.
pub fn submit(_: &super::grade::Args, _: usize, _: &crate::exercise::Assignment, _: &crate::intake::Download) -> anyhow::Result<super::Exit> {
    todo!() // SKELETON
}
