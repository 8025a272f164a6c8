//! `index.html` in a real browser. It needs `chromium` on the PATH, or its path in `$CHROMIUM`.

#![cfg(all(feature = "cli", unix))]

mod common;

use std::os::unix::fs::MetadataExt;

use common::Scratch;

/// Loads the page in a frame as wide as a phone, points at a marker, and writes down what it sees.
const PROBE: &str = r#"<iframe src="plots/index.html" width="360" height="700" onload="
  const page = this.contentDocument, point = page.querySelector('.tips circle');
  point.scrollIntoView({block: 'center'});
  const box = point.getBoundingClientRect();
  page.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)
    .dispatchEvent(new PointerEvent('pointerover', {bubbles: true}));
  const tip = page.getElementById('tip');
  document.body.textContent = 'SEEN' + JSON.stringify({
    tip: tip.hidden ? null : tip.textContent,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    outside: page.querySelectorAll('[src], link:not([href^=data]), a:not([href^=\'#\'])').length,
    scripts: page.scripts.length,
    plots: page.querySelectorAll('figure svg').length,
    first: page.querySelector('li').textContent,
  }) + 'SEEN';"></iframe>"#;

#[test]
#[ignore = "needs Chromium"]
fn the_page_stands_alone_fits_a_phone_and_shows_a_points_value() {
    let dir = Scratch::new();
    let hostile = "</script><script src=x></script>";
    dir.write(
        "plots/a.json",
        include_str!("data/results/format-1.json").replace("std-stable", hostile),
    );
    dir.run("report", &[]).ends(0, &[]);
    dir.write("probe.html", PROBE);

    let mut browser =
        std::process::Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    browser.args(["--disable-background-networking", "--disable-component-update"]);
    browser.args(["--allow-file-access-from-files", "--dump-dom"]);
    // Chromium refuses to run as root with its sandbox.
    if dir.path("probe.html").metadata().unwrap().uid() == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", dir.path("profile").display()));
    let dom =
        String::from_utf8(browser.arg(dir.path("probe.html")).output().unwrap().stdout).unwrap();
    let seen: serde_json::Value =
        serde_json::from_str(dom.split("SEEN").nth(1).expect(&dom)).expect(&dom);

    assert!(
        seen["tip"].as_str().is_some_and(|tip| tip.contains(", n = ") && tip.contains("s (")),
        "{seen}"
    );
    assert!(seen["first"].as_str().unwrap().contains("grow"), "{seen}");
    let counts = ["overflow", "outside", "scripts", "plots"].map(|key| seen[key].as_u64().unwrap());
    assert_eq!(counts, [0, 0, 1, 8], "{seen}");
}
