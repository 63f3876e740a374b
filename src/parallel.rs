//! Independent work on every core natively, and in turn in WebAssembly. Results keep their order.

/// Each thread has a `scratch` of its own to work with.
#[cfg(not(target_arch = "wasm32"))]
pub fn map_with<T: Sync, S, R: Send>(
    items: &[T],
    scratch: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, &T) -> R + Sync + Send,
) -> Vec<R> {
    use rayon::prelude::*;
    items.par_iter().map_init(scratch, work).collect()
}

#[cfg(target_arch = "wasm32")]
pub fn map_with<T, S, R>(
    items: &[T],
    scratch: impl Fn() -> S,
    work: impl Fn(&mut S, &T) -> R,
) -> Vec<R> {
    let mut scratch = scratch();
    items.iter().map(|item| work(&mut scratch, item)).collect()
}
