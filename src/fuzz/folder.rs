//! A campaign's folder: `campaign.json`, and a folder for each finding. Each appears whole or not at all, and nothing else
//! in the folder is touched.

use super::finding::Finding;
use super::state::{State, VERSION};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File, TryLockError};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const STATE: &str = "campaign.json";

/// A folder that no other run has open.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

/// The campaign that is saved in a folder, if there is one.
pub fn load(folder: &Path) -> Result<Option<State>> {
    let path = folder.join(STATE);
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let read = || {
        let saved: serde_json::Value = serde_json::from_slice(&crate::classpath::read_file(&path)?).unwrap_or_default();
        let version = saved["jvmspec-campaign"].as_u64().context("it is not a campaign of jvmspec")?;
        ensure!(version == u64::from(VERSION), "it has version {version}, and this jvmspec reads version {VERSION}");
        let state: State = serde_json::from_value(saved)?;
        ensure!(state.leads.iter().all(|lead| lead.sort.vm < state.plan.vms.len()), "it names a VM that it lacks");
        Ok(Some(state))
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}

impl Folder {
    /// Makes the folder if need be, and gives the campaign that it holds.
    pub fn open(path: &Path) -> Result<(Folder, Option<State>)> {
        let lock = fs::create_dir_all(path).and_then(|()| File::open(path));
        let lock = lock.with_context(|| format!("cannot make the folder {}", path.display()))?;
        // Some network file systems cannot lock a folder, which is no reason not to run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another campaign is running in {}", path.display());
        }
        Ok((Folder { path: path.into(), _lock: lock }, load(path)?))
    }

    /// Replaces the saved campaign.
    pub fn save(&self, state: &State) -> Result<()> {
        crate::files::save(&self.path.join(STATE), &serde_json::to_vec(state)?)
    }

    /// Keeps the saved campaign under a name that is free, such as `campaign.1.json`, and gives that name.
    pub fn set_aside(&self) -> Result<PathBuf> {
        let mut names = (1..).map(|number| self.path.join(format!("campaign.{number}.json")));
        let path = names.find(|path| path.symlink_metadata().is_err()).context("no name is free")?;
        fs::rename(self.path.join(STATE), &path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// The folder of a finding, which is written unless it is there. A name that is taken by something else gets a suffix.
    pub fn publish(&self, finding: &Finding) -> Result<PathBuf> {
        let is_it = |path: &Path| {
            let saved = fs::read(path.join("finding.json")).ok();
            saved.and_then(|saved| serde_json::from_slice(&saved).ok()) == Some(finding.summary())
        };
        let mut path = self.path.join(finding.name());
        for suffix in 2.. {
            if is_it(&path) {
                return Ok(path);
            } else if path.symlink_metadata().is_err() {
                break;
            }
            path = self.path.join(format!("{}.{suffix}", finding.name()));
        }
        let write = || -> Result<()> {
            let draft =
                tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o777)).tempdir_in(&self.path)?;
            finding.write(draft.path())?;
            Ok(fs::rename(draft.path(), &path)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}
