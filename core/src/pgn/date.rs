//! Dates in tags, in whatever order their writer had them.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether a tag holds a date, as `Date`, `EventDate` and `UTCDate` do.
pub fn is_date_tag(name: &str) -> bool {
    name.eq_ignore_ascii_case("date") || name.ends_with("Date")
}

/// What a date may mean, as `1999.03.??`. There are two readings of `01/02/1999`, and none of a text
/// without a year of four digits. With full stops the day comes first, as wherever those are used.
pub fn date_readings(text: &str) -> Vec<String> {
    let text = text.trim().to_lowercase();
    let mut parts: Vec<&str> = text.split(|it: char| !it.is_alphanumeric() && it != '?').collect();
    parts.retain(|part| !part.is_empty());
    if let [whole] = parts[..]
        && whole.len() == 8
        && whole.is_ascii()
    {
        parts = vec![&whole[..4], &whole[4..6], &whole[6..]];
    }
    let orders = match parts[..] {
        [year] => vec![(year, "?", "?")],
        [year, month] if is_year(year) => vec![(year, month, "?")],
        [month, year] => vec![(year, month, "?")],
        [year, month, day, ..] if is_year(year) && number(month, 12).is_some() => {
            vec![(year, month, day)]
        }
        [year, day, month, ..] if is_year(year) => vec![(year, month, day)],
        [day, month, year, ..]
            if text.contains('.') && number(month, 12).is_some() && month_named(day).is_none() =>
        {
            vec![(year, month, day)]
        }
        [first, second, year, ..] => vec![(year, second, first), (year, first, second)],
        [] => Vec::new(),
    };
    let mut readings: Vec<String> = orders.into_iter().filter_map(written).collect();
    readings.dedup();
    readings
}

/// The date as PGN has it, with question marks for whatever the text leaves open.
pub(super) fn standard_date(text: &str) -> String {
    match &date_readings(text)[..] {
        [] => "????.??.??".to_owned(),
        [only] => only.clone(),
        [first, ..] => format!("{}.??.??", &first[..4]),
    }
}

fn is_year(part: &str) -> bool {
    part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?')
}

fn written((year, month, day): (&str, &str, &str)) -> Option<String> {
    let month =
        month_named(month).map_or_else(|| number(month, 12), |it| Some(format!("{it:02}")))?;
    // A time may follow, as in 2020-01-02T10:00, and so may the th of 4th.
    let day = number(day.split(char::is_alphabetic).next().filter(|it| !it.is_empty())?, 31)?;
    is_year(year).then(|| format!("{year}.{month}.{day}"))
}

fn month_named(part: &str) -> Option<usize> {
    MONTHS.iter().position(|name| part.starts_with(name)).map(|index| index + 1)
}

/// In two digits, or question marks if it is unknown.
fn number(part: &str, most: u8) -> Option<String> {
    match part.parse::<u8>() {
        Ok(0) => Some("??".to_owned()),
        Ok(number) => (number <= most).then(|| format!("{number:02}")),
        Err(_) => part.bytes().all(|byte| byte == b'?').then(|| "??".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_any_order_that_is_clear() {
        for text in [
            "1999.03.25",
            "1999-3-25",
            "25.03.1999",
            "25/3/1999",
            "03/25/1999",
            "25 March 1999",
            "Mar. 25th, 1999",
            "19990325",
            "1999-03-25T10:00:00",
            "1999.25.03",
            "03.25.1999",
        ] {
            assert_eq!(date_readings(text), ["1999.03.25"], "{text}");
        }
        assert_eq!(date_readings("01/02/1999"), ["1999.02.01", "1999.01.02"]);
        assert_eq!(date_readings("01.02.1999"), ["1999.02.01"]);
        assert_eq!(date_readings("May 1999"), ["1999.05.??"]);
        assert_eq!(
            ["1999", "01/02/1999", "19??.??.??", "3/4/99"].map(standard_date),
            ["1999.??.??", "1999.??.??", "19??.??.??", "????.??.??"]
        );
    }
}
