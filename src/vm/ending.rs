//! How a program ends by itself.

use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::fmt;
use std::str::FromStr;

/// How a case or another program ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The VM exits with this status.
    Exit(i32),
    /// `main` throws an instance of exactly this class, named with dots.
    Uncaught(String),
}

impl FromStr for Ending {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(' ') {
            Some(("exit", status)) => Ok(Self::Exit(status.parse().context("the exit status is not a number")?)),
            Some(("uncaught", class)) => Ok(Self::Uncaught(class.into())),
            _ => bail!("expected `exit STATUS` or `uncaught CLASS`, found `{text}`"),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exit(status) => write!(f, "exit {status}"),
            Self::Uncaught(class) => write!(f, "uncaught {class}"),
        }
    }
}
