//! The page's worker, without a browser: jobs in, replies out, through JSON as in the page.

mod given;

use reseat::{
    input::{InputFile, Options, print},
    message::Lang,
    output::Review,
    plan::Cause,
    project::Share,
    request::{Place, Request},
    sample::Sample,
    web::{
        Download, Job, Reply, Session, Summary,
        edit::{SeatEdit, edit_seats},
        table::{Column, Query, Window},
    },
};
use serde::{Serialize, de::DeserializeOwned};
use std::ops::Range;

const PARTITIONS: usize = 90;

struct Page {
    session: Session,
    /// How often a stage has reported.
    reports: usize,
}

fn wired<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn files() -> Vec<InputFile> {
    let sample = Sample {
        partitions: PARTITIONS,
        ..Sample::default()
    };
    print::files(&sample.cluster())
}

fn load(earlier: usize) -> Job {
    let options = Options::default();
    Job::Load { options, earlier }
}

fn raise() -> Request {
    Request {
        replica_count: Some(3),
        disk_threshold: "99".parse().unwrap(),
        ..Request::default()
    }
}

fn fingerprint(review: Option<Review>) -> String {
    let review = review.unwrap();
    let work = review
        .work()
        .unwrap_or_else(|| panic!("{:?}", review.verdict));
    work.fingerprint.clone()
}

impl Page {
    fn with(files: Vec<InputFile>) -> Self {
        Self::loading(files, 0).0
    }

    /// The last `earlier` of the files are the earlier snapshot.
    fn loading(files: Vec<InputFile>, earlier: usize) -> (Self, Summary) {
        let mut page = Self {
            session: Session::default(),
            reports: 0,
        };
        match page.ask(load(earlier), files).0 {
            Reply::Loaded(Ok(summary)) => (page, summary),
            other => panic!("{other:?}"),
        }
    }

    fn link(&mut self, request: &Request, share: Share, files: Vec<InputFile>) -> String {
        match self.ask(Job::Link(request.clone(), share), files).0 {
            Reply::Link(Ok(link)) => link,
            other => panic!("{other:?}"),
        }
    }

    /// A new worker with the saved plan of a link, the link's request, and its input files with
    /// the number of earlier ones.
    fn following(link: String) -> (Self, Request, (Vec<InputFile>, usize)) {
        let (reply, mut files) = Page::with(Vec::new()).ask(Job::Open(Some(link)), Vec::new());
        let Reply::Opened {
            request,
            earlier,
            has_plan: true,
            ..
        } = reply
        else {
            panic!("{reply:?}");
        };
        let page = Page::with(files.split_off(files.len() - 1));
        (page, *request, (files, earlier))
    }

    fn ask(&mut self, job: Job, files: Vec<InputFile>) -> (Reply, Vec<InputFile>) {
        let (reply, files) = self
            .session
            .answer(wired(&job), files, &mut |_| self.reports += 1);
        (wired(&reply), files)
    }

    fn plan(&mut self, request: &Request) -> Option<Review> {
        match self.ask(Job::Plan(request.clone()), Vec::new()).0 {
            Reply::Planned(review) => review.map(|review| *review),
            other => panic!("{other:?}"),
        }
    }

    fn rows(&mut self, request: Option<&Request>, query: &Query, range: Range<usize>) -> Window {
        match self
            .ask(
                Job::Rows(request.cloned(), query.clone(), range),
                Vec::new(),
            )
            .0
        {
            Reply::Rows(window) => window,
            other => panic!("{other:?}"),
        }
    }

    fn download(&mut self, request: &Request, what: Download) -> Vec<u8> {
        let (reply, mut saved) = self.ask(Job::Download(request.clone(), what), files());
        saved.pop().unwrap_or_else(|| panic!("{reply:?}")).bytes
    }
}

#[test]
fn a_request_for_nothing_plans_nothing_and_gives_no_zip() {
    let mut page = Page::with(files());
    assert_eq!(page.plan(&Request::default()), None);
    let (reply, saved) = page.ask(Job::Download(Request::default(), Download::Zip), Vec::new());
    assert!(matches!(reply, Reply::Refused(_)) && saved.is_empty());
}

#[test]
fn a_failed_load_forgets_the_cluster() {
    let mut page = Page::with(files());
    let (reply, _) = page.ask(load(0), vec![InputFile::new("a", "what?")]);
    assert!(matches!(reply, Reply::Loaded(Err(_))));
    assert!(matches!(
        page.ask(Job::Plan(raise()), Vec::new()).0,
        Reply::NoCluster
    ));
}

