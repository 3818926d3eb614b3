mod courses;
mod mistakes;
mod starters;
mod ways;
