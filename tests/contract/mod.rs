mod courses;
mod fixtures;
mod forms;
mod mistakes;
mod starters;
mod ways;
