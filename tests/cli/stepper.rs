//! The page of `--html` in a real browser.

use crate::common::Scratch;
use serde_json::json;

/// Steps to the end by the key and back by the button, and writes down what it sees on the way.
const WALK: &str = r##"
  const press = (key) => frame.dispatchEvent(new frame.KeyboardEvent("keydown", { key }));
  const click = (id) => page.getElementById(id).click();
  const shown = (selector) => [...page.querySelectorAll(selector)]
    .filter((part) => !part.closest("[display=none]") && part.getClientRects().length > 0);
  const drawn = () => shown("main text").map((text) => text.textContent).join(" ");
  const state = () => shown("#steps p").map((step) => step.textContent) + "|" + drawn();
  const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const box = (selector) => page.querySelector(selector).getBoundingClientRect();

  const count = +page.getElementById("slider").max, states = [state()];
  let lost = 0, overflow = 0, crowded = 0;
  for (let step = 1; step <= count; step++) {
    press("ArrowRight");
    states.push(state());
    lost += !overlaps(box("#cursor"), box("main"));
    crowded += shown("#steps li").length !== 1;
    overflow = Math.max(overflow, page.documentElement.scrollWidth - page.documentElement.clientWidth);
  }
  const end = drawn();
  click("next");
  let differing = 0;
  for (let step = count; step >= 0; step--) {
    differing += state() !== states[step];
    step % 2 ? click("back") : press("ArrowLeft");
  }
  const stuck = states.filter((seen, step) => seen === states[step - 1]).length;
  const jumps = [["End", count], ["Home", 0]].map(([key, step]) => (press(key), state() === states[step]));
  const outside = page.querySelectorAll("[src], [href]:not([href^=data])").length;
  return { count, start: states[0], end, jumps, errors: { lost, overflow, crowded, differing, stuck, outside } };
"##;

#[test]
#[ignore = "needs Chromium"]
fn every_page_steps_to_its_answer_and_back_on_a_phone_and_on_a_desk() {
    let ten = "5, 4, -7, 2, 5, 5, -20, 4, 7, -1";
    for (command, input, width, steps, answer) in [
        ("sort", ten, 360, 59, "Sorted: -20, -7, -1, 2, 4, 4, 5, 5, 5, 7"),
        ("subarray", ten, 1400, 27, "left 9 right 11 across 14"),
        ("hanoi 3", "", 360, 10, "move 7: disk 1"),
        ("recurrence 2T(n/2)+n", "", 1400, 6, "= 80"),
        ("tree", "[[3,12,8],[2,4,6],[14,5,2]]", 360, 17, "≤ 2 α: 3 β: +∞ → 2"),
    ] {
        let dir = Scratch::new();
        let line = format!("{command} --html steps.html");
        dir.pipe(&Vec::from_iter(line.split(' ')), input.as_bytes()).ends(0, &[]);
        for browser in crate::browser::Browser::all() {
            let seen = browser.probe(&dir.path("steps.html"), (width, 700), WALK);
            let none = json!({ "lost": 0, "overflow": 0, "crowded": 0, "differing": 0, "stuck": 0, "outside": 0 });
            assert_eq!(seen["errors"], none, "{command}: {seen}");
            assert_eq!([&seen["count"], &seen["jumps"]], [&json!(steps), &json!([true, true])]);
            let shows = |moment: &str| seen[moment].as_str().unwrap().contains(answer);
            assert!(!shows("start") && shows("end"), "{command}: {seen}");
        }
    }
}
