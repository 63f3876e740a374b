//! Builds the large workbooks on the cores that planning and the gates leave idle.

use crate::{
    cluster::Cluster,
    output::Workbook,
    pipeline::{self, Loaded, Part, Progress, Run},
    plan::Move,
    request::Request,
};
use rayon::prelude::*;
use std::{
    io,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

/// Workbooks under way. They stay in memory until every gate has passed.
#[derive(Default)]
pub struct Ahead(Vec<Arc<Early>>);

/// A workbook for the first thread that has time for it.
struct Early {
    workbook: Workbook,
    cluster: Arc<Cluster>,
    waves: Arc<Vec<Vec<Move>>>,
    is_taken: AtomicBool,
    bytes: OnceLock<Vec<u8>>,
}

impl Early {
    fn build_unless_taken(&self) {
        if !self.is_taken.swap(true, Ordering::Relaxed) {
            self.bytes();
        }
    }

    fn bytes(&self) -> &[u8] {
        let build = || self.workbook.bytes(&self.cluster, &self.waves);
        self.bytes.get_or_init(build)
    }
}

enum Job {
    Build(Arc<Early>),
    Write(Part),
    WriteBuilt(Arc<Early>),
}

impl Ahead {
    /// Like [`pipeline::run`], but starts each workbook as soon as its content is known.
    pub fn run(
        &mut self,
        loaded: &Loaded,
        request: &Request,
        progress: &mut dyn FnMut(Progress),
    ) -> Run {
        // This thread counts as one of the pool: more threads than cores leave a core idle at times.
        let pool = rayon::ThreadPoolBuilder::new().use_current_thread();
        _ = pool.build_global();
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
        let early = Arc::new(Early {
            workbook,
            cluster: cluster.clone(),
            waves: waves.clone(),
            is_taken: AtomicBool::new(false),
            bytes: OnceLock::new(),
        });
        self.0.push(early.clone());
        // Nobody waits for it if the run fails.
        rayon::spawn(move || early.build_unless_taken());
    }

    /// As [`Run::write`] for each part, on all cores. Long jobs start first, and waits come last.
    pub fn write(
        self,
        run: &Run,
        parts: &[Part],
        sink: impl Fn(&str, &[u8]) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let early = self.0.iter().cloned();
        let is_late = |part: &Part| self.0.iter().all(|e| *part != Part::Workbook(e.workbook));
        let late = parts.iter().copied().filter(is_late);
        let jobs = (early.clone().map(Job::Build))
            .chain(late.map(Job::Write))
            .chain(early.map(Job::WriteBuilt));
        jobs.par_bridge().try_for_each(|job| match job {
            Job::Build(early) => {
                early.build_unless_taken();
                Ok(())
            }
            Job::Write(part) => run.write(part, &mut &sink),
            Job::WriteBuilt(early) => sink(early.workbook.path(), early.bytes()),
        })
    }
}
