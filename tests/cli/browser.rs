//! Headless Chromium, which must be on the PATH or named in `$CHROMIUM`.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Loads `page` in a frame `width` pixels wide, and gives what the JavaScript `body` returns. In
/// it, `page` is the document and `frame` its window.
pub(crate) fn probe(page: &Path, width: u32, body: &str) -> Value {
    let (probe, name) = (page.with_file_name("probe.html"), page.file_name().unwrap().display());
    let html = format!(
        r#"<script>
        function look(page, frame) {{ {body} }}
        function tell(frame) {{
          let seen;
          try {{ seen = look(frame.document, frame); }} catch (error) {{ seen = `${{error}}`; }}
          // The dump would turn these characters into entities.
          const escape = (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0");
          const json = JSON.stringify(seen).replace(/[<>&@\u00a0]/g, escape);
          document.body.textContent = "@" + "@" + json + "@" + "@";
        }}
        </script>
        <iframe src="{name}" width="{width}" height="700" onload="tell(this.contentWindow)"></iframe>"#
    );
    std::fs::write(&probe, html).unwrap();
    let dom = chromium(&probe, &["--allow-file-access-from-files", "--dump-dom"]);
    serde_json::from_str(dom.split("@@").nth(1).expect(&dom)).expect(&dom)
}

/// Prints `page`, and gives the PDF.
pub(crate) fn print(page: &Path) -> Vec<u8> {
    let pdf = page.with_extension("pdf");
    chromium(page, &["--no-pdf-header-footer", &format!("--print-to-pdf={}", pdf.display())]);
    std::fs::read(pdf).unwrap()
}

fn chromium(page: &Path, flags: &[&str]) -> String {
    let mut browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--no-first-run", "--window-size=1500,900"]);
    browser.args(["--disable-quic", "--disable-sync", "--disable-background-networking"]);
    browser.args(["--disable-component-update"]).args(flags);
    // Chromium refuses to run as root with its sandbox.
    if page.metadata().unwrap().uid() == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", page.with_file_name("profile").display()));
    String::from_utf8(browser.arg(page).output().expect("Chromium starts").stdout).unwrap()
}
