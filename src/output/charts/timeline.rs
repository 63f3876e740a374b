//! The files in running order: how long each takes, and which broker limits it.

use super::share;
use crate::{
    message::{Field, Lang, Message},
    msg,
    output::review::{Layout, Step},
};
use maud::{Markup, html};
use std::{cmp::Reverse, collections::BTreeMap};

/// With more steps than this, they share one strip.
const MOST_ROWS: usize = 12;
const MOST_BOTTLENECKS: usize = 6;

/// What a step's length stands for: the best that is known.
#[derive(Clone, Copy)]
enum Measure {
    Time,
    Bytes,
    Partitions,
}

impl Measure {
    fn of(self, step: &Step) -> u64 {
        match self {
            Self::Time => step.seconds.unwrap_or(0),
            Self::Bytes => step.bytes,
            Self::Partitions => step.partitions as u64,
        }
    }

    fn text(self, value: u64, lang: Lang) -> String {
        match self {
            Self::Time => Field::Seconds(value).text(lang),
            Self::Bytes => Field::Bytes(value).text(lang),
            Self::Partitions => {
                msg!("report-partition-count", count = Field::Count(value)).text(lang)
            }
        }
    }
}

/// Names a step, as for a slider.
pub fn step_title(step: &Step) -> Message {
    match step.first == step.last {
        true => msg!("report-step-file", number = step.first, name = &step.name),
        false => msg!("report-step-files", first = step.first, last = step.last),
    }
}

/// Each step's element has `data-step` with its position in the layout's steps.
pub fn timeline(layout: &Layout, current: Option<usize>, lang: Lang) -> String {
    let steps = &layout.steps;
    let total = |measure: Measure| steps.iter().map(|step| measure.of(step)).sum::<u64>();
    let measures = [Measure::Time, Measure::Bytes, Measure::Partitions];
    let Some(measure) = measures.into_iter().find(|&measure| total(measure) > 0) else {
        return String::new();
    };
    let timeline = Timeline {
        steps,
        current,
        measure,
        total: total(measure),
        lang,
    };
    let markup = html! {
        div.c-timeline {
            @if steps.len() <= MOST_ROWS {
                (timeline.rows())
            } @else {
                (timeline.strip())
                (timeline.bottlenecks())
            }
        }
    };
    markup.into_string()
}

struct Timeline<'a> {
    steps: &'a [Step],
    current: Option<usize>,
    measure: Measure,
    total: u64,
    lang: Lang,
}

impl Timeline<'_> {
    fn length(&self, step: &Step) -> String {
        self.measure.text(self.measure.of(step), self.lang)
    }

    fn limit(&self, step: &Step) -> String {
        let limit = step.bottleneck.map(|id| msg!("report-limited-by", id = id));
        limit.map(|limit| limit.text(self.lang)).unwrap_or_default()
    }

    fn rows(&self) -> Markup {
        let start = |index| self.steps[..index].iter().map(|s| self.measure.of(s)).sum();
        html! {
            @for (index, step) in self.steps.iter().enumerate() {
                @let width = share(self.measure.of(step), self.total);
                div.c-lane.c-current[self.current == Some(index)] data-step=(index) {
                    span.c-label { (step_title(step).text(self.lang)) }
                    span.c-span { i style={ "--from:" (share(start(index), self.total)) ";--width:" (width) } {} }
                    span.c-value { (self.length(step)) " " small { (self.limit(step)) } }
                }
            }
        }
    }

    fn strip(&self) -> Markup {
        html! {
            div.c-strip {
                @for (index, step) in self.steps.iter().enumerate() {
                    @let title = [step_title(step).text(self.lang), self.length(step), self.limit(step)];
                    i.c-current[self.current == Some(index)] data-step=(index) role="img"
                        title=(title.join("\n"))
                        style={ "width:" (share(self.measure.of(step), self.total)) }
                    { span { (step.first) } }
                }
            }
            p.c-axis {
                span { "0" }
                span { (self.measure.text(self.total / 2, self.lang)) }
                span { (self.measure.text(self.total, self.lang)) }
            }
        }
    }

    /// The brokers that hold the plan up longest.
    fn bottlenecks(&self) -> Markup {
        let mut held = BTreeMap::<u32, u64>::new();
        for step in self.steps {
            if let Some(id) = step.bottleneck {
                *held.entry(id).or_default() += self.measure.of(step);
            }
        }
        let mut held: Vec<_> = held.into_iter().collect();
        held.sort_by_key(|&(_, length)| Reverse(length));
        html! {
            @if !held.is_empty() {
                p.c-note {
                    (msg!("report-bottlenecks").text(self.lang))
                    @for &(id, length) in held.iter().take(MOST_BOTTLENECKS) {
                        " " span.c-chip {
                            b { (msg!("report-broker-id", id = id).text(self.lang)) }
                            " " (self.measure.text(length, self.lang))
                        }
                    }
                }
            }
        }
    }
}
