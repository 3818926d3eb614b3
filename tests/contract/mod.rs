mod courses;
mod fixtures;
mod forms;
mod functions;
mod mistakes;
mod starters;
mod ways;
