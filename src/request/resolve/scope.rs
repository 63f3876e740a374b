//! The topics that `--topics` and `--exclude-topics` leave.

use crate::{cluster::Cluster, failure::Failure, message::Message, msg, request::Request};
use regex_lite::Regex;

/// By `TopicIx`.
pub fn topics(
    cluster: &Cluster,
    request: &Request,
    warnings: &mut Vec<Message>,
) -> Result<Vec<bool>, Failure> {
    let included = matches(cluster, request.topics.as_deref())?;
    let excluded = matches(cluster, request.exclude_topics.as_deref())?;
    let in_scope = |topic: usize| {
        included.as_ref().is_none_or(|own| own[topic])
            && excluded.as_ref().is_none_or(|own| !own[topic])
    };
    let scope: Vec<_> = (0..cluster.topics.len()).map(in_scope).collect();
    if (included.is_some() || excluded.is_some()) && !scope.contains(&true) {
        return Err(Failure::bad_param(msg!("request-no-topic-matches")));
    }
    if excluded.is_some_and(|own| !own.contains(&true)) {
        warnings.push(msg!("request-excludes-nothing"));
    }
    Ok(scope)
}

/// Whether each topic's whole name matches. `None` without a pattern.
fn matches(cluster: &Cluster, pattern: Option<&str>) -> Result<Option<Vec<bool>>, Failure> {
    let Some(pattern) = pattern.map(str::trim).filter(|pattern| !pattern.is_empty()) else {
        return Ok(None);
    };
    let alternatives = alternatives(pattern);
    // Alone first, since `a)|(b` is a pattern only between brackets.
    let whole =
        Regex::new(&alternatives).and_then(|_| Regex::new(&format!("^(?:{alternatives})$")));
    let whole = whole.map_err(|error| {
        let cause = error.to_string();
        Failure::bad_param(msg!(
            "request-bad-pattern",
            pattern = pattern,
            cause = cause
        ))
    })?;
    let topics = cluster.topics.iter();
    Ok(Some(
        topics.map(|topic| whole.is_match(&topic.name)).collect(),
    ))
}

/// A comma can't be in a topic name, so outside a repetition count it separates alternatives.
fn alternatives(pattern: &str) -> String {
    let mut pieces = pattern.split(',').map(str::trim);
    let mut joined = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_count = joined
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .ends_with('{');
        joined.push(if is_count { ',' } else { '|' });
        joined.push_str(piece);
    }
    joined
}
