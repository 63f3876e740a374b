//! Trunk's last step: packs the module, its glue and the styles into one HTML file.
//!
//! `reseat.html` carries a Content-Security-Policy that forbids every connection. In a release
//! build `index.html` is the same file. In a debug build it has no policy, so that
//! `trunk serve` can reload it.

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use std::{env, error::Error, fs, io::Write, path::PathBuf};

const MOST_BYTES: usize = 3_000_000;

struct Parts {
    style: String,
    script: String,
    /// Gzipped, in base64.
    wasm: String,
}

impl Parts {
    fn policy(&self) -> String {
        let hash = |text: &str| STANDARD.encode(Sha256::digest(text));
        format!(
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
             connect-src 'none'; script-src 'sha256-{}' 'wasm-unsafe-eval'; worker-src blob:; \
             style-src 'sha256-{}'; style-src-attr 'unsafe-inline'; img-src data:; \
             base-uri 'none'; form-action 'none'\">",
            hash(&self.script),
            hash(&self.style),
        )
    }

    fn fill(&self, template: &str) -> String {
        let program = format!(
            "<script type=\"application/gzip\" id=\"wasm\">{}</script>\n\
             <script type=\"module\">{}</script>",
            self.wasm, self.script
        );
        template
            .replace("<!-- style -->", &format!("<style>{}</style>", self.style))
            .replace("<!-- program -->", &program)
    }
}

/// Browsers hash an inline script or style after they have turned CRLF into LF.
fn read_text(path: impl Into<PathBuf>) -> std::io::Result<String> {
    Ok(fs::read_to_string(path.into())?.replace("\r\n", "\n"))
}

fn styles() -> std::io::Result<String> {
    let entries = fs::read_dir("style")?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<_> = entries.collect::<std::io::Result<_>>()?;
    // The page's own styles come last, to win over those that it shares with the report.
    paths.sort_by_key(|path| (path.to_string_lossy().contains("page"), path.clone()));
    paths.iter().map(read_text).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let staging = PathBuf::from(env::var("TRUNK_STAGING_DIR")?);
    let release = env::var("TRUNK_PROFILE")? == "release";
    let (glue, wasm) = (staging.join("page.js"), staging.join("page_bg.wasm"));

    let level = if release { 9 } else { 1 };
    let mut gzip = GzEncoder::new(Vec::new(), Compression::new(level));
    gzip.write_all(&fs::read(&wasm)?)?;
    let parts = Parts {
        style: styles()?,
        script: format!(
            "function glue() {{\n{}\nreturn wasm_bindgen;\n}}\n{}",
            read_text(&glue)?,
            read_text("src/web/boot.js")?
        ),
        wasm: STANDARD.encode(gzip.finish()?),
    };
    if parts.script.contains("</script") || parts.script.contains("<!--") {
        return Err("the script would end its own element".into());
    }

    let template = read_text("index.html")?;
    let lines = template.split_inclusive('\n');
    let template: String = lines.filter(|line| !line.contains("data-trunk")).collect();
    let page = parts.fill(&template.replace("<!-- policy -->", &parts.policy()));
    if release && page.len() > MOST_BYTES {
        return Err(format!("the page has {} bytes, over {MOST_BYTES}", page.len()).into());
    }

    let index = staging.join("index.html");
    if release {
        fs::write(&index, &page)?;
    } else {
        fs::write(&index, parts.fill(&read_text(&index)?))?;
    }
    fs::write(staging.join("reseat.html"), page)?;
    fs::remove_file(glue)?;
    fs::remove_file(wasm)?;
    Ok(())
}
