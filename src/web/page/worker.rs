//! The worker's side: jobs in, replies out.

use crate::{browser, wire};
use js_sys::Uint8Array;
use reseat::{
    input::InputFile,
    web::{Note, Session},
};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{DedicatedWorkerGlobalScope, File, FileReaderSync, MessageEvent};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(note: &Note, files: &[File]) {
    let _ = scope().post_message(&wire::pack(note, files));
}

fn read(file: &File) -> Result<InputFile, Note> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let buffer = buffer.map_err(|_| Note::Unreadable(file.name()))?;
    Ok(InputFile::new(
        file.name(),
        Uint8Array::new(&buffer).to_vec(),
    ))
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        post(&Note::Crashed(panic.to_string()), &[]);
    }));
    let mut session = Session::default();
    let listener = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        let (job, files) = wire::unpack(event.data());
        let files = match files.iter().map(read).collect() {
            Ok(files) => files,
            Err(note) => return post(&note, &[]),
        };
        let mut report = |progress| post(&Note::Progress(progress), &[]);
        let (reply, files) = session.answer(job, files, &mut report);
        let files = files.into_iter();
        let files: Vec<_> = files
            .map(|own| browser::file(&own.name, &own.bytes))
            .collect();
        post(&Note::Reply(reply), &files);
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&Note::Ready, &[]);
}
