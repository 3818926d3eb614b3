//! Comparing two printed numbers, of any size, without rounding either.

use num_bigint::BigInt;

/// Longer numbers would be slow to parse, and are compared as text.
const MOST_DIGITS: usize = 20_000;

/// Whether `got` is `wanted` to within the tolerance, absolute or relative. `nan` never is.
pub fn is_same(wanted: &str, got: &str, tolerance: Option<f64>) -> bool {
    let tolerance = format!("{:e}", tolerance.unwrap_or(0.0));
    let (Some(wanted), Some(got), Some(tolerance)) = (parse(wanted), parse(got), parse(&tolerance)) else {
        let name = |text: &str| text.to_lowercase().replace("infinity", "inf");
        return name(wanted) == name(got) && !name(got).ends_with("nan");
    };
    // Everything is made a whole number of the smallest unit that occurs.
    let unit = wanted.1.min(got.1).min(0);
    let scaled = |digits: &BigInt, power: i32| digits * BigInt::from(10).pow(power.unsigned_abs());
    let [wanted, got, one] =
        [wanted, got, (1.into(), 0)].map(|(digits, power)| scaled(&digits, power - unit));
    let (error, scale) =
        ((&wanted - got).magnitude().clone(), wanted.magnitude().max(one.magnitude()).clone());
    scaled(&error.into(), tolerance.1.min(0))
        <= scaled(&(tolerance.0 * BigInt::from(scale)), tolerance.1.max(0))
}

/// The digits, and the power of ten that they are multiplied by.
fn parse(text: &str) -> Option<(BigInt, i32)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: i32 = exponent.parse().ok().filter(|it: &i32| it.unsigned_abs() as usize <= MOST_DIGITS)?;
    let is_plain = text.len() <= MOST_DIGITS && !text.contains('_');
    Some((is_plain.then(|| format!("{whole}{fraction}").parse().ok())??, exponent - fraction.len() as i32))
}

#[cfg(test)]
mod tests {
    use super::is_same;

    #[test]
    fn whole_numbers_of_any_size_compare_exactly() {
        let large = format!("1{}", "0".repeat(400));
        assert!(is_same(&large, "1e400", None) && is_same("0.50", ".5", None) && is_same("7", "007.0", None));
        for tolerance in [None, Some(0.0)] {
            assert!(!is_same(&large, &format!("{}1", &large[..400]), tolerance));
            assert!(!is_same("9007199254740993", "9007199254740992", tolerance));
        }
        assert!(!is_same(&large, "2e400", Some(0.1)) && is_same(&large, "1.1e400", Some(0.1)));
        assert!(is_same("0", "0.001", Some(1e-3)) && !is_same("0", "-0.0011", Some(1e-3)));
        assert!(is_same("inf", "Infinity", None) && !is_same("nan", "nan", Some(1.0)));
    }
}
