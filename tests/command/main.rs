//! The real `reseat` binary, run on files as a user would.

mod contract;
mod faults;
mod fingerprints;
mod folder;
mod manual;
mod mistakes;
mod regression;
mod requests;
mod stages;

use calamine::{Reader, Xlsx};
use reseat::{cluster::Cluster, input::print, sample::Sample};
use serde_json::Value;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

const RESEAT: &str = env!("CARGO_BIN_EXE_reseat");
const TOPIC_HEADER: &str = "Topic,Partition,Broker ID,Path,Size(GB)";
const BROKER_HEADER: &str = "Broker ID,Path,Total(GB),Used(GB),Rack";
const PLAN: &str = "plan topic.csv broker.csv -o out";
const ALLOCATE: &str = "allocate --topic topic.csv --broker broker.csv --output-dir out";
const MERGE: &str = "merge --main out/topic.xlsx --new out/topic_new.xlsx --output-dir out";
const EMIT: &str = "emit --input out/topic_all.xlsx --output-dir out";

/// An empty working folder.
struct Desk(TempDir);

#[derive(Debug)]
struct Said {
    code: Option<i32>,
    json: Value,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `topic.csv` and `broker.csv`, from rows separated by white space.
    fn with_tables(topics: &str, brokers: &str) -> Self {
        let desk = Self::new();
        for (name, header, rows) in [
            ("topic.csv", TOPIC_HEADER, topics),
            ("broker.csv", BROKER_HEADER, brokers),
        ] {
            let rows: Vec<_> = rows.split_whitespace().collect();
            desk.write(name, format!("{header}\n{}\n", rows.join("\n")));
        }
        desk
    }

    /// Two partitions with one replica, and three brokers in three racks.
    fn small() -> Self {
        let brokers =
            "1,/d1,100,10,a 1,/d2,100,0,a 2,/d1,100,20,b 2,/d2,100,0,b 3,/d1,100,0,c 3,/d2,100,5,c";
        Self::with_tables("orders,0,1,/d1,10 orders,1,2,/d1,20", brokers)
    }

    /// With Kafka's text for this cluster in `cluster.txt`.
    fn with_cluster(cluster: &Cluster) -> Self {
        let desk = Self::new();
        desk.snapshot("cluster.txt", cluster);
        desk
    }

    fn snapshot(&self, name: &str, cluster: &Cluster) {
        let texts: Vec<_> = print::files(cluster)
            .into_iter()
            .map(|file| file.bytes)
            .collect();
        self.write(name, texts.concat());
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// Every file below a folder, by relative path.
    fn tree(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        fn walk(root: &Path, folder: &Path, files: &mut BTreeMap<String, Vec<u8>>) {
            for path in fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
            {
                if path.is_dir() {
                    walk(root, &path, files);
                } else {
                    let name = path.strip_prefix(root).unwrap().display().to_string();
                    files.insert(name, fs::read(path).unwrap());
                }
            }
        }
        let mut files = BTreeMap::new();
        walk(&self.path(name), &self.path(name), &mut files);
        files
    }

    fn names(&self, folder: &str) -> Vec<String> {
        self.tree(folder).into_keys().collect()
    }

    /// The cells of a workbook's first sheet.
    fn sheet(&self, name: &str) -> Vec<Vec<String>> {
        let mut workbook: Xlsx<_> = calamine::open_workbook(self.path(name)).unwrap();
        let range = workbook.worksheet_range_at(0).unwrap().unwrap();
        range
            .rows()
            .map(|row| row.iter().map(ToString::to_string).collect())
            .collect()
    }

    /// The final replica list of each partition that `out/plan.json` changes.
    fn placed(&self) -> BTreeMap<String, Vec<u64>> {
        let mut placed = BTreeMap::new();
        for batch in items(&self.json("out/plan.json")["batches"]) {
            let file = self.json(&format!("out/{}", batch["file"].as_str().unwrap()));
            for entry in items(&file["partitions"]) {
                let name = format!(
                    "{}-{}",
                    entry["topic"].as_str().unwrap(),
                    entry["partition"]
                );
                placed.insert(
                    name,
                    serde_json::from_value(entry["replicas"].clone()).unwrap(),
                );
            }
        }
        placed
    }

    /// Runs a line of shell in which `reseat` is the binary under test.
    fn shell(&self, line: &str) -> std::process::Output {
        let folder = Path::new(RESEAT).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell
            .args(["-c", line])
            .env("PATH", path)
            .current_dir(self.0.path());
        shell.output().unwrap()
    }

    /// Standard output must be exactly one JSON object.
    fn said(&self, line: &str) -> Said {
        let output = self.shell(line);
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Said {
            code: output.status.code(),
            json: serde_json::from_slice(&output.stdout).expect(&stderr),
            stderr,
        }
    }

    #[track_caller]
    fn pass(&self, arguments: &str) -> Said {
        let said = self.said(&format!("reseat {arguments}"));
        assert_eq!(
            (said.code, said.json["status"].as_str()),
            (Some(0), Some("PASS")),
            "{}",
            said.stderr
        );
        said
    }

    /// The command fails for this reason, and changes no file.
    #[track_caller]
    fn refuse(&self, arguments: &str, code: i32, reason: &str) -> Said {
        let before = self.tree("");
        let said = self.said(&format!("reseat {arguments}"));
        assert_eq!(
            (said.code, said.json["reason"].as_str()),
            (Some(code), Some(reason)),
            "{}",
            said.stderr
        );
        assert_eq!(said.json["status"], "FAIL");
        assert!(before == self.tree(""), "files changed");
        said
    }
}

impl Said {
    fn check(&self, id: &str) -> &str {
        let checks = items(&self.json["validation"]["checks"]);
        let check = checks.iter().find(|check| check["check"] == id);
        check.unwrap()["status"].as_str().unwrap()
    }

    fn stat(&self, name: &str) -> &Value {
        &self.json["stats"][name]
    }

    /// Both people and scripts are told this.
    #[track_caller]
    fn mentions(&self, words: &str) -> &Self {
        assert!(self.stderr.contains(words), "{}", self.stderr);
        assert!(self.json.to_string().contains(words), "{}", self.json);
        self
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// Factor 3 on brokers 1 to 6, with broker 7 empty. The first topic is `orders`.
fn sample() -> Cluster {
    let sample = Sample {
        partitions: 120,
        factor: 3,
        brokers: 7,
        empty_brokers: 1,
        fill: reseat::units::Percent::whole(25),
        ..Sample::default()
    };
    let mut cluster = sample.cluster();
    let first = cluster
        .topics
        .iter_mut()
        .find(|topic| topic.name.starts_with("orders"));
    first.unwrap().name = "orders".into();
    cluster
}
