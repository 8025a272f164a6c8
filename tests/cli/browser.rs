//! Pages in a headless browser: Chromium and Firefox, on the PATH or named in `$CHROMIUM` and
//! `$FIREFOX`. A small server on the loopback address gives the browser the page, and takes the
//! answer of a script that has looked at it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use serde_json::Value;

/// Only a browser that hangs comes near this.
const PATIENCE: Duration = Duration::from_secs(240);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Browser {
    Chromium,
    Firefox,
}

impl Browser {
    /// Both, or the one that `$ONLY_BROWSER` names.
    pub(crate) fn all() -> Vec<Self> {
        let only = std::env::var("ONLY_BROWSER").unwrap_or_default();
        let is_wanted =
            |browser: &Self| only.is_empty() || only.eq_ignore_ascii_case(&format!("{browser:?}"));
        [Self::Chromium, Self::Firefox].into_iter().filter(is_wanted).collect()
    }

    /// Loads `page` in a frame of this width and height, and gives what the JavaScript `body`
    /// returns. In it, `page` is the document and `frame` its window. It may `await`, and
    /// `await open(name, width, height)` loads another file of the folder and gives its window.
    pub(crate) fn probe(self, page: &Path, (width, height): (u32, u32), body: &str) -> Value {
        let name = page.file_name().unwrap().display();
        let html = format!(
            r#"<!DOCTYPE html><meta charset="utf-8"><body style="margin: 0"><script>
            function open(name, width, height) {{
              const frame = document.createElement("iframe");
              Object.assign(frame, {{ src: name, width, height, style: "border: 0" }});
              document.body.replaceChildren(frame);
              return new Promise((done) => (frame.onload = () => done(frame.contentWindow)));
            }}
            async function look(page, frame) {{ {body} }}
            open("{name}", {width}, {height})
              .then((frame) => look(frame.document, frame))
              .catch((error) => `${{error}} ${{error.stack}}`)
              .then((seen) => fetch("/", {{ method: "POST", body: JSON.stringify(seen ?? null) }}));
            </script>"#
        );
        let folder = page.parent().unwrap().to_owned();
        std::fs::write(folder.join("probe.html"), html).unwrap();

        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, (tell, told)) = (server.local_addr().unwrap().port(), channel());
        std::thread::spawn(move || {
            for stream in server.incoming().flatten() {
                let (folder, tell) = (folder.clone(), tell.clone());
                std::thread::spawn(move || serve(stream, &folder, &tell));
            }
        });
        let profile = tempfile::tempdir().unwrap();
        let mut command = match self {
            Self::Chromium => chromium(profile.path()),
            Self::Firefox => firefox(profile.path(), port),
        };
        command.arg(format!("http://127.0.0.1:{port}/probe.html"));
        let mut browser = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let answer = told.recv_timeout(PATIENCE);
        browser.kill().and_then(|()| browser.wait()).unwrap();
        serde_json::from_slice(&answer.unwrap_or_else(|_| panic!("{self:?} gave no answer")))
            .unwrap()
    }
}

/// Prints `page` in Chromium, and gives the PDF.
pub(crate) fn print(page: &Path) -> Vec<u8> {
    let (pdf, profile) = (page.with_extension("pdf"), tempfile::tempdir().unwrap());
    let flags = ["--no-pdf-header-footer".into(), format!("--print-to-pdf={}", pdf.display())];
    chromium(profile.path()).args(flags).arg(page).output().expect("Chromium starts");
    std::fs::read(pdf).unwrap()
}

/// Answers one request: a GET with a file of `folder`, and a POST by passing its body on.
fn serve(mut stream: TcpStream, folder: &Path, tell: &Sender<Vec<u8>>) -> Option<()> {
    let mut reader = BufReader::new(&stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let (method, target) = head.first()?.strip_suffix(" HTTP/1.1")?.split_once(" /")?;
    if method == "POST" {
        let length = |line: &String| line.strip_prefix("Content-Length: ")?.parse().ok();
        let mut body = vec![0; head.iter().find_map(length)?];
        reader.read_exact(&mut body).ok()?;
        return tell.send(body).ok();
    }
    let file = std::fs::read(folder.join(Path::new(target).file_name()?)).ok()?;
    let head = format!(
        "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}\r\n\r\n",
        file.len()
    );
    stream.write_all(&[head.into_bytes(), file].concat()).ok()
}

fn chromium(profile: &Path) -> Command {
    let mut browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--no-first-run", "--window-size=2000,1300"]);
    browser.args(["--disable-quic", "--disable-sync", "--disable-background-networking"]);
    browser.arg("--disable-component-update");
    // Chromium refuses to run as root with its sandbox.
    if profile.metadata().unwrap().uid() == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", profile.display()));
    browser
}

/// Firefox has no flag against its requests in the background. With our server as its proxy, none
/// of them leaves the machine.
fn firefox(profile: &Path, port: u16) -> Command {
    let settings = [
        ("network.proxy.type", "1"),
        ("network.proxy.http", "\"127.0.0.1\""),
        ("network.proxy.http_port", &port.to_string()),
        ("network.proxy.ssl", "\"127.0.0.1\""),
        ("network.proxy.ssl_port", &port.to_string()),
        ("network.proxy.allow_bypass", "false"),
        ("network.proxy.failover_direct", "false"),
        ("network.captive-portal-service.enabled", "false"),
        ("network.connectivity-service.enabled", "false"),
        ("datareporting.policy.dataSubmissionEnabled", "false"),
        ("browser.aboutwelcome.enabled", "false"),
        ("browser.preonboarding.enabled", "false"),
    ];
    let lines = settings.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
    std::fs::write(profile.join("user.js"), lines.concat()).unwrap();
    let mut browser = Command::new(std::env::var("FIREFOX").unwrap_or("firefox".into()));
    browser.args(["--headless", "--no-remote", "--profile"]).arg(profile).env("HOME", profile);
    browser.envs([("MOZ_HEADLESS_WIDTH", "2000"), ("MOZ_HEADLESS_HEIGHT", "1300")]);
    browser
}
