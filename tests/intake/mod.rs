//! Downloads, folders and archives.

mod folders;
