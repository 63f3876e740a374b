//! Four brokers with two log dirs each, in three racks. Broker 1 is also the controller.

use super::{succeed, wait_for};
use std::{
    env,
    fs::{self, File},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{self, Child, Command, Stdio},
};

const VERSION: &str = "4.3.2";
/// Names that would break, or run, if a script took them for code.
const RACKS: [&str; 3] = ["a $(exit 1)", "b'\"", "c`false`"];
const LOG_DIRS: [&str; 2] = ["one", "two '\"$(exit 1);{x}*"];

pub struct Brokers {
    /// Kafka's tools.
    pub bin: PathBuf,
    /// Holds the data, and the logs to read after a failure.
    pub home: PathBuf,
    /// The controller's, and then each broker's by id.
    ports: Vec<u16>,
    running: [Option<Child>; 4],
}

impl Brokers {
    pub fn start() -> Self {
        let version = env::var("KAFKA_VERSION").unwrap_or(VERSION.to_owned());
        let install = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kafka/install.sh");
        let bin = succeed(Command::new("bash").arg(install).arg(&version));
        let name = format!("{}-{version}", env!("CARGO_CRATE_NAME"));
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = fs::remove_dir_all(&home);
        fs::create_dir_all(&home).unwrap();
        // Below the ports that the system hands out, so none is taken before its broker is up.
        let ports = (20_000 + (process::id() % 1000) as u16 * 10)..32_000;
        let is_free = |&port: &u16| TcpListener::bind(("127.0.0.1", port)).is_ok();
        let mut brokers = Self {
            bin: bin.trim_end().into(),
            ports: ports.filter(is_free).take(5).collect(),
            running: Default::default(),
            home,
        };
        (1..=4).for_each(|id| brokers.format(id));
        brokers.revive();
        let offsets = "--create --topic __consumer_offsets --replica-assignment 1:2:3,2:3:1";
        let options = offsets
            .split(' ')
            .chain(["--config", "cleanup.policy=compact"]);
        succeed(brokers.tool("topics").args(options));
        brokers
    }

    pub fn bootstrap(&self) -> String {
        format!("127.0.0.1:{}", self.ports[1])
    }

    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(self.bin.join(format!("kafka-{name}.sh")));
        command.arg("--bootstrap-server").arg(self.bootstrap());
        command
    }

    pub fn log_dir(&self, id: usize, which: usize) -> String {
        format!("{}/{id}/{}", self.home.display(), LOG_DIRS[which])
    }

    fn properties(&self, id: usize) -> PathBuf {
        self.home.join(format!("{id}.properties"))
    }

    fn format(&self, id: usize) {
        let (controller, port) = (self.ports[0], self.ports[id]);
        let (roles, second_listener) = match id {
            1 => (
                "broker,controller",
                format!(",CONTROLLER://127.0.0.1:{controller}"),
            ),
            _ => ("broker", String::new()),
        };
        let (home, rack) = (self.home.display(), RACKS[(id - 1) % 3]);
        let log_dirs = [0, 1].map(|which| self.log_dir(id, which)).join(",");
        let own = format!(
            "node.id={id}
            process.roles={roles}
            broker.rack={rack}
            controller.quorum.voters=1@127.0.0.1:{controller}
            listeners=PLAINTEXT://127.0.0.1:{port}{second_listener}
            advertised.listeners=PLAINTEXT://127.0.0.1:{port}
            log.dirs={log_dirs}
            metadata.log.dir={home}/{id}/metadata\n"
        );
        fs::write(
            self.properties(id),
            own + include_str!("../server.properties") + crate::BROKER_SETTINGS,
        )
        .unwrap();
        let mut format = Command::new(self.bin.join("kafka-storage.sh"));
        format.args(["format", "--cluster-id=cmVzZWF0LXRlc3QtY2x1cw", "--config"]);
        succeed(format.arg(self.properties(id)));
    }

    /// Starts each broker that is down, and waits for all four.
    pub fn revive(&mut self) {
        for id in 1..=4 {
            if self.running[id - 1].is_none() {
                let log = self.home.join(format!("{id}.log"));
                let log = File::options().create(true).append(true).open(log).unwrap();
                let mut server = tethered(&self.bin.join("kafka-server-start.sh"));
                server.arg(self.properties(id));
                server.stdout(log.try_clone().unwrap()).stderr(log);
                self.running[id - 1] = Some(server.spawn().unwrap());
            }
        }
        wait_for("four brokers", || self.count_live() == 4);
    }

    /// Kills it without warning, and waits until the controller has noticed.
    pub fn kill(&mut self, id: usize) {
        self.running[id - 1].take().unwrap().wait().unwrap();
        wait_for("the broker to be fenced", || self.count_live() == 3);
    }

    fn count_live(&self) -> usize {
        let listing = self.tool("broker-api-versions").output().unwrap().stdout;
        String::from_utf8_lossy(&listing).matches("(id: ").count()
    }
}

/// A program that is killed when its standard input closes: at `Child::wait`, when the `Child` is
/// dropped, or when the tests end in any way at all.
pub fn tethered(program: &Path) -> Command {
    let mut command = Command::new("bash");
    let tether = r#"trap : INT TERM HUP; set -m; "$@" </dev/null & read -r; kill -KILL -- "-$!" 2>&-; wait 2>&-"#;
    command.args(["-c", tether, "tether"]).arg(program);
    command.stdin(Stdio::piped());
    command
}
