//! The output folder: nothing is lost, mixed or left half written.

use super::*;

const REFUSED: &str = "OUTPUT_OVERWRITES_INPUT";

#[test]
fn an_earlier_plan_moves_whole_into_previous() {
    let desk = Desk::small();
    desk.pass(&format!("{PLAN} --strategy per_topic"));
    desk.write("out/.state/note", "from run.sh");
    let first = desk.tree("out");
    desk.write("out/notes.txt", "the user's own");
    assert_eq!(
        desk.pass(&format!("{PLAN} --strategy single_file")).json["previous"],
        "out/previous/1"
    );
    assert!(desk.tree("out/previous/1") == first);
    assert_eq!(desk.names("out/json"), ["all_partitions.json"]);
    assert_eq!(desk.pass(PLAN).json["previous"], "out/previous/2");
    assert_eq!(desk.text("out/notes.txt"), "the user's own");
}

#[test]
fn a_stage_sets_aside_only_its_own_and_later_files() {
    let desk = Desk::small();
    desk.pass(PLAN);
    desk.pass(MERGE);
    let left: Vec<_> = desk
        .names("out")
        .into_iter()
        .filter(|name| !name.starts_with("previous"))
        .collect();
    assert_eq!(
        left,
        [
            "broker_updated.xlsx",
            "topic.xlsx",
            "topic_all.xlsx",
            "topic_new.xlsx"
        ]
    );
    assert!(
        desk.path("out/previous/1/run.sh").exists()
            && !desk.path("out/previous/1/topic.xlsx").exists()
    );
}

#[test]
fn a_blocked_run_leaves_the_earlier_plan() {
    let desk = Desk::small();
    desk.pass(PLAN);
    desk.refuse(&format!("{PLAN} --replica-count 4"), 2, "NO_OTHER_BROKER");
}

#[test]
fn an_unfinished_run_keeps_its_folder() {
    let desk = Desk::small();
    desk.pass(PLAN);
    assert!(desk.text("out/run.sh").contains("/.running"));
    desk.write("out/.running", "");
    for command in [PLAN, ALLOCATE, MERGE, EMIT] {
        desk.refuse(command, 2, "UNSAFE").mentions("not finished");
    }
}

#[test]
fn no_input_is_replaced_through_a_link_or_from_inside_a_folder() {
    let desk = Desk::small();
    assert!(
        desk.shell("mkdir out b c; ln -s ../topic.csv out/topic.xlsx")
            .status
            .success()
    );
    desk.refuse(PLAN, 1, REFUSED);
    desk.shell("cp topic.csv b/topic.xlsx; ln -s b/topic.xlsx alias; ln -s c d; mkdir c/json; cp topic.csv c/json");
    desk.refuse("plan alias broker.csv -o b/../b", 1, REFUSED);
    desk.refuse("plan c/json/topic.csv broker.csv -o d", 1, REFUSED);
    desk.refuse(
        "plan topic.csv broker.csv -o new --save-project ./broker.csv",
        1,
        REFUSED,
    );
    desk.refuse("export alias broker.csv -o b", 1, REFUSED);
}

#[test]
fn a_saved_project_replaces_no_file_of_a_plan() {
    let desk = Desk::small();
    let saving = |file| format!("{PLAN} --save-project {file}");
    desk.refuse(&saving("./out/plan.json"), 1, "BAD_PARAM");
    assert!(!desk.path("out").exists());
    desk.pass(&saving("out/saved.reseat"));
    desk.shell("ln -s out alias");
    for file in ["alias/run.sh", "out/json/new", "out/previous/1/plan.json"] {
        desk.refuse(&saving(file), 1, "BAD_PARAM");
    }
}

#[test]
fn only_the_workbooks_are_left_out_on_request() {
    let desk = Desk::small();
    desk.pass(PLAN);
    desk.pass("plan topic.csv broker.csv -o lean --no-workbooks");
    let mut all = desk.tree("out");
    assert_eq!(
        all.extract_if(.., |name, _| name.ends_with(".xlsx"))
            .count(),
        4
    );
    assert_eq!(desk.tree("lean"), all);
}

