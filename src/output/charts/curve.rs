//! The curve of balance against bytes copied.

use super::share;
use crate::{
    message::{Field, Lang, Message},
    msg,
    output::{Review, review::CurvePoint},
    units::{Percent, format_decimal},
};
use maud::html;

/// Empty unless the review is of a rebalance that copies something.
pub fn curve(review: &Review, lang: Lang) -> String {
    let Some(work) = review.work() else {
        return String::new();
    };
    let points = work.curve.as_slice();
    let [first, .., last] = points else {
        return String::new();
    };
    let half = points
        .iter()
        .rfind(|p| p.bytes <= last.bytes / 2)
        .unwrap_or(first);
    let highest = points.iter().map(|point| point.off_mean.millionths()).max();
    let top = round_up(highest.unwrap_or(0).into());
    let height = |off_mean: Percent| share(off_mean.millionths().into(), top);
    let line: Vec<_> = (points.iter())
        .map(|p| format!("{},{}", share(p.bytes, last.bytes), height(p.off_mean)).replace('%', ""))
        .collect();
    let line = line.join(" ");
    let has_levels = review.layout.has_levels();
    let distance = |off_mean| distance(off_mean, has_levels);
    let tolerance = work
        .tolerance
        .filter(|t| has_levels && u64::from(t.millionths()) < top);
    let markup = html! {
        figure.c-curve {
            p.c-note { (msg!("report-curve-axis").text(lang)) }
            div.c-plot aria-hidden="true" {
                @for tick in [top, top / 2, 0] {
                    span.c-grid style={ "--y:" (share(tick, top)) } {
                        span { (distance(Percent::from_millionths(tick as u32)).text(lang)) }
                    }
                }
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    g transform="matrix(1 0 0 -1 0 100)" {
                        polygon points={ "0,0 " (line) " 100,0" } {}
                        polyline points=(line) {}
                    }
                }
                @if let Some(tolerance) = tolerance {
                    span.c-goal style={ "--y:" (height(tolerance)) } { (msg!("report-curve-tolerance").text(lang)) }
                }
                @for point in points {
                    i.c-dot.c-shown[[first, half, last].contains(&point)]
                        style={ "--x:" (share(point.bytes, last.bytes)) ";--y:" (height(point.off_mean)) }
                        title={ (Field::Bytes(point.bytes).text(lang)) "\n" (distance(point.off_mean).text(lang)) } {}
                }
            }
            p.c-axis aria-hidden="true" {
                @for quarter in 0..=4 { span { (Field::Bytes(last.bytes / 4 * quarter).text(lang)) } }
            }
            figcaption.c-note { (caption([first, half, last], has_levels).text(lang)) }
        }
    };
    markup.into_string()
}

fn distance(off_mean: Percent, has_levels: bool) -> Message {
    let value = format_decimal(off_mean.into(), 1);
    match has_levels {
        true => msg!("report-points", value = value),
        false => msg!("report-percent", value = value),
    }
}

fn caption([first, half, last]: [&CurvePoint; 3], has_levels: bool) -> Message {
    let distance = |point: &CurvePoint| distance(point.off_mean, has_levels);
    let (start, end, all) = (distance(first), distance(last), Field::Bytes(last.bytes));
    match half.bytes {
        0 => msg!("report-curve-whole", start = start, all = all, end = end),
        part => msg!(
            "report-curve-halves",
            start = start,
            part = Field::Bytes(part),
            middle = distance(half),
            all = all,
            end = end
        ),
    }
}

/// The next number of one significant digit, and at least one point.
fn round_up(millionths: u64) -> u64 {
    let millionths = millionths.max(Percent::whole(1).millionths().into());
    millionths.next_multiple_of(10u64.pow(millionths.ilog10()))
}
