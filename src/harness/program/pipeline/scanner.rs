//! Just enough of the shell's grammar to tell where the commands of a pipeline begin and end.

use std::ops::Range;

/// The places of all commands in `script` that stand before a `|`.
pub(super) fn writers(script: &str) -> Vec<Range<usize>> {
    let mut scanner = Scanner { script, at: 0, writers: Vec::new(), here_documents: Vec::new() };
    scanner.commands();
    scanner.writers
}

struct Scanner<'a> {
    script: &'a str,
    at: usize,
    writers: Vec<Range<usize>>,
    /// The closing words of the here-documents that begin on the next line.
    here_documents: Vec<String>,
}

/// What the next word can be.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    /// A command's name, or a keyword.
    Command,
    Argument,
    /// A pattern of `case`, in which `|` and `)` mean something else.
    Pattern,
}

impl<'a> Scanner<'a> {
    /// Reads to the end of the script, or past the `)` that closes what is being read.
    fn commands(&mut self) {
        // Where the present command began, and the compound commands around it.
        let (mut start, mut around) = (None, Vec::new());
        let mut expect = Expect::Command;
        loop {
            self.skip_blanks();
            let here = self.at;
            if self.rest().is_empty() {
                return;
            } else if self.eat("#") {
                self.at += self.rest().iter().take_while(|&&byte| byte != b'\n').count();
            } else if expect == Expect::Pattern {
                if self.eat(")") {
                    (start, expect) = (None, Expect::Command);
                } else if !(self.eat("|") || self.eat("(") || self.line_break())
                    && self.word() == "esac"
                {
                    (start, expect) = (around.pop(), Expect::Command);
                }
            } else if self.eat(";;") {
                expect = Expect::Pattern;
            } else if self.eat("||") || self.eat(";") || self.eat("&") || self.line_break() {
                (start, expect) = (None, Expect::Command);
            } else if self.eat("|") {
                self.writers.extend(start.map(|start| start..here));
                (start, expect) = (None, Expect::Command);
            } else if self.eat(")") {
                return;
            } else if self.eat("(") {
                self.commands();
                (start, expect) = (start.or(Some(here)), Expect::Command);
            } else {
                let word = self.word();
                match if expect == Expect::Command { word } else { "" } {
                    "{" | "if" | "while" | "until" | "for" | "case" => {
                        around.push(here);
                        start = None;
                    }
                    "then" | "elif" | "else" | "do" | "!" => start = None,
                    "}" | "fi" | "done" | "esac" => start = around.pop(),
                    _ => (start, expect) = (start.or(Some(here)), Expect::Argument),
                }
                match word {
                    "case" if expect == Expect::Command => expect = Expect::Pattern,
                    "[[" => self.skip_past("]]"),
                    _ => {}
                }
            }
        }
    }

    /// Reads a word with all that is quoted or substituted in it, and at least one byte.
    fn word(&mut self) -> &'a str {
        let start = self.at;
        while let Some(next) = self.rest().first() {
            if self.at > start && b" \t\n;&|()".contains(next) {
                break;
            } else if self.eat("'") {
                self.skip_past("'");
            } else if self.eat("\"") {
                self.skip_quoted("\"");
            } else if self.eat("<<<") || self.eat(">&") || self.eat("<&") || self.eat(">|") {
                continue;
            } else if self.eat("<<-") || self.eat("<<") {
                self.skip_blanks();
                let closing = self.word().replace(['\'', '"', '\\'], "");
                self.here_documents.push(closing);
            } else {
                self.step();
            }
        }
        self.script.get(start..self.at).unwrap_or("")
    }

    /// Moves past one byte, or past the escape or substitution that begins here.
    fn step(&mut self) {
        if self.eat("$((") {
            let mut depth = 2;
            while let (1.., Some(byte)) = (depth, self.rest().first()) {
                depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
                self.at += 1;
            }
        } else if self.eat("$(") {
            self.commands();
        } else if self.eat("${") {
            self.skip_quoted("}");
        } else if self.eat("`") {
            self.skip_quoted("`");
        } else {
            self.at += if self.rest().starts_with(b"\\") { 2 } else { 1 };
        }
    }

    /// Moves past a line break and the here-documents after it, if there is one here.
    fn line_break(&mut self) -> bool {
        if !self.eat("\n") {
            return false;
        }
        for closing in std::mem::take(&mut self.here_documents) {
            for line in self.rest().split_inclusive(|&byte| byte == b'\n') {
                self.at += line.len();
                if line.trim_ascii() == closing.as_bytes() {
                    break;
                }
            }
        }
        true
    }

    /// Moves past `closing`, unless it is escaped or inside a substitution.
    fn skip_quoted(&mut self, closing: &str) {
        while !self.rest().is_empty() && !self.eat(closing) {
            self.step();
        }
    }

    fn skip_past(&mut self, closing: &str) {
        while !self.rest().is_empty() && !self.eat(closing) {
            self.at += 1;
        }
    }

    fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
    }

    /// Moves past `text`, if it comes next.
    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn rest(&self) -> &'a [u8] {
        self.script.as_bytes().get(self.at..).unwrap_or_default()
    }
}
