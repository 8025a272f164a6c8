//! The pages of `--html` and of `exercise`, in real browsers.

use serde_json::json;

use crate::browser::Browser;
use crate::common::Scratch;

const TEN: &str = "5, 4, -7, 2, 5, 5, -20, 4, 7, -1";

/// Each page's name, its command, its input, and words that only its last step may show.
const PAGES: [(&str, &str, &str, &str); 13] = [
    ("sort", "sort", TEN, "Sorted: -20, -7"),
    ("subarray", "subarray", TEN, "sum 14"),
    ("hanoi", "hanoi 3", "", "7 moves"),
    ("recurrence", "recurrence 2T(n/2)+3n", "", "n log n"),
    ("uneven", "recurrence T(n/3)+T(2n/3)+n", "", "n log n"),
    ("tree", "tree", "[[3,12,8],[2,4,6],[14,5,2]]", "value 3"),
    ("quicksort", "explain quicksort", TEN, "Sorted: -20, -7"),
    ("selection", "explain selection", TEN, "rank 5 is 4"),
    ("karatsuba", "explain karatsuba", "1234 5678", "7006652"),
    ("strassen", "explain strassen", "[[1,2],[3,4]] [[5,6],[7,8]]", "[19 22; 43 50]"),
    ("fft", "explain fft", "1 2 3 4 0 0 0 0", "X = 10"),
    ("closest-pair", "explain closest-pair --seed 1", "", "The closest points are"),
    ("tictactoe", "explain tictactoe", "xoxo.x.o.", "A best move"),
];

/// For the scripts below. `errors` collects what is wrong.
const TOOLS: &str = r##"
  const errors = [];
  const expect = (holds, what) => holds || errors.length > 20 || errors.push(what);
  const press = (key) => frame.document.body.dispatchEvent(new frame.KeyboardEvent("keydown", { key, bubbles: true }));
  const find = (selector) => frame.document.querySelector(selector);
  const shown = (selector) => [...frame.document.querySelectorAll(selector)]
    .filter((part) => !part.closest("[display=none]") && part.getClientRects().length > 0);
  const box = (part) => part.getBoundingClientRect();
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
"##;

fn pages() -> Scratch {
    let dir = Scratch::new();
    for (name, command, input, _) in PAGES {
        let line = format!("{command} --html {name}.html");
        dir.pipe(&Vec::from_iter(line.split(' ')), input.as_bytes()).ends(0, &[]);
    }
    dir
}

/// Runs `script` on `page` in each browser, and expects no errors.
fn check(dir: &Scratch, page: &str, script: &str) {
    let answers = json!(PAGES.map(|(name, _, _, answer)| [name, answer]));
    let body = format!("const pages = {answers}; {TOOLS} {script}; return errors;");
    for browser in Browser::all() {
        assert_eq!(browser.probe(&dir.path(page), (1280, 720), &body), json!([]), "{browser:?}");
    }
}

#[test]
#[ignore = "needs a browser"]
fn at_every_step_the_highlighted_part_and_its_labels_are_in_the_window() {
    let script = r##"
      for (const [name] of pages) for (const [width, height] of [[390, 720], [844, 340], [1280, 590]]) {
        frame = await open(`${name}.html`, width, height);
        const whole = { left: 0, top: 0, right: width, bottom: height };
        const labels = () => new Set(shown("main text").filter((text) => /^[αβ]/.test(text.textContent)));
        for (let step = 1; step <= find("#slider").max; step++) {
          const [before, at] = [labels(), `${name} in ${width}×${height}, step ${step}`];
          press("ArrowRight");
          const [main, cursor] = [find("main"), box(find("#cursor"))];
          const { left, top } = box(main);
          const room = { left, top, right: left + main.clientWidth + 1, bottom: top + main.clientHeight };
          expect(within(room, whole) && within(cursor, room), `${at}: the cursor is out of view`);
          const changed = [...labels()].filter((label) => !before.has(label));
          expect(changed.every((label) => within(box(label), room)), `${at}: α or β is out of view`);
          const parts = shown("#steps p, #steps svg, nav button, #counter");
          expect(parts.every((part) => within(box(part), whole)), `${at}: the step is out of view`);
          expect(find("main .current").getScreenCTM().a * 13 >= (width > 1000 ? 11.9 : 7), `${at}: tiny text`);
        }
      }
      for (const [width, height, least] of [[1280, 720, 17], [1920, 1080, 26]]) {
        frame = await open("tree.html", width, height);
        const size = find("main .current").getScreenCTM().a * 13;
        expect(size >= least, `a tree's text has ${size} px in ${width}×${height}`);
      }
    "##;
    check(&pages(), "sort.html", script);
}

