//! The page's side of the worker: it feeds it one job at a time, and replaces it to stop one.

use crate::{copies, state::app, wire};
use leptos::prelude::*;
use reseat::{
    msg,
    web::{Job, Kind, Note, Queue},
};
use std::{cell::RefCell, time::Duration};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, File, MessageEvent, Worker};

/// A new worker must read the inputs again, so a superseded job gets that long to end by itself,
/// and at least this.
const LEAST_GRACE: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    /// From `boot.js`.
    #[wasm_bindgen(js_name = spawnWorker)]
    fn spawn_worker() -> Worker;
}

struct Client {
    worker: Worker,
    queue: Queue<(Job, Vec<File>)>,
    /// When the running job began, in milliseconds.
    began: f64,
    load_time: Duration,
}

thread_local! {
    static CLIENT: RefCell<Client> = RefCell::new(Client {
        worker: spawn(),
        queue: Queue::default(),
        began: 0.0,
        load_time: Duration::ZERO,
    });
}

fn spawn() -> Worker {
    let worker = spawn_worker();
    let on_message = Closure::<dyn Fn(_)>::new(|event: MessageEvent| {
        let (note, files) = wire::unpack(event.data());
        receive(note, files);
    });
    // Running out of memory traps without a panic.
    let on_error = Closure::<dyn Fn(_)>::new(|event: ErrorEvent| {
        event.prevent_default();
        if app().is_busy() {
            receive(Note::Crashed(event.message()), Vec::new());
        }
    });
    worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
    worker
}

impl Client {
    fn restart(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
        self.worker = spawn();
        self.queue.restart();
    }

    /// Ends the running job, and gives its kind if its reply is still wanted.
    fn finish(&mut self) -> Option<Kind> {
        let wanted = !self.queue.is_superseded();
        let kind = self.queue.finish();
        if kind == Some(Kind::Load) {
            self.load_time = Duration::from_millis((js_sys::Date::now() - self.began) as u64);
        }
        kind.filter(|_| wanted)
    }
}

/// Makes a change, and then gives the worker its next job if it is free.
fn with_client<T>(change: impl FnOnce(&mut Client) -> T) -> T {
    let (result, kinds) = CLIENT.with_borrow_mut(|client| {
        let result = change(client);
        if let Some((job, files)) = client.queue.start() {
            let files: Vec<_> = files.iter().map(copies::of).collect();
            let job = wire::pack(&job, &files);
            client.began = js_sys::Date::now();
            client.worker.post_message(&job).expect("a job to post");
        }
        (result, client.queue.kinds())
    });
    if !kinds.contains(&Kind::Load) && !kinds.contains(&Kind::Inspect) {
        copies::make();
    }
    app().jobs.set(kinds);
    result
}

pub fn start() {
    with_client(|_| ());
}

pub fn ask(job: Job, files: &[File]) {
    with_client(|client| {
        client.queue.push(job.kind(), (job, files.to_vec()));
        if client.queue.is_superseded() {
            let began = client.began;
            let stop_if_unfinished = move |client: &mut Client| {
                if client.began == began && client.queue.is_superseded() {
                    client.restart();
                }
            };
            let grace = client.load_time.max(LEAST_GRACE);
            set_timeout(move || with_client(stop_if_unfinished), grace);
        }
    });
}

/// Drops the running job and all that wait.
pub fn stop() {
    with_client(|client| {
        client.queue.clear();
        client.restart();
    });
}

fn receive(note: Note, files: Vec<File>) {
    match note {
        Note::Ready => drop(window().performance().map(|clock| clock.mark("ready"))),
        Note::Progress(progress) => app().show_progress(progress),
        Note::Crashed(detail) => app().stop(msg!("web-crashed", detail = detail)),
        Note::Unreadable(file) => app().stop(msg!("web-unreadable", file = file)),
        Note::Reply(reply) => {
            if let Some(kind) = with_client(Client::finish) {
                app().receive(kind, reply, files);
            }
        }
    }
}
