//! Commands with placeholders, and what the shell is given for them.

use crate::harness::benchmark::InputKey;

/// What stands for the placeholders in one run of a command.
#[derive(Default)]
pub(crate) struct Values {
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
    pub(super) fn of(key: InputKey) -> Self {
        Self { list: vec![("n", key.n.to_string()), ("seed", seed(key).to_string())] }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.list.push((name, value.to_string()));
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

/// Refuses a word in braces that is not among the `known` placeholders, since the program would
/// get it as it stands, and might well take it for 0.
pub(crate) fn check_placeholders(template: &str, known: &[&str]) -> Result<(), String> {
    let mut nesting = Vec::new();
    for (place, next) in template.char_indices() {
        let (before, rest) = template.split_at(place);
        follow(&mut nesting, before, next);
        let Some((name, _)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) else {
            continue;
        };
        let is_quoted = matches!(nesting.last(), Some(Within::Single | Within::Double));
        let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(is_word_character);
        // `${x}` is the shell's, `%{x}` curl's, `@{x}` and `^{x}` git's, and `\{x}` is escaped.
        let is_other_syntax = before.ends_with(['$', '%', '@', '^', '\\'])
            || is_quoted && is_other_language(template, before, name);
        if is_word && !known.contains(&name) && !is_other_syntax {
            let known =
                known.iter().map(|name| format!("{{{name}}}")).collect::<Vec<_>>().join(", ");
            return Err(format!(
                "has {{{name}}}, but the placeholders here are {known}. If the braces are meant \
                 for the program, put a space inside them, or write \\{{{name}\\}} outside quotes"
            ));
        }
    }
    Ok(())
}

/// Whether `{name}`, in quotes and after `before`, is code of a language that one-liners are in.
fn is_other_language(template: &str, before: &str, name: &str) -> bool {
    let uses =
        |word: &str| template.split(|c| !is_word_character(c)).filter(|&w| w == word).count();
    let is_awk =
        ["print", "next", "exit", "getline", "nextfile", "break", "continue"].contains(&name);
    // Perl's `$hash{key}`, and a regular expression's `\p{L}`.
    let is_subscript = before.trim_end_matches(is_word_character).ends_with(['$', '\\']);
    let in_f_string = ["f'", "f\"", "f\\\""].iter().any(|opening| before.contains(opening));
    is_awk
        || is_subscript
        || in_f_string && uses(name) > 1
        || uses("jq") > 0 && before.ends_with('\'')
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// 31 bits suit every language's seed, a Java `int` too.
pub(super) fn seed(key: InputKey) -> u64 {
    key.input_seed(0) >> 33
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
        let values = Values::of(InputKey { n: 10, ..InputKey::default() }).with("input", input);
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
    fn a_mistaken_placeholder_is_told_from_the_braces_of_other_languages() {
        let check = |template| check_placeholders(template, &["n", "seed"]);
        for mistaken in [
            "./a {n} {m}",
            "./a --size={size}",
            "./a \"{N}\"",
            "./a data{threads}.txt",
            "python3 -c 'm = {m}; print(m)'",
            "awk 'BEGIN { for (i = 0; i < {count}; i++) s++ }'",
        ] {
            assert!(check(mistaken).unwrap_err().contains("are {n}, {seed}."), "{mistaken}");
        }
        for meant in [
            "awk '{print}' ${x} \"${y}\" {n}",
            r"find . -exec echo {} {a,b} {1..3} \{m\} '{ m }' \;",
            r#"python3 -c 'x = {n}; print(f"{x}")'"#,
            r"perl -e '$h{key} =~ /\p{L}/' | jq '{name}'",
            "curl -w '%{time_total}' {seed}",
        ] {
            assert_eq!(check(meant), Ok(()), "{meant}");
        }
    }

    #[test]
    fn the_shells_own_braces_work() {
        assert_eq!(printed("echo ${n} $(({n} + ${n})) {m}", ""), "10 20 {m}\n");
        assert_eq!(printed("n=3; echo ${n} {n}", ""), "3 10\n");
    }
}
