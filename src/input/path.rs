//! Brokers' paths, as text.

pub fn trim_slashes(path: &str) -> &str {
    match path.trim_end_matches('/') {
        "" => &path[..path.len().min(1)],
        trimmed => trimmed,
    }
}

/// Whether `path` is `mount` or lies below it.
pub fn is_under(path: &str, mount: &str) -> bool {
    let rest = path.strip_prefix(mount);
    let at_boundary = |rest: &str| rest.is_empty() || rest.starts_with(['/', '\\']);
    !mount.is_empty() && rest.is_some_and(|rest| at_boundary(rest) || mount.ends_with(['/', '\\']))
}

/// Kafka matches log dirs as absolute paths only. Windows has them too.
pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..])
}
