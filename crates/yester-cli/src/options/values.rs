//! The values that options take.

use std::ops::RangeInclusive;
use std::time::Duration;

use yester::{Animation, PhotoSearch, Rule, Style, Warning};

/// `1000`, `1_000`, `1e3` or `10^3`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let plain = text.replace('_', "").to_ascii_lowercase();
    let (base, power) = plain.split_once(['^', 'e']).unwrap_or((&plain, "0"));
    let (whole, fraction) =
        base.split_once('.').filter(|_| plain.contains('e')).unwrap_or((base, ""));
    let digits = format!("{whole}{fraction}");
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_whole = power.parse().map_or(true, |power: usize| power >= fraction.len());
    if !is_number(&digits) || !is_number(power) || !is_whole {
        return Err("expected a whole number such as 100, 1_000, 1e6 or 2^30".into());
    }
    let value =
        digits.parse::<u64>().ok().zip(power.parse::<u32>().ok()).and_then(|(base, power)| {
            match plain.contains('^') {
                true => base.checked_pow(power),
                false => base.checked_mul(10_u64.checked_pow(power - fraction.len() as u32)?),
            }
        });
    value.ok_or_else(|| "too large: the limit is 2^64 - 1".into())
}

/// A count from 1 up.
pub(crate) fn stride(text: &str) -> Result<u64, String> {
    Some(count(text)?)
        .filter(|&count| count > 0)
        .ok_or_else(|| "expected 1 or more generations".into())
}

/// `512K`, `64MB` or `1.5GiB`, in powers of 1024. A bare number would be bytes to some, and megabytes
/// to those who know Golly.
pub(crate) fn memory(text: &str) -> Result<u64, String> {
    let plain = text.replace(['_', ' '], "").to_ascii_lowercase();
    let (amount, unit) = plain.split_at(plain.find(char::is_alphabetic).unwrap_or(plain.len()));
    let is_unit = |prefix: &&str| {
        let rest = unit.strip_prefix(prefix);
        rest == Some("b") || !prefix.is_empty() && matches!(rest, Some("" | "ib"))
    };
    let power = ["", "k", "m", "g", "t"].iter().position(is_unit);
    let bytes = amount
        .parse()
        .ok()
        .zip(power)
        .map(|(amount, power): (f64, _)| amount * 1024_f64.powi(power as i32));
    let bytes = bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64);
    bytes.ok_or_else(|| "expected an amount with its unit, such as 500K, 64M or 1.5G".into())
}

/// `80x50`.
pub(crate) fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| "expected a width and a height from 1 to 2^31, such as 80x50".into())
}

fn number(text: &str, range: RangeInclusive<f64>, what: &str) -> Result<f64, String> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected {what} from {} to {}", range.start(), range.end()))
}

pub(crate) fn density(text: &str) -> Result<f64, String> {
    number(text, 0.0..=1.0, "a probability")
}

/// `0.45` or `45%`.
pub(crate) fn share(text: &str) -> Result<f64, String> {
    let share = match text.trim().strip_suffix('%') {
        // Division would not always give the number that its decimal does.
        Some(percent) => format!("{}e-2", percent.trim()).parse(),
        None => text.trim().parse(),
    };
    let share = share.ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "expected a share from 0 to 1, such as 0.45 or 45%".into())
}

/// `0.4-0.5`, `40-50%` or `40%..50%`.
pub(crate) fn shares(text: &str) -> Result<RangeInclusive<f64>, String> {
    let ends = text.split_once("..").or_else(|| text.split_once(['-', ',', ':']));
    let range = ends.and_then(|(least, most)| {
        let unit = if most.ends_with('%') && !least.contains('%') { "%" } else { "" };
        Some(share(&format!("{least}{unit}")).ok()?..=share(most).ok()?)
    });
    let range = range.filter(|range| !range.is_empty());
    range.ok_or_else(|| "expected the least and the most, such as 40-50% or 0.4-0.5".into())
}

/// `-64,128`.
pub(crate) fn place(text: &str) -> Result<(i64, i64), String> {
    let place =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    place.ok_or_else(|| "expected a column and a row, such as -64,128".into())
}

/// `0,-1`.
pub(crate) fn shift(text: &str) -> Result<(i64, i64), String> {
    place(text).map_err(|_| "expected the cells to the right and down, such as 0,-1".into())
}

/// `0,1`.
pub(crate) fn two_generations(text: &str) -> Result<(u64, u64), String> {
    let both =
        place(text).ok().and_then(|(one, other)| one.try_into().ok().zip(other.try_into().ok()));
    both.ok_or_else(|| "expected two generations from 0 up, such as 0,1".into())
}

/// A rule, with the warnings from parsing it.
pub(crate) type ParsedRule = (Rule, Vec<Warning>);

pub(crate) fn rule(text: &str) -> Result<ParsedRule, String> {
    Rule::parse_with_warnings(text)
        .map_err(|error: yester::ParseError| format!("{}\n{}", error.message(), error.excerpt()))
}

/// `4:B5678/S45678`.
pub(crate) fn pass(text: &str) -> Result<(ParsedRule, u64), String> {
    let expected = "expected generations and a rule, such as 4:B5678/S45678";
    let (generations, text) = text.split_once(':').ok_or(expected)?;
    let generations = count(generations).map_err(|_| expected)?;
    Ok((rule(text)?, generations))
}

