//! `index.html` in a real browser.

use std::path::PathBuf;

use crate::common::Scratch;
use serde_json::{Value, json};

const PHONE: u32 = 360;
/// A4 less the page's margins, in CSS pixels.
const PAPER: u32 = 688;

/// The page of two experiments, in which a variant's name is markup.
fn page(dir: &Scratch) -> PathBuf {
    let saved = include_str!("../data/results/format-1.json");
    dir.write("plots/a.json", saved.replace("std-stable", "</script><script src=x></script>"));
    dir.write("t.csv", crate::common::timings(|n| 1e-9 * n * n));
    dir.run("fit t.csv --out plots", &[]).ends(0, &[]);
    dir.run("report", &[]).ends(0, &[]);
    dir.path("plots/index.html")
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_it_stands_alone_fits_and_opens_with_the_answer() {
    let dir = Scratch::new();
    let look = r##"
        const card = page.querySelector(".card"), plot = card.querySelector("svg");
        const shrink = plot.getBoundingClientRect().width / plot.viewBox.baseVal.width;
        page.querySelectorAll("details").forEach((details) => (details.open = true));
        return {
          verdict: card.querySelector("li").textContent,
          cards: page.querySelectorAll(".card").length,
          first_screen: plot.getBoundingClientRect().bottom <= frame.innerHeight,
          legible: [...plot.querySelectorAll("text")].every(
            (text) => text.getAttribute("font-size") * shrink >= 8),
          overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
          outside: page.querySelectorAll("[src], link:not([href^=data]), a:not([href^='#'])").length,
          scripts: page.scripts.length,
        };"##;
    let expected = json!({
        "verdict": "textbook grows as n log n (counts; the clock agrees)",
        "cards": 2, "first_screen": true, "legible": true, "overflow": 0, "outside": 0, "scripts": 1,
    });
    assert_eq!(crate::browser::Browser::Chromium.probe(&page(&dir), (PHONE, 700), look), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_point_shows_its_value_and_a_legend_hides_its_series() {
    let dir = Scratch::new();
    let look = r#"
        const plot = page.querySelector("figure svg");
        const send = (element, event) => {
          element.scrollIntoView({ block: "center" });
          const { x, y, width, height } = element.getBoundingClientRect();
          page.elementFromPoint(x + width / 2, y + height / 2).dispatchEvent(event);
        };
        const points = (name) => [...plot.querySelectorAll(".tips circle")].filter((point) =>
          point.dataset.tip.startsWith(`${name}, n`) && point.getBoundingClientRect().width > 0);
        const shown = () => ["textbook", "textbook-par"].map((name) => points(name).length > 0);

        send(points("textbook").at(-1), new PointerEvent("pointerover", { bubbles: true }));
        const tip = page.getElementById("tip"), seen = { tip: !tip.hidden && tip.textContent };
        const entry = [...plot.querySelectorAll(".legend")]
          .find((entry) => entry.textContent.trim() === "textbook");
        send(entry, new MouseEvent("click", { bubbles: true }));
        seen.clicked = shown();
        entry.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        return { ...seen, entered: shown() };"#;
    let seen = crate::browser::Browser::Chromium.probe(&page(&dir), (1400, 700), look);
    let tip = seen["tip"].as_str().unwrap_or_default();
    assert!(tip.contains(", n = ") && tip.contains("s ("), "{seen}");
    assert_eq!([&seen["clicked"], &seen["entered"]], [&json!([false, true]), &json!([true, true])]);
}

#[test]
#[ignore = "needs Chromium"]
fn in_print_nothing_is_cut_off_and_no_sheet_is_wasted() {
    let dir = Scratch::new();
    let page = page(&dir);
    // Paper has no scroll bars, so whatever reaches past its edge is lost.
    let look = r#"
        for (const rule of page.styleSheets[0].cssRules) {
          if (rule.media?.mediaText === "print") rule.media.mediaText = "all";
        }
        const edge = page.documentElement.clientWidth + 1;
        const all = [...page.querySelectorAll("table, svg, pre, li, text")];
        return all.filter((part) => part.getBoundingClientRect().right > edge).map((p) => p.outerHTML);"#;
    assert_eq!(
        crate::browser::Browser::Chromium.probe(&page, (PAPER, 700), look),
        Value::Array(Vec::new())
    );

    let pdf = String::from_utf8_lossy(&crate::browser::print(&page)).into_owned();
    let sheets = pdf.matches("/Type /Page\n").count();
    assert!((3..=7).contains(&sheets), "the cards and two experiments take {sheets} sheets");
}
