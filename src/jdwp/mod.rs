//! The [Java Debug Wire Protocol](https://docs.oracle.com/en/java/javase/25/docs/specs/jdwp/jdwp-protocol.html), by
//! which an IDE or `jdb` drives a [`Stepper`](crate::stepper::Stepper).
//!
//! A function that answers a command set matches on the protocol's numbers for its commands.

mod events;
mod forks;
mod ids;
mod objects;
mod options;
mod requests;
mod session;
mod steps;
mod threads;
mod types;
mod variables;
mod watch;
mod wire;

pub use options::Options;

use crate::jdk::report;
use crate::stepper::Halt;
use crate::stepper::console::Console;
use anyhow::{Context, Result, bail};
use session::{Debuggee, Farewell, Progress, Session};
use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use wire::Command;

/// The steps between two looks for a command.
const SLICE: u64 = 1 << 16;

/// How long a running program waits after a command, since more are likely to follow.
const BETWEEN_COMMANDS: Duration = Duration::from_millis(2);

/// How long the program runs before the page gets a chance at it, and how often a waiting one is checked for the page's moves.
const TURN: Duration = Duration::from_millis(50);

/// How long a debugger can go on asking about the last events of a program that has ended.
const LINGER: Duration = Duration::from_millis(300);

/// How long a connection may take to greet.
const GREETING: Duration = Duration::from_secs(10);

enum Message {
    Attached(TcpStream),
    Command(Command),
    Detached,
}

/// The place where debuggers attach, one at a time.
pub struct Agent {
    options: Options,
    messages: Receiver<Message>,
    /// Whether someone else moves the program too, so that it neither runs nor ends without a debugger.
    is_shared: bool,
}

/// Passes on what a debugger says, until it hangs up or breaks the protocol.
fn listen_to(stream: &TcpStream, messages: &SyncSender<Message>) -> io::Result<()> {
    stream.set_read_timeout(Some(GREETING))?;
    wire::shake_hands(stream)?;
    stream.set_read_timeout(None)?;
    stream.set_nodelay(true)?;
    let (mut input, mut next) = (BufReader::new(stream), Ok(Message::Attached(stream.try_clone()?)));
    while next.is_ok_and(|message| messages.send(message).is_ok()) {
        next = Command::read(&mut input).map(Message::Command);
    }
    _ = messages.send(Message::Detached);
    Ok(())
}

fn lock(console: &Mutex<Console>) -> MutexGuard<'_, Console> {
    console.lock().unwrap_or_else(PoisonError::into_inner)
}

fn tell(text: &str) {
    _ = writeln!(io::stderr(), "jvmspec: {}", report::printable(text.trim_end()));
}

impl Agent {
    /// Listens and prints the port as `java` does, or else connects to the debugger.
    pub fn open(options: Options, is_shared: bool) -> Result<Agent> {
        let ((sender, messages), address) = (sync_channel(64), options.address);
        if options.server {
            let listener = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
            if options.is_narrowed {
                tell("listening on loopback only; another computer needs a tunnel");
            }
            if !options.quiet {
                writeln!(
                    io::stdout(),
                    "Listening for transport dt_socket at address: {}",
                    listener.local_addr()?.port()
                )?;
            }
            std::thread::spawn(move || {
                listener.incoming().flatten().for_each(|stream| _ = listen_to(&stream, &sender))
            });
        } else {
            let stream = TcpStream::connect(address).with_context(|| format!("no debugger listens on {address}"))?;
            std::thread::spawn(move || listen_to(&stream, &sender));
        }
        Ok(Agent { options, messages, is_shared })
    }

    /// Runs the program of `console` under whatever debuggers attach. Gives the exit status that `run` would.
    pub fn serve(self, console: &Mutex<Console>) -> Result<u8> {
        let mut is_start = self.options.suspend;
        loop {
            let message = match self.options.timeout.filter(|_| is_start) {
                Some(timeout) => self.messages.recv_timeout(timeout).ok(),
                None if is_start || self.is_shared => self.messages.recv().ok(),
                None => self.run_alone(console),
            };
            match message {
                Some(Message::Attached(stream)) => {
                    match self.converse(console, stream, std::mem::take(&mut is_start)) {
                        Farewell::Exit(status) => return Ok(status),
                        Farewell::Detach => {}
                    }
                }
                Some(_) => {}
                None if is_start => bail!("no debugger has attached"),
                // No other debugger can come, and the page goes on alone.
                None if self.is_shared => std::thread::park(),
                None => {
                    let console = lock(console);
                    report::explain(console.stepper.vm()).inspect(|explanation| tell(explanation));
                    return Ok(report::exit_status(console.stepper.vm()));
                }
            }
        }
    }

    /// Runs the program until it ends or there is a message.
    fn run_alone(&self, console: &Mutex<Console>) -> Option<Message> {
        let stepper = &mut lock(console).stepper;
        while !stepper.is_at_end() {
            if let Ok(message) = self.messages.try_recv() {
                return Some(message);
            }
            stepper.advance(stepper.vm().steps + SLICE, &|_, _| false);
        }
        None
    }

    /// Serves one debugger, until it leaves or the program has ended.
    fn converse(&self, console: &Mutex<Console>, mut stream: TcpStream, is_start: bool) -> Farewell {
        let mut session = Session::new(&lock(console).stepper);
        if is_start {
            Debuggee::new(&mut lock(console).stepper, &mut session).announce_start();
        }
        // A debugger that finds the program running gets its first questions in before that goes on.
        let (mut wait, mut rested, mut has_ended) = (TURN, Instant::now(), false);
        let farewell = loop {
            let is_sent = stream.write_all(&std::mem::take(&mut session.outbox)).is_ok();
            let command = match (session.farewell, is_sent) {
                (Some(farewell), _) => break farewell,
                (_, false) => break Farewell::Detach,
                _ => match self.messages.recv_timeout(wait) {
                    Ok(Message::Command(command)) => Some(command),
                    Err(RecvTimeoutError::Timeout) if !has_ended => None,
                    _ => break Farewell::Detach,
                },
            };
            let console = &mut *lock(console);
            let (before, mut debuggee) =
                (console.stepper.vm().steps, Debuggee::new(&mut console.stepper, &mut session));
            if let Some(command) = command {
                debuggee.answer(&command);
                let is_resuming = matches!((command.set, command.number), (1, 9) | (11, 3));
                wait = if has_ended {
                    LINGER
                } else if is_resuming {
                    Duration::ZERO
                } else {
                    BETWEEN_COMMANDS
                };
            } else {
                wait = match debuggee.proceed(SLICE) {
                    Progress::Running if self.is_shared && rested.elapsed() > TURN => {
                        rested = Instant::now();
                        BETWEEN_COMMANDS
                    }
                    Progress::Running => Duration::ZERO,
                    Progress::Waiting(time) => time.unwrap_or(if self.is_shared { TURN } else { Duration::MAX }),
                    Progress::Ended => {
                        has_ended = true;
                        LINGER
                    }
                };
            }
            if console.stepper.vm().steps != before {
                console.select_current();
                console.halt = Some(if console.stepper.is_at_end() { Halt::End } else { Halt::Arrived });
                if console.stepper.vm().ending.as_deref() == Some(&crate::model::machine::Ending::Deadlock) {
                    tell("the program is in deadlock; suspend it in the debugger to see its threads");
                }
            }
        };
        _ = stream.shutdown(Shutdown::Both);
        farewell
    }
}
