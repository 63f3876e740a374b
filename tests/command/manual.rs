//! The examples in the README and the manual work as printed.
//!
//! Each `$ reseat` line of a `console` block must pass. A block starts in a fresh folder that holds
//! `cluster.txt`, `topic.xlsx`, `broker.xlsx`, and each earlier block of its page that has a file
//! name after its language.

use super::*;

fn folder_for_examples(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_cluster(&sample());
    let single = Sample {
        partitions: 120,
        factor: 1,
        fill: reseat::units::Percent::whole(10),
        ..Sample::default()
    };
    for table in reseat::output::export_tables(&single.cluster()) {
        desk.write(&table.path, table.bytes);
    }
    files.iter().for_each(|(name, text)| desk.write(name, text));
    desk
}

/// Gives how many commands it ran.
fn run_page(page: &Path) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    let (mut files, mut count) = (Vec::new(), 0);
    for (info, body) in blocks.filter_map(|block| block.split_once('\n')) {
        if let Some((_, name)) = info.split_once(' ') {
            files.push((name, body));
        } else if info == "console" {
            let desk = folder_for_examples(&files);
            let joined = body.replace("\\\n", " ");
            let commands = joined
                .lines()
                .filter_map(|line| line.trim_start().strip_prefix("$ "));
            for line in commands.filter(|line| line.starts_with("reseat ")) {
                let output = desk.shell(line);
                let stderr = String::from_utf8_lossy(&output.stderr);
                assert!(
                    output.status.success(),
                    "{}: {line}\n{stderr}",
                    page.display()
                );
                count += 1;
            }
        }
    }
    count
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|own| own == "md"));
    pages.chain(["README.md".into()]).collect()
}

#[test]
fn every_example_passes() {
    assert!(pages().iter().map(|page| run_page(page)).sum::<usize>() >= 15);
}

#[test]
fn the_manual_names_every_flag_and_every_check() {
    let (desk, page) = (Desk::new(), fs::read_to_string("docs/command.md").unwrap());
    for command in
        "plan inspect check progress collect templates export allocate merge emit".split(' ')
    {
        let help =
            String::from_utf8(desk.shell(&format!("reseat {command} --help")).stdout).unwrap();
        let words = help.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(page.contains(flag), "{command} {flag}");
        }
    }
    for rule in reseat::check::Rule::ALL {
        assert!(page.contains(&format!("| {} |", rule.id())), "{rule:?}");
    }
}
