//! Starts the program again, and tells it which calls died on what.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, parent_id};
use std::process::{self, Command};
use std::sync::{LazyLock, Mutex};
use std::{env, thread};

use dissent_engine::work::locked;
use jzon::{JsonValue, object};
use rustix::io::{FdFlags, fcntl_setfd};

use super::unclaimed::FIRST_FOLDER;
use super::{Call, Death, abort, announce, give_up};

/// This variable holds the id of the process that the note is for, and the number of the open file that has it.
pub(super) const VARIABLE: &str = "DISSENT_HANDOVER";
/// Each restart adds a death, unless the program makes other calls each time.
const MOST_DEATHS: usize = 100;

/// The deaths, by the names of their calls. Those of earlier restarts are kept, or their tests would die again.
static DEATHS: LazyLock<Mutex<BTreeMap<String, Death>>> =
    LazyLock::new(|| Mutex::new(inherited().unwrap_or_default()));

pub fn death_in(call: &Call) -> Option<Death> {
    let mut deaths = locked(&DEATHS);
    if deaths.is_empty() {
        return None;
    }
    let death = deaths.get_mut(&call.name())?;
    death.is_claimed = true;
    Some(death.clone())
}

pub(super) fn unclaimed() -> Vec<Death> {
    locked(&DEATHS).values().filter(|death| !death.is_claimed).cloned().collect()
}

/// Records a death, so that a later restart does not have to shrink it all over again.
pub(super) fn note(call: &Call, death: Death) {
    locked(&DEATHS).insert(call.name(), death);
}

/// Starts the program again. The call returns at once, so that the watchdog can add the calls that died at about the
/// same time.
pub fn restart(call: &Call, death: Death) {
    const GATHERING: std::time::Duration = std::time::Duration::from_millis(300);
    let what = if death.is_hang { "hangs" } else { "has crashed" };
    let is_known =
        locked(&DEATHS).insert(call.name(), death.clone()).is_some_and(|earlier| !earlier.is_claimed);
    if !is_known {
        announce(&format!(
            "in {}, the {} {what}; starting again to shrink its input",
            call.test(),
            death.role()
        ));
    }
    thread::spawn(move || {
        thread::sleep(GATHERING);
        let Err(error) = start_again();
        announce(&format!("cannot start again: {error}"));
        give_up(&death)
    });
}

fn start_again() -> io::Result<Infallible> {
    // The lock is held to the end, so that only one thread gets further.
    let deaths = locked(&DEATHS);
    if deaths.len() > MOST_DEATHS {
        return Err(io::Error::other(format!("that has been done {MOST_DEATHS} times")));
    }
    let json = JsonValue::Object(deaths.iter().map(|(call, death)| (call, to_json(death))).collect());
    let note = open_for_the_next_program(json.dump().as_bytes())?;
    let mut arguments = env::args_os();
    let mut command = Command::new(env::current_exe()?);
    command.arg0(arguments.next().unwrap_or_default()).args(arguments);
    command.env(VARIABLE, format!("{} {}", process::id(), note.as_raw_fd()));
    if let Some(folder) = FIRST_FOLDER.get() {
        command.current_dir(folder);
    }
    // libFuzzer has to stay, to leave the artifact.
    if cfg!(fuzzing) {
        command.status()?;
        abort();
    }
    Err(command.exec())
}

/// A file without a name, which no kill can leave behind.
fn open_for_the_next_program(contents: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(contents)?;
    file.rewind()?;
    fcntl_setfd(&file, FdFlags::empty())?;
    Ok(file)
}

/// A program that a test starts inherits the variable too, and must take no notice.
fn inherited() -> Option<BTreeMap<String, Death>> {
    let variable = env::var(VARIABLE).ok()?;
    let (writer, file) = variable.split_once(' ')?;
    let expected_writer = if cfg!(fuzzing) { parent_id() } else { process::id() };
    if writer != expected_writer.to_string() {
        return None;
    }
    let json = jzon::parse(&fs::read_to_string(format!("/dev/fd/{file}")).ok()?).ok()?;
    json.entries().map(|(call, death)| Some((call.to_owned(), from_json(death)?))).collect()
}

fn to_json(death: &Death) -> JsonValue {
    object! {
        is_in_reference: death.is_in_reference,
        is_hang: death.is_hang,
        is_by_memory: death.is_by_memory,
        is_stored: death.is_stored,
        detail: death.detail.as_str(),
        input: death.input.as_str(),
    }
}

fn from_json(json: &JsonValue) -> Option<Death> {
    Some(Death {
        is_in_reference: json["is_in_reference"].as_bool()?,
        is_hang: json["is_hang"].as_bool()?,
        is_by_memory: json["is_by_memory"].as_bool()?,
        is_stored: json["is_stored"].as_bool()?,
        detail: json["detail"].as_str()?.to_owned(),
        input: json["input"].as_str()?.to_owned(),
        is_claimed: false,
    })
}
