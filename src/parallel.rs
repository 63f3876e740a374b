//! A few long jobs at once natively, and in turn in WebAssembly. Results keep their order.

/// A thread for each job, not for each core: three jobs on two cores then end together.
#[cfg(not(target_arch = "wasm32"))]
pub fn map<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = jobs.iter().map(|job| scope.spawn(|| work(job))).collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results.map(|own| own.expect("no thread panics")).collect()
    })
}

#[cfg(target_arch = "wasm32")]
pub fn map<T, R>(jobs: &[T], work: impl Fn(&T) -> R) -> Vec<R> {
    jobs.iter().map(work).collect()
}
