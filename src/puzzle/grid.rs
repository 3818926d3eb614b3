//! Input grids as people save them.
