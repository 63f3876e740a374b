//! A few long jobs at once natively. WebAssembly has one thread, and gives the same results.

/// A thread for each job, not for each core: three jobs on two cores then end together.
/// Results keep their order.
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

/// Waits for a job, and gives its result.
pub type Wait<'a, T> = Box<dyn FnOnce() -> T + 'a>;

/// Starts a job that `main` can do without. In WebAssembly it never starts.
#[cfg(not(target_arch = "wasm32"))]
pub fn beside<T: Send, R>(
    job: impl FnOnce() -> T + Send,
    main: impl FnOnce(Option<Wait<T>>) -> R,
) -> R {
    std::thread::scope(|scope| {
        let thread = scope.spawn(job);
        main(Some(Box::new(|| thread.join().expect("no thread panics"))))
    })
}

#[cfg(target_arch = "wasm32")]
pub fn beside<T, R>(_: impl FnOnce() -> T, main: impl FnOnce(Option<Wait<T>>) -> R) -> R {
    main(None)
}
