//! Builds the large workbooks on the cores that planning and the gates leave idle.

use crate::{
    cluster::Cluster,
    output::Workbook,
    pipeline::{self, Loaded, Part, Progress, Run},
    plan::Move,
    request::Request,
};
use std::sync::{Arc, mpsc};

/// Workbooks under way. They stay in memory until every gate has passed.
#[derive(Default)]
pub struct Ahead(Vec<(Workbook, mpsc::Receiver<Vec<u8>>)>);

impl Ahead {
    /// Like [`pipeline::run`], but starts each workbook as soon as its content is known.
    pub fn run(
        &mut self,
        loaded: &Loaded,
        request: &Request,
        progress: &mut dyn FnMut(Progress),
    ) -> Run {
        self.start(Workbook::Topics, &loaded.cluster, &Arc::default());
        let allocated = pipeline::allocate(loaded, request, progress);
        if !Arc::ptr_eq(&allocated.cluster, &loaded.cluster) {
            self.0.clear();
        }
        if let Some(planned) = allocated.planned() {
            let waves = Arc::new(planned.plan.waves.clone());
            for workbook in [Workbook::Merged, Workbook::NewReplicas] {
                self.start(workbook, &allocated.cluster, &waves);
            }
        }
        allocated.complete(progress)
    }

    fn start(&mut self, workbook: Workbook, cluster: &Arc<Cluster>, waves: &Arc<Vec<Vec<Move>>>) {
        let (cluster, waves) = (cluster.clone(), waves.clone());
        let (sender, receiver) = mpsc::channel();
        // Nobody waits for it if the run fails.
        rayon::spawn(move || _ = sender.send(workbook.bytes(&cluster, &waves)));
        self.0.push((workbook, receiver));
    }

    pub fn has(&self, part: Part) -> bool {
        self.0.iter().any(|(own, _)| part == Part::Workbook(*own))
    }

    /// Waits for each workbook, and gives its path and bytes.
    pub fn files(self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        let pending = self.0.into_iter();
        pending.map(|(own, bytes)| (own.path(), bytes.recv().expect("no thread panics")))
    }
}
