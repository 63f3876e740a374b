//! A plan's output folder, and its `run.sh`.

use super::{Kafka, Layout, brokers::tethered, layout_of, succeed, text_of, wait_for};
use reseat::{cluster::Leader, output::Manifest};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command},
};

pub struct Folder {
    pub path: PathBuf,
    pub manifest: Manifest,
    /// The cluster when the plan was made.
    pub before: Layout,
    connection: [String; 4],
}

impl Kafka {
    /// Collects the cluster and plans with the command.
    pub fn plan(&self, name: &str, arguments: &[&str]) -> Folder {
        let path = self.brokers.home.join(format!("plan $({name})"));
        let mut plan = Command::new(env!("CARGO_BIN_EXE_reseat"));
        let before = self.layout();
        plan.arg("plan").arg(self.brokers.home.join("cluster.txt"));
        plan.args(arguments).args(["--disk-size", "1G"]);
        succeed(plan.arg("--output-dir").arg(&path));
        let bin = self.brokers.bin.display().to_string();
        let server = self.brokers.bootstrap();
        Folder {
            manifest: Manifest::parse(&fs::read(path.join("plan.json")).unwrap()).unwrap(),
            connection: [
                "--bootstrap-server".into(),
                server,
                "--kafka-bin".into(),
                bin,
            ],
            before,
            path,
        }
    }

    /// Every replica is in its planned place and log dir, and every changed partition is led by its
    /// preferred leader. Nothing else has moved.
    pub fn assert_as_planned(&self, folder: &Folder) {
        let cluster = self.cluster();
        let (now, mut expected) = (layout_of(&cluster), folder.before.clone());
        let moves = folder.manifest.batches.iter().flat_map(|b| &b.partitions);
        let planned: Vec<_> = moves.chain(&folder.manifest.created).collect();
        assert!(!planned.is_empty(), "the plan changes nothing");
        for entry in planned {
            let name = format!("{}-{}", entry.topic, entry.partition);
            let before = expected.remove(&name).unwrap_or_default();
            let seat = |(&id, dir): (&u32, &String)| match dir.as_str() {
                "any" => before.iter().find(|old| old.0 == id).unwrap().clone(),
                _ => (id, dir.clone()),
            };
            let seats = entry.replicas.iter().zip(&entry.log_dirs).map(seat);
            expected.insert(name, seats.collect());
            let found = cluster.partition_by_name(&entry.topic, entry.partition);
            let partition = &cluster[found.unwrap()];
            assert_eq!(
                partition.leader,
                Leader::Broker(partition.replicas[0].broker)
            );
        }
        assert_eq!(now, expected);
        assert!(!folder.path.join(".running").exists());
    }
}

impl Folder {
    fn outcome(&self, arguments: &[&str], success: bool) -> String {
        let mut script = Command::new(self.path.join("run.sh"));
        let output = script
            .args(&self.connection)
            .args(arguments)
            .output()
            .unwrap();
        let text = text_of(&output);
        eprintln!("$ run.sh {}\n{text}", arguments.join(" "));
        assert_eq!(output.status.success(), success);
        text
    }

    /// Gives all that the script printed.
    pub fn run(&self, arguments: &[&str]) -> String {
        self.outcome(arguments, true)
    }

    pub fn fail(&self, arguments: &[&str]) -> String {
        self.outcome(arguments, false)
    }

    pub fn start(&self) -> Running {
        let log = self.path.join("printed.log");
        let file = File::create(&log).unwrap();
        let mut script = tethered(Path::new("bash"));
        script.args(["-c", r#""$@"; echo "exit $?""#, "run"]);
        script.arg(self.path.join("run.sh")).args(&self.connection);
        script.stdout(file.try_clone().unwrap()).stderr(file);
        Running {
            process: script.spawn().unwrap(),
            log,
        }
    }
}

/// `run.sh` in the background.
pub struct Running {
    process: Child,
    log: PathBuf,
}

impl Running {
    pub fn wait_until_it_says(&self, text: &str) {
        wait_for(text, || {
            let printed = fs::read_to_string(&self.log).unwrap();
            let has_ended = printed.contains("\nexit ");
            assert!(printed.contains(text) || !has_ended, "never said {text}");
            printed.contains(text)
        });
    }
}

/// Kills the script and its tools without warning.
impl Drop for Running {
    fn drop(&mut self) {
        _ = self.process.wait();
        let printed = fs::read_to_string(&self.log).unwrap_or_default();
        println!("$ run.sh &\n{printed}");
    }
}
