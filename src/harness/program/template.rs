//! Commands with placeholders, and what the shell is given for them.

use crate::harness::benchmark::Draw;

/// What stands for the placeholders in one run of a command.
pub(super) struct Values {
    list: Vec<(&'static str, String)>,
}

/// A command that is ready to run.
pub(super) struct Filled {
    pub(super) script: String,
    /// For each `${n}` or the like. That is the shell's own syntax, so it is left to the shell: the
    /// command may as well set a variable of that name itself.
    pub(super) variables: Vec<(&'static str, String)>,
}

/// What the shell is inside of, at some place in a command.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Single,
    Double,
    /// `$(…)` or `(…)`, where quoting starts afresh.
    Brackets,
}

impl Values {
    /// For a generator, which has neither threads nor an input.
    pub(super) fn of(draw: Draw) -> Self {
        Self { list: vec![("n", draw.n.to_string()), ("seed", seed(draw).to_string())] }
    }

    pub(super) fn with(mut self, name: &'static str, value: String) -> Self {
        self.list.push((name, value));
        self
    }

    /// Each value arrives as it is, whether its placeholder stands in quotes or not.
    pub(super) fn fill(&self, template: &str) -> Filled {
        let mut filled = Filled { script: String::new(), variables: Vec::new() };
        let (mut nesting, mut rest) = (Vec::new(), template);
        while let Some(next) = rest.chars().next() {
            let within = nesting.last().copied();
            let named = self.list.iter().find_map(|(name, value)| {
                Some((*name, value, rest.strip_prefix('{')?.strip_prefix(name)?.strip_prefix('}')?))
            });
            match named {
                Some((name, value, _)) if cfg!(unix) && filled.script.ends_with('$') => {
                    filled.variables.push((name, value.clone()));
                }
                Some((_, value, after)) => {
                    filled.script.push_str(&escape(value, within));
                    rest = after;
                    continue;
                }
                None => follow(&mut nesting, &filled.script, next),
            }
            filled.script.push(next);
            rest = &rest[next.len_utf8()..];
        }
        filled
    }
}

/// 31 bits suit every language's seed, a Java `int` too.
pub(super) fn seed(draw: Draw) -> u64 {
    draw.input_seed(0) >> 33
}

/// Follows the shell through the character `next`, which comes after `before`.
fn follow(nesting: &mut Vec<Within>, before: &str, next: char) {
    let escaped = cfg!(unix) && before.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
    match (nesting.last(), next) {
        (Some(Within::Single), '\'') => drop(nesting.pop()),
        (Some(Within::Single), _) => {}
        _ if escaped => {}
        (Some(Within::Double), '"') | (Some(Within::Brackets), ')') => drop(nesting.pop()),
        (Some(Within::Double), '(') if before.ends_with('$') => nesting.push(Within::Brackets),
        (Some(Within::Double), _) => {}
        (_, '"') => nesting.push(Within::Double),
        (_, '(') => nesting.push(Within::Brackets),
        (_, '\'') if cfg!(unix) => nesting.push(Within::Single),
        _ => {}
    }
}

fn escape(value: &str, within: Option<Within>) -> String {
    match within {
        _ if value.bytes().all(|byte| byte.is_ascii_digit()) => value.into(),
        None | Some(Within::Brackets) => quote(value),
        _ if cfg!(windows) => value.into(),
        Some(Within::Single) => value.replace('\'', r"'\''"),
        Some(Within::Double) => ['\\', '"', '$', '`']
            .iter()
            .fold(value.into(), |text, c| text.replace(*c, &format!("\\{c}"))),
    }
}

/// `word` as one word of a shell command.
pub(crate) fn quote(word: &str) -> String {
    if cfg!(windows) {
        return format!("\"{word}\"");
    }
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn printed(template: &str, input: &str) -> String {
        let values = Values::of(Draw { n: 10, ..Draw::default() }).with("input", input.into());
        let Filled { script, variables } = values.fill(template);
        let ran = std::process::Command::new("sh").args(["-c", &script]).envs(variables).output();
        String::from_utf8(ran.unwrap().stdout).unwrap()
    }

    #[test]
    fn a_path_reaches_the_program_whole_in_any_quotes() {
        let words =
            ["{input}", "\"{input}\"", "'{input}'", "\"${input}\"", r#""$(printf %s {input})""#];
        for path in ["/tmp/a b/input", r#"/it's "$HOME" `x` \ {n} é"#] {
            for word in words {
                for before in ["", r#": \" "'" '\'; "#] {
                    let template = format!("{before}printf '<%s>' {word}");
                    assert_eq!(printed(&template, path), format!("<{path}>"), "{template}");
                }
            }
        }
    }

    #[test]
    fn the_shells_own_braces_work() {
        assert_eq!(printed("echo ${n} $(({n} + ${n})) {m}", ""), "10 20 {m}\n");
        assert_eq!(printed("n=3; echo ${n} {n}", ""), "3 10\n");
    }
}
