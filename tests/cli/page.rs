//! `index.html` in real browsers.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::Scratch;

const PHONE: (u32, u32) = (390, 720);
const DESK: (u32, u32) = (1400, 900);
/// A4 less the page's margins, in CSS pixels.
const PAPER: (u32, u32) = (688, 1000);

/// What the scripts below share. `plots` are the figures of the first experiment.
const HELPERS: &str = r#"
    const all = (selector, within = page) => [...within.querySelectorAll(selector)];
    const plots = all("figure", page.querySelector("section"));
    const named = (name, within) => all("button", within).find((b) => (b.ariaLabel ?? b.textContent) === name);
    const tips = (plot) => all(".tip", plot).map((tip) => tip.dataset.tip);
    // Firefox pads the rectangle of a text in a plot, so this goes by the letters.
    const box = (element) => {
      if (element.tagName !== "text") return element.getBoundingClientRect();
      const [first, last] = [0, element.getNumberOfChars() - 1].map((at) => element.getExtentOfChar(at));
      const corners = [[first.x, first.y], [last.x + last.width, last.y + last.height]];
      const [from, to] = corners.map(([x, y]) => new DOMPoint(x, y).matrixTransform(element.getScreenCTM()));
      return { left: from.x, top: from.y, right: to.x, bottom: to.y };
    };
    const unfold = async () => {
      all("details").forEach((details) => (details.open = true));
      for (let frames = 0; frames < 3; frames++) await new Promise(frame.requestAnimationFrame);
    };
"#;

/// The page of two experiments. In the first, a variant's name is markup. In the second, one
/// variant overtakes another.
fn page(dir: &Scratch) -> PathBuf {
    let saved = include_str!("../data/results/format-1.json");
    dir.write("plots/a.json", saved.replace("std-stable", "</script><script src=x></script>"));
    let row = |n: f64| format!("{n},{:e},{:e}\n", 1e-9 * n * n, 1e-7 * n);
    let rows = String::from_iter((2..14).map(|power| row(2f64.powi(power))));
    dir.write("t.csv", format!("n,square (s),=linear (s)\n{rows}"));
    dir.run("fit t.csv --out plots", &[]).ends(0, &[]);
    dir.run("report", &[]).ends(0, &[]);
    dir.path("plots/index.html")
}

