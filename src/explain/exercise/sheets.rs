//! The sheets of a class: the questions, the solutions and the key.

use super::question::{Expected, Prompt, Question};
use crate::explain::render::{bare_svg, document, paragraphs};
use crate::report::escape::{cell, markup};

const STYLE: &str = include_str!("sheets.css");

/// The questions, each on a page of its own in print. On a screen, a student can have answers
/// checked if they are `checkable`.
pub(crate) fn questions(questions: &[Question], checkable: bool) -> String {
    let page = |question: &Question| {
        let tasks = paragraphs(&question.posed.captions);
        let form = if checkable { form(question) } else { String::new() };
        format!(
            "<h2>{}</h2><p class=\"name\">Name:</p>{tasks}<figure>{}</figure>{form}",
            markup(&question.posed.title),
            bare_svg(&question.posed)
        )
    };
    sheet("Questions", questions, &page, if checkable { include_str!("try.js") } else { "" })
}

/// The solutions, each with its question, its answer, its drawing and its steps.
pub(crate) fn solutions(questions: &[Question]) -> String {
    let page = |question: &Question| {
        let steps = Vec::from_iter(question.solution_text.lines().map(markup)).join("\n");
        format!(
            "<h2>Solution {}</h2><p>Question: {}</p><p><b>Answer: {}</b></p><figure>{}</figure><pre>{steps}</pre>",
            question.id,
            markup(&question.summary),
            markup(&question.answer),
            bare_svg(&question.solution)
        )
    };
    sheet("Solutions", questions, &page, "")
}

/// A table of each question's id, the question and its answer.
pub(crate) fn key(questions: &[Question]) -> String {
    let mut table = csv::Writer::from_writer(b"id,question,answer\n".to_vec());
    for Question { id, summary, answer, .. } in questions {
        table
            .write_record([id, summary, answer].map(|text| cell(text)))
            .expect("a vector takes all");
    }
    String::from_utf8(table.into_inner().expect("a vector takes all")).expect("the cells are text")
}

fn sheet(
    title: &str,
    questions: &[Question],
    page: &dyn Fn(&Question) -> String,
    script: &str,
) -> String {
    let link = |Question { id, .. }: &Question| format!("<a href=\"#{id}\">{id}</a> ");
    let section = |question: &Question| {
        format!("<section id=\"{}\">{}</section>\n", question.id, page(question))
    };
    let (title, links) = match questions {
        [only] => (only.id.clone(), String::new()),
        _ => (
            title.into(),
            format!(
                "<nav><h1>{title}</h1>{}</nav>\n",
                String::from_iter(questions.iter().map(link))
            ),
        ),
    };
    document(&title, STYLE, &(links + &String::from_iter(questions.iter().map(section))), script)
}

/// The script shows the form. Each prompt has a fingerprint of each item of its answer, so that the
/// first wrong item can be named although the page does not hold the answer.
fn form(question: &Question) -> String {
    let prompt = |(index, Prompt { words, expected }): (usize, &Prompt)| {
        let field = |hint: &str| format!(r#"<input placeholder="{hint}" aria-label="{words}">"#);
        let (kind, items, control): (_, Vec<String>, _) = match expected {
            Expected::Numbers(numbers) => {
                ("numbers", numbers.iter().map(i128::to_string).collect(), field(""))
            }
            Expected::Move(from, to) => {
                ("move", vec![from.to_string(), to.to_string()], field("such as B to A"))
            }
            Expected::Leaves(marked) => {
                let boxes = (0..marked.len())
                    .map(|leaf| format!(r#"<label><input type="checkbox">{leaf}</label>"#));
                ("leaves", marked.iter().map(bool::to_string).collect(), boxes.collect())
            }
            Expected::Choice(options, right) => {
                let options =
                    String::from_iter(options.iter().map(|option| format!("<option>{option}")));
                (
                    "choice",
                    vec![right.to_string()],
                    format!(r#"<select aria-label="{words}"><option>{options}</select>"#),
                )
            }
        };
        let prints = items.iter().enumerate().map(|(place, item)| {
            fingerprint(&format!("{item} {place} {index} {}", question.id)).to_string()
        });
        let prints = Vec::from_iter(prints).join(" ");
        format!("<li data-kind=\"{kind}\" data-prints=\"{prints}\"><p>{words}</p>{control}</li>\n")
    };
    format!(
        "<form hidden autocomplete=\"off\"><h3>Try it</h3><ol>{}</ol><button>Check</button> <output aria-live=\"polite\"></output></form>",
        String::from_iter(question.prompts.iter().enumerate().map(prompt))
    )
}

/// FNV-1a, as in `try.js`. It keeps an answer from a glance at the source. It is no secret, since
/// anyone can try all answers.
fn fingerprint(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
