//! `recurve reversi match`.

use std::time::Duration;

use clap::ValueEnum;
use serde_json::json;

use crate::cli::board_game::{self, Resources};
use crate::cli::failure::Outcome;
use crate::cli::{output, signals};
use crate::harness::program::{self, Program};
use crate::play::engine::Engine;
use crate::play::limits;
use crate::play::player::{PLACEHOLDERS, Player};
use crate::play::referee::{Forfeit, Match, Played, Record};
use crate::report::printable;
use crate::suite::board_game::{VARIANTS, Variant};
use crate::units;

const MAX_GAMES: u32 = 10_000;
const ENGINE_TIME: Duration = Duration::from_millis(50);
/// Leaves Python or Java the time to start.
const COMMAND_TIME: Duration = Duration::from_millis(500);

/// Play two players against each other: our searches, or your own program
///
/// A player is minimax, alpha-beta or tuned, one of these with -par, or cmd:COMMAND. The command
/// runs for each move, and prints a move such as f5 as its last line. In it, {board} is the position:
/// 64 squares from a1 to h8 (X black, O white, - empty), a space, and the side to move. {time} is
/// the time limit in milliseconds. A command that is late, fails or breaks the rules forfeits the game.
///
/// Each random opening is played twice, so that both players get both colours.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  recurve reversi match tuned minimax --games 40 --time 50ms
  recurve reversi match 'cmd:python3 reversi_player.py {board} {time}' alpha-beta --games 2")]
pub(super) struct Args {
    /// One player
    #[arg(value_parser = parse_player)]
    a: Named,
    /// The other
    #[arg(value_parser = parse_player)]
    b: Named,
    /// Games to play
    #[arg(long, value_name = "N", default_value = "10")]
    #[arg(value_parser = board_game::between(1, MAX_GAMES))]
    games: u32,
    /// The time for each move [default: 50ms, or 500ms if a command plays]
    #[arg(long, value_parser = units::parse_duration)]
    time: Option<Duration>,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone)]
enum Named {
    Variant(Variant),
    Command(String),
}

fn parse_player(text: &str) -> Result<Named, String> {
    match text.strip_prefix("cmd:").map(str::trim) {
        Some("") => Err("a command must follow `cmd:`".into()),
        Some(command) => program::check_placeholders(command, &PLACEHOLDERS)
            .map(|()| Named::Command(command.into()))
            .map_err(|mistake| format!("it {mistake}")),
        None => Variant::from_str(text, true).map(Named::Variant).map_err(|_| {
            format!(
                "a player is {}, or cmd:COMMAND",
                VARIANTS.map(|variant| variant.name).join(", ")
            )
        }),
    }
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let named = [&args.a, &args.b];
    let variants = Vec::from_iter(named.into_iter().filter_map(|named| match named {
        Named::Variant(variant) => Some(*variant),
        Named::Command(_) => None,
    }));
    let has_command = variants.len() < 2;
    if has_command {
        // A command has a process group of its own, which Ctrl-C would not reach.
        signals::catch();
    }
    let time = args.time.unwrap_or(if has_command { COMMAND_TIME } else { ENGINE_TIME });
    let player = |named: &Named| -> Outcome<Player> {
        Ok(match named {
            &Named::Variant(variant) => Player::Engine(
                Engine::new(variant),
                args.resources.table(variant, limits::table_for(time))?,
            ),
            Named::Command(command) => Player::Command(Program::new(command)?),
        })
    };
    let names = named.map(|named| match named {
        Named::Variant(variant) => variant.to_string(),
        Named::Command(command) => format!("cmd:{command}"),
    });
    let say = |text: String| if json { Ok(()) } else { output::line(text) };
    let mut played =
        Match::new([player(&args.a)?, player(&args.b)?], names.clone(), time, args.seed);
    let [a, b] = names.map(|name| printable(&name));
    say(format!("A is {a}\nB is {b}\n\ngame  A plays  A's lead in discs"))?;
    args.resources.run(&variants, || {
        (1..=args.games)
            .try_for_each(|number| say(row(number, played.play_game().map_err(signals::failure)?)))
    })?;
    let Match { records, games, .. } = played;
    if json {
        let time_s = time.as_secs_f64();
        output::json(
            &json!({ "players": records, "games": games, "seed": args.seed, "time_s": time_s }),
        )
    } else {
        output::line(standings(&records))
    }
}

fn row(number: u32, game: &Played) -> String {
    let colour = if game.a_is_black { "Black" } else { "White" };
    let row = format!("{number:>4}  {colour:>7}  {:>+17}", game.margin);
    let Some(Forfeit { player, why, board }) = &game.forfeit else { return row };
    format!(
        "{row}\n      {player} forfeited, because {}.\n      Its board was '{board}'.",
        printable(why)
    )
}

fn standings(records: &[Record; 2]) -> String {
    let mut text =
        "\n   wins  draws  losses  forfeits   score  mean depth  slowest move  late moves"
            .to_owned();
    for (player, record) in ['A', 'B'].iter().zip(records) {
        let Record { wins, draws, losses, forfeits, late_moves, .. } = record;
        let share = 100.0 * record.score / f64::from(wins + draws + losses);
        let depth = record.mean_depth.map_or("-".into(), |depth| format!("{depth:.1}"));
        let slowest = units::seconds(record.slowest_s);
        text += &format!(
            "\n{player}  {wins:>4}  {draws:>5}  {losses:>6}  {forfeits:>8}  {share:>5.1}%  \
             {depth:>10}  {slowest:>12}  {late_moves:>10}"
        );
    }
    text
}