#[test]
fn workbooks_built_during_planning_equal_those_of_a_restored_plan() {
    let desk = Desk::with_cluster(&Sample::default().cluster());
    for (folder, change) in [
        ("real", "--replica-count 3"),
        ("imagined", "--add-broker 9 --rack 9=zone-a --rebalance"),
    ] {
        desk.pass(&format!(
            "plan cluster.txt {change} -o {folder} --save-project {folder}.reseat"
        ));
        desk.pass(&format!("plan {folder}.reseat -o {folder}-again"));
        assert!(desk.tree(folder) == desk.tree(&format!("{folder}-again")));
    }
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let desk = Desk::small();
    // A limit on file size stands in for a full disk.
    let full = format!("trap '' XFSZ; ulimit -f 4; reseat {PLAN}");
    assert_eq!(desk.said(&full).json["reason"], "OUTPUT_FAILED");
    assert!(!desk.path("out").exists());
    desk.pass(PLAN);
    let before = desk.tree("out");
    assert_eq!(desk.said(&full).code, Some(1));
    assert!(desk.tree("out") == before);
    desk.write("out/previous", "a file in the way");
    desk.refuse(PLAN, 1, "OUTPUT_FAILED");
    desk.refuse(
        "plan topic.csv broker.csv -o topic.csv/out",
        1,
        "OUTPUT_FAILED",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_unwritable_folder_keeps_its_plan() {
    // Root writes anywhere unless it gives up that right.
    let user = "$( ((EUID)) || echo setpriv --bounding-set=-dac_override)";
    // The last is met only when `run.sh` and `plan.json` have already left.
    for folder in ["out", "out/previous", "out/json"] {
        let desk = Desk::small();
        desk.pass(PLAN);
        let before = desk.tree("out");
        let said = desk.said(&format!(
            "mkdir -p {folder}; chmod -w {folder}; {user} reseat {PLAN}; chmod u+w {folder}"
        ));
        assert_eq!(said.json["reason"], "OUTPUT_FAILED");
        said.mentions("Permission denied");
        assert!(desk.tree("out") == before, "{folder}");
    }
}

#[test]
fn a_single_file_that_cannot_be_written_leaves_the_earlier_one() {
    let desk = Desk::small();
    desk.write("saved/audit.html", "earlier");
    let report = "check topic.csv broker.csv --plan out/json/* --report saved/audit.html";
    desk.pass(PLAN);
    let said = desk.said(&format!("trap '' XFSZ; ulimit -f 4; reseat {report}"));
    assert_eq!(said.json["reason"], "OUTPUT_FAILED");
    assert_eq!(desk.names("saved"), ["audit.html"]);
    assert_eq!(desk.text("saved/audit.html"), "earlier");
}

#[test]
fn a_kill_while_writing_leaves_the_earlier_plan() {
    let desk = Desk::small();
    desk.pass(PLAN);
    let before = desk.tree("out");
    // Here the same limit kills the process in the middle of a file.
    assert!(
        !desk
            .shell(&format!(
                "ulimit -c 0 -f 4; reseat {PLAN} --replica-count 3"
            ))
            .status
            .success()
    );
    let mut after = desk.tree("out");
    assert!(after.keys().any(|name| name.starts_with(".reseat-new")));
    after.retain(|name, _| !name.starts_with(".reseat-"));
    assert!(after == before);
    desk.pass(PLAN);
    assert!(desk.tree("out/previous/1") == before);
    assert!(desk.names("out").iter().all(|name| !name.starts_with('.')));
}

#[test]
fn a_kill_while_files_change_places_is_made_good_by_the_next_run() {
    for held in [".reseat-old", ".reseat-ready"] {
        let desk = Desk::small();
        desk.pass(PLAN);
        let whole = desk.tree("out");
        desk.shell(&format!(
            "cd out; mkdir {held}; mv run.sh plan.json json {held}"
        ));
        desk.pass(&format!("{PLAN} --replica-count 3"));
        assert!(desk.tree("out/previous/1") == whole);
    }
}

#[test]
fn two_runs_do_not_write_at_once() {
    let desk = Desk::small();
    desk.write("out/.reseat-lock", "");
    let lock = fs::File::open(desk.path("out/.reseat-lock")).unwrap();
    lock.lock().unwrap();
    desk.refuse(PLAN, 1, "OUTPUT_FAILED")
        .mentions("Another reseat");
}

#[test]
fn a_filled_in_template_is_not_replaced() {
    let desk = Desk::new();
    desk.pass("templates");
    desk.pass("templates");
    assert_eq!(
        desk.sheet("topic_template.xlsx")[0][..4],
        ["Topic", "PartitionCount", "Partition", "Broker ID"]
    );
    desk.write("broker_template.xlsx", "somebody's work");
    desk.refuse("templates", 1, "OUTPUT_FAILED");
}