/// `0.5`, `50%`, or from 2 up a level out of 255.
pub(crate) fn threshold(text: &str) -> Result<f64, String> {
    let level = match (text.strip_suffix('%'), text.parse::<u8>()) {
        (Some(percent), _) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        (_, Ok(level @ 2..)) => Some(f64::from(level) / 255.0),
        _ => text.parse().ok(),
    };
    let level = level.filter(|level| (0.0..=1.0).contains(level));
    level.ok_or_else(|| "expected a brightness such as 50%, 0.5 or, out of 255, 128".into())
}

/// `2`, `0.25`, `1/8` or `25%`.
pub(crate) fn scale(text: &str) -> Result<f64, String> {
    let (over, under) = match text.strip_suffix('%') {
        Some(percent) => (percent, "100"),
        None => text.split_once('/').unwrap_or((text, "1")),
    };
    let part = |text: &str| text.trim().parse::<f64>().ok().filter(|part| *part > 0.0);
    let scale = part(over).zip(part(under)).map(|(over, under)| over / under);
    let scale = scale.filter(|scale| scale.is_normal());
    scale.ok_or_else(|| "expected a factor above 0, such as 2, 0.25 or 1/8".into())
}

pub(crate) fn fps(text: &str) -> Result<f64, String> {
    number(text, Animation::MIN_FPS..=Animation::MAX_FPS, "frames a second")
}

pub(crate) fn frame_rate(text: &str) -> Result<f64, String> {
    number(text, Animation::MIN_FPS..=Animation::MAX_FRAME_RATE, "frames a second")
}

pub(crate) fn speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().or_else(|| count(text).ok().map(|count| count as f64));
    let speed = speed.filter(|speed: &f64| speed.is_finite() && *speed > 0.0);
    speed.ok_or_else(|| "expected generations a second above 0, such as 2.5 or 1e6".into())
}

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let longest = Animation::MAX_DURATION;
    let duration = time(text).ok().filter(|&duration| duration <= longest);
    duration.ok_or_else(|| format!("expected seconds above 0, and at most {}", longest.as_secs()))
}

/// `1920x1080`.
pub(crate) fn canvas(text: &str) -> Result<(u32, u32), String> {
    let side = |side| u32::try_from(side).ok().filter(|&side| side <= Style::MAX_CANVAS);
    size(text).ok().and_then(|(width, height)| side(width).zip(side(height))).ok_or_else(|| {
        format!(
            "expected a width and a height from 1 to {} pixels, such as 1920x1080",
            Style::MAX_CANVAS
        )
    })
}

pub(crate) fn reach(text: &str) -> Result<f64, String> {
    number(text, 0.0..=Style::MAX_REACH, "cells")
}

pub(crate) fn tone_curve(text: &str) -> Result<f64, String> {
    number(text, 0.0..=PhotoSearch::MAX_TONE_CURVE, "a strength")
}

pub(crate) fn pause(text: &str) -> Result<Duration, String> {
    number(text, 0.0..=Animation::MAX_PAUSE.as_secs_f64(), "seconds").map(Duration::from_secs_f64)
}

pub(crate) fn time(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "expected seconds above 0, such as 10 or 0.5".into())
}

pub(crate) fn threads(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|&threads| threads > 0)
        .ok_or_else(|| "expected 1 or more threads".into())
}

#[cfg(test)]
mod tests {
    use super::{count, memory, scale, share, shares, threshold};

    #[test]
    fn memory_needs_its_unit() {
        assert_eq!(
            ["1536M", "1.5g", "1.5 GiB", "1572864KB", "1_610_612_736B"].map(memory),
            [const { Ok(3 << 29) }; 5]
        );
        assert!(
            ["", "64", "0M", "-1G", "M", "1e3M", "2iB", "4X", "NaNG", "1é"]
                .iter()
                .all(|text| memory(text).is_err())
        );
    }

    #[test]
    fn thresholds_and_scales_are_read_as_people_write_them() {
        assert_eq!(["20%", "0.2", "51"].map(threshold), [Ok(0.2), Ok(0.2), Ok(0.2)]);
        assert_eq!(["1/4", "0.25", "25%"].map(scale), [Ok(0.25), Ok(0.25), Ok(0.25)]);
        assert!(["1.5", "256", "-1", "101%", "NaN"].iter().all(|text| threshold(text).is_err()));
        assert!(["0", "1/0", "-1/-2", "inf", "NaN", "2x"].iter().all(|text| scale(text).is_err()));
    }

    #[test]
    fn a_percentage_is_the_very_number_that_its_decimal_is() {
        assert_eq!(["0.57", "57%", " 57 %"].map(share), [Ok(0.57), Ok(0.57), Ok(0.57)]);
        for text in ["0.07-0.57", "7-57%", "7%..57%", "0.07,0.57"] {
            assert_eq!(shares(text), Ok(0.07..=0.57));
        }
        assert!(["40-50", "0.5", "50-40%", "-", "NaN-1"].iter().all(|text| shares(text).is_err()));
    }

    #[test]
    fn counts_are_exact_or_refused() {
        for (text, value) in [
            ("0", 0),
            ("1_000", 1000),
            ("1e6", 1_000_000),
            ("2.5E3", 2500),
            ("2^30", 1 << 30),
            ("18446744073709551615", u64::MAX),
        ] {
            assert_eq!(count(text), Ok(value));
        }
        for text in ["", "-1", "1.5", "1.25e1", "e3", "2^", "2^3^4", "1e-3", "2.0^3", "ten"] {
            assert!(count(text).unwrap_err().contains("whole number"), "{text}");
        }
        for text in ["2^64", "1e20", "18446744073709551616", "2^99999999999"] {
            assert!(count(text).unwrap_err().contains("too large"), "{text}");
        }
    }
}
