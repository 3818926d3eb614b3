//! Tables as people save them: CSV with any separator and encoding, and Excel workbooks.

use anyhow::Result;

/// The cells of a workbook's first sheet that holds any, or `None` if `bytes` is not a workbook.
pub fn workbook_rows(_bytes: &[u8]) -> Option<Result<Vec<Vec<String>>>> {
    None // SKELETON
}