#[test]
#[ignore = "needs a browser"]
fn every_page_steps_to_its_answer_and_back() {
    let script = r##"
      for (const [name, answer] of pages) {
        frame = await open(`${name}.html`, 1280, 720);
        const state = () => shown("#steps p, main text").map((part) => part.textContent).join("|");
        const words = () => shown("h1, #about, #conclusions, #steps p").map((part) => part.innerText);
        const givesAway = () => [frame.document.title, words(), state()].join().includes(answer);
        const [count, states] = [+find("#slider").max, [state()]];
        find("#about").open = true;
        expect(!givesAway(), `${name} starts with its answer`);
        for (let step = 1; step <= count; step++) {
          press(step % 2 ? " " : "ArrowRight");
          expect(find("#slider").value == step && shown("#steps li").length === 1, `${name} is not at step ${step}`);
          expect(find("#steps .current").value === step, `${name} prints step ${step} under another number`);
          states.push(state());
        }
        expect(givesAway(), `${name} ends without its answer`);
        find("#next").click();
        for (let step = count; step >= 0; step--) {
          expect(state() === states[step], `${name} differs on the way back, at step ${step}`);
          step % 2 ? find("#back").click() : press("ArrowLeft");
        }
        expect(!find("[src], [href]:not([href^=data])"), `${name} needs another file`);
      }
      frame = await open("hanoi.html", 390, 720);
      expect(shown("#steps svg rect").length > 3, "Hanoi starts without its disks");
    "##;
    check(&pages(), "sort.html", script);
}

#[test]
#[ignore = "needs a browser"]
fn the_address_follows_the_step_even_under_a_key_that_is_held_down() {
    let script = r##"
      const step = () => +find("#slider").value;
      const reloaded = () => new Promise((done) => { frame.frameElement.onload = done; frame.location.reload(); });
      for (const key of ["End", "Home", " ", " ", " "]) press(key);
      await reloaded();
      expect(frame.location.hash === "#3" && step() === 3, `a reload gives step ${step()}`);
      for (let turn = 0; turn < 150; turn++) ["ArrowRight", "ArrowLeft"].forEach(press);
      press("End");
      for (let waited = 0; waited < 300 && frame.location.hash !== `#${step()}`; waited++) await pause(100);
      expect(frame.location.hash === "#10", `the address is left at ${frame.location.hash}`);
    "##;
    let dir = Scratch::new();
    dir.run("hanoi 3 --html hanoi.html", &[]).ends(0, &[]);
    check(&dir, "hanoi.html", script);
}

#[test]
#[ignore = "needs a browser"]
fn a_student_is_told_where_the_first_mistake_is() {
    let dir = Scratch::new();
    for kind in ["tree", "sort", "subarray", "hanoi", "recurrence"] {
        let depth = if kind == "tree" { "--depth 3" } else { "" };
        dir.run(&format!("exercise {kind} {depth} --count 2 --out {kind}"), &[]).ends(0, &[]);
        dir.write(&format!("{kind}.html"), dir.read(&format!("{kind}/questions.html")));
    }
    // The first question of each kind, for the seed 1.
    let script = r##"
      const says = (words, ...answers) => {
        const fields = find("form").querySelectorAll("input:not([type]), select");
        answers.forEach((answer, at) => (fields[at].value = answer));
        find("form button").click();
        expect(find("output").value.includes(words), `${answers}: ${find("output").value}`);
        expect(frame.document.documentElement.scrollWidth <= 390, `${answers}: the page is too wide`);
      };
      const mark = (leaf) => shown(".leaf")[leaf].dispatchEvent(new frame.MouseEvent("click"));
      // [[[16,14],[2,14]],[[3,11],[19,10]]]
      frame = await open("tree.html", 390, 720);
      says("Leaf 6 is pruned");
      [3, 6, 7].forEach(mark);
      says("Leaf 3 is visited");
      mark(3);
      says("part 2. It is not 11", "11");
      says("Everything is right", " 14 ");
      // 81, 74, 10, 74, 19, 59, 98, 52
      frame = await open("sort.html", 390, 720);
      expect(shown("form li").length === 2, "later merges are shown too early");
      says("Now answer part 2", "74 81");
      says("part 3. Number 2 is not 81", "74 81", "[10, 74]", "10, 81, 74, 74");
      says("more numbers follow", "74 81", "10 74", "10 74 74");
      says("Everything is right", "74 81", "10 74", "10 74 74 81", "19 59", "52 98", "19 52 59 98", "10 19 52 59 74 74 81 98", "17");
      // 6, 5, -8, 5, -6, 2, 9, 0
      frame = await open("subarray.html", 390, 720);
      says("Everything is right", "11", "11", "13", "6 5 −8 5 -6 2 9");
      frame = await open("hanoi.html", 390, 720);
      says("part 3. The disk does not go to A", "A to B", "disk 2 from a to c", "BA");
      // T(n) = 4T(n/2) + 3n^2, T(1) = 3
      frame = await open("recurrence.html", 390, 720);
      says("part 7", "768", "768", "768", "768", "768", "3,840", "Θ(n^2)");
      says("Everything is right", "768", "768", "768", "768", "768", "3840", "Θ(n^2 log n)");
    "##;
    check(&dir, "tree.html", script);
}