#[test]
fn a_download_is_for_its_own_request_whatever_was_planned_last() {
    let chinese = Request {
        lang: Lang::Zh,
        ..raise()
    };
    let fresh = Page::with(files()).download(&chinese, Download::Zip);
    for last in [
        raise(),
        Request {
            replica_count: Some(4),
            ..raise()
        },
    ] {
        let mut page = Page::with(files());
        page.plan(&last);
        assert!(page.download(&chinese, Download::Zip) == fresh);
    }
}

#[test]
fn a_link_brings_its_plan_to_a_new_worker() {
    let mut sender = Page::with(files());
    let sent = fingerprint(sender.plan(&raise()));
    let link = sender.link(&raise(), Share::Everything, files());
    let (mut colleague, request, inputs) = Page::following(link);
    assert_eq!(inputs, (files(), 0));
    assert_eq!(fingerprint(colleague.plan(&request)), sent);
    assert!(colleague.reports >= 3, "the gates ran again");
    let other = Request {
        replica_count: Some(4),
        ..request
    };
    assert_ne!(fingerprint(colleague.plan(&other)), sent);
}

#[test]
fn windows_cover_every_row_once_in_the_chosen_order() {
    let mut page = Page::with(files());
    let query = Query {
        sort: Column::Size,
        descending: true,
        ..Query::default()
    };
    let windows = (0..PARTITIONS)
        .step_by(10)
        .map(|at| page.rows(Some(&raise()), &query, at..at + 10));
    let mut rows: Vec<_> = windows.flat_map(|window| window.rows).collect();
    assert!(rows.is_sorted_by(|a, b| a.size >= b.size));
    assert!(
        rows.iter()
            .all(|row| row.after.len() == 3 && row.cause == Some(Cause::Raise))
    );
    assert_eq!(
        page.rows(Some(&raise()), &query, 500..510).rows,
        rows[PARTITIONS - 10..]
    );
    rows.sort_by_key(|row| (row.topic.clone(), row.partition));
    assert_eq!(
        rows,
        page.rows(Some(&raise()), &Query::default(), 0..PARTITIONS)
            .rows
    );
}

#[test]
fn a_search_finds_names_and_brokers_before_or_after() {
    let mut page = Page::with(files());
    let all = page
        .rows(Some(&raise()), &Query::default(), 0..PARTITIONS)
        .rows;
    let topic = all[0].topic.clone();
    let query = Query {
        search: format!(" {}- Broker:2", topic.to_uppercase()),
        ..Query::default()
    };
    let mut expected = all;
    expected.retain(|row| row.topic == topic && row.after.iter().any(|place| place.broker == 2));
    assert!(!expected.is_empty());
    assert_eq!(
        page.rows(Some(&raise()), &query, 0..PARTITIONS).rows,
        expected
    );

    let changed = Query {
        changed_only: true,
        ..Query::default()
    };
    assert_eq!(page.rows(Some(&raise()), &changed, 0..1).total, PARTITIONS);
    assert_eq!(page.rows(None, &changed, 0..1).total, 0);
}

#[test]
fn edits_by_hand_reach_the_plan() {
    let mut page = Page::with(files());
    let mut request = raise();
    let mut edit = |change| {
        let row = page
            .rows(Some(&request), &Query::default(), 0..1)
            .rows
            .remove(0);
        edit_seats(&mut request, &row, change);
        fingerprint(page.plan(&request));
        page.rows(Some(&request), &Query::default(), 0..1)
            .rows
            .remove(0)
    };
    let planned = edit(SeatEdit::Release);
    let [first, second, third] = <[Place; 3]>::try_from(planned.after.clone()).unwrap();
    let broker = (1..)
        .find(|&id| planned.after.iter().all(|place| place.broker != id))
        .unwrap();
    let spare = Place {
        broker,
        path: Some("/data2".into()),
    };

    assert_eq!(
        edit(SeatEdit::Lead(2)).after,
        [third.clone(), first.clone(), second.clone()]
    );
    assert_eq!(edit(SeatEdit::Add(spare.clone())).after[3], spare);
    assert_eq!(edit(SeatEdit::Remove(0)).after, [first, second, spare]);
    let locked = edit(SeatEdit::Lock);
    assert_eq!((locked.after, locked.cause), (planned.before.clone(), None));
    assert_eq!(edit(SeatEdit::Release), planned);
}