/// Runs `script` in each browser, and holds what it returns to `expected`.
#[track_caller]
fn assert_sees(window: (u32, u32), script: &str, expected: Value) {
    let dir = Scratch::new();
    let page = page(&dir);
    for browser in Browser::all() {
        assert_eq!(
            browser.probe(&page, window, &format!("{HELPERS}{script}")),
            expected,
            "{browser:?}"
        );
    }
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn on_a_phone_it_opens_with_the_answer_and_can_be_read_and_tapped() {
    let script = r##"
        const card = page.querySelector(".card"), section = page.querySelector("section");
        const seen = {
          verdict: card.querySelector("strong").textContent,
          first_screen: card.querySelector("svg").getBoundingClientRect().bottom <= frame.innerHeight,
          unfolded: ["figure", "table"].map((tag) => all(tag, section).filter((e) => !e.closest("details")).length),
          outside: all("[src], link:not([href^=data]), a:not([href^='#'])").length,
          scripts: all("script:not([type])").length,
        };
        await unfold();
        const pixels = (text) => parseFloat(frame.getComputedStyle(text).fontSize) * text.getScreenCTM().a;
        const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const isCramped = (text) => box(text).left < box(text.ownerSVGElement).left - 1
          || box(text).right > box(text.ownerSVGElement).right + 1
          || all("text", text.ownerSVGElement).some((other) => other !== text && overlaps(box(text), box(other)));
        frame.scrollTo(0, page.body.scrollHeight);
        return {
          ...seen,
          tiny_text: all("figure text").filter((text) => pixels(text) < 12).length,
          cramped: all("figure text").filter(isCramped).map((text) => text.textContent),
          tiny_buttons: all("button").filter((button) => button.checkVisibility() && box(button).height < 44).length,
          overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
          way_back: page.elementFromPoint(40, 20).textContent,
        };"##;
    let expected = json!({
        "verdict": "grows as n log n", "first_screen": true, "unfolded": [3, 1], "outside": 0,
        "scripts": 1, "tiny_text": 0, "cramped": [], "tiny_buttons": 0, "overflow": 0,
        "way_back": "Overview",
    });
    assert_sees(PHONE, script, expected);
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn every_marker_tells_its_own_figures_to_pointer_keyboard_and_table() {
    let script = r#"
        await unfold();
        const tooltip = page.getElementById("tip"), missed = { pointer: [], keyboard: [], table: [] };
        let markers = 0;
        for (const plot of plots) {
          const canvas = plot.querySelector(".canvas"), reached = new Set();
          canvas.scrollIntoView({ block: "center" });
          for (const tip of all(".tip", plot)) {
            const { x, y, width, height } = tip.getBoundingClientRect();
            const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
            page.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new PointerEvent("pointermove", at));
            if (tooltip.hidden || !tooltip.textContent.includes(tip.dataset.tip)) missed.pointer.push(tip.dataset.tip);
            markers++;
          }
          for (const key of ["Escape", ...tips(plot).map(() => "ArrowRight")]) {
            canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
            if (!tooltip.hidden) reached.add(tooltip.textContent.split("\n")[0]);
          }
          missed.keyboard.push(...tips(plot).filter((tip) => canvas.tabIndex !== 0 || !reached.has(tip)));
          const rows = all("tbody tr", plot).map((row) => all("td", row).map((cell) => cell.textContent));
          const isInTable = (tip) => rows.some(([name, place, value, low, high]) =>
            tip.startsWith(name) && tip.endsWith(` = ${place}: ${value}` + (low && low !== "–" ? ` (${low} to ${high})` : "")));
          missed.table.push(...tips(plot).filter((tip) => !isInTable(tip)));
        }
        return { ...missed, many: markers > 50 };"#;
    assert_sees(DESK, script, json!({"pointer": [], "keyboard": [], "table": [], "many": true}));
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_hidden_series_leaves_every_plot_and_takes_its_crossovers_along() {
    let script = r#"
        const section = all("section").at(-1), [time] = all("figure", section);
        const state = () => ({
          names: [...new Set(tips(section).map((tip) => tip.split(", n")[0]))].sort(),
          top: all("text[text-anchor=end]", time).at(-1).textContent,
          crossover_in_legend: all(".legend li:not([hidden])", time).some((item) => /square/.test(item.textContent) && /linear/.test(item.textContent)),
        });
        const [first, elsewhere] = [state(), tips(plots[0]).length];
        named("square", time).click();
        const hidden = state();
        named("only this: square", time).click();
        const only = state().names;
        named("Show all", time).click();
        return { first, hidden, only, restored: JSON.stringify(state()) === JSON.stringify(first),
                 others_untouched: tips(plots[0]).length === elsewhere };"#;
    let all = ["=linear", "=linear overtakes square", "square"];
    let expected = json!({
        "first": {"names": all, "top": "100 ms", "crossover_in_legend": true},
        "hidden": {"names": ["=linear"], "top": "1 ms", "crossover_in_legend": false},
        "only": ["square"], "restored": true, "others_untouched": true,
    });
    assert_sees(DESK, script, expected);
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_plot_is_saved_as_it_is_shown_and_a_table_as_numbers() {
    let script = r#"
        const section = all("section").at(-1), [time] = all("figure", section);
        const saved = (name, within) => new Promise((done) => {
          frame.HTMLAnchorElement.prototype.click = async function () {
            done([this.download, await (await fetch(this.href)).blob()]);
          };
          named(name, within).click();
        });
        named("square", time).click();
        const [[svgName, svg], [pngName, png]] = [await saved("Save as SVG", time), await saved("Save as PNG", time)];
        const words = all("text", new DOMParser().parseFromString(await svg.text(), "image/svg+xml")).map((text) => text.textContent);
        const picture = await createImageBitmap(png), paper = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        paper.drawImage(picture, 0, 0);
        const dots = new Uint32Array(paper.getImageData(0, 0, picture.width, picture.height).data.buffer);
        const lines = async (within) => (await (await saved("Save as CSV", within))[1].text()).split("\r\n");
        const [bySize, figures] = [await lines(section.querySelector(".by-size").closest("div:not(.scroll)")), await lines(time)];
        return {
          names: [svgName, pngName],
          in_svg: ["t: t(n)", "=linear", "square"].map((word) => words.includes(word)),
          png_width: picture.width,
          blue_and_orange: [0xffb27200, 0xff005ed5].map((colour) => dots.includes(colour)),
          by_size: [bySize[0], bySize[9]],
          formula: figures[13],
          unsaved: all("table").length - all("button").filter((b) => b.textContent === "Save as CSV").length,
        };"#;
    let expected = json!({
        "names": ["t_time.svg", "t_time.png"], "in_svg": [true, true, false], "png_width": 2040,
        "blue_and_orange": [false, true], "unsaved": 0, "formula": "'=linear,4,4e-7",
        "by_size": ["n,time (seconds),t ÷ n^2 (seconds),t(2n)/t(n)", "1024,0.00105,1e-9,4.00"],
    });
    assert_sees(DESK, script, expected);
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn in_print_nothing_is_cut_off_and_no_sheet_is_wasted() {
    // Paper has no scroll bars, so whatever reaches past its edge is lost.
    let script = r#"
        for (const rule of page.styleSheets[0].cssRules) {
          if (rule.media?.mediaText === "print") rule.media.mediaText = "all";
        }
        await unfold();
        const isCut = (part) => box(part).right > page.documentElement.clientWidth + 1;
        return all("table, svg, pre, li, text").filter(isCut).map((part) => part.outerHTML.slice(0, 200));"#;
    assert_sees(PAPER, script, json!([]));

    let dir = Scratch::new();
    let pdf = String::from_utf8_lossy(&crate::browser::print(&page(&dir))).into_owned();
    let sheets = pdf.matches("/Type /Page\n").count();
    assert!((3..=5).contains(&sheets), "the cards and two experiments take {sheets} sheets");
}
