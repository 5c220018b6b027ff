//! Class files in requests, and the methods that run nothing: `asm` and `verify`.

use super::rpc::Failure;
use crate::classpath::{ClassPath, expand};
use crate::jdk::Jdk;
use crate::model::classfile::{ClassFile, Options, mutf8};
use crate::verify::{Library, Report, Settings};
use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Class files in base64.
#[derive(Deserialize)]
#[serde(untagged, expecting = "`classes` is a list of class files in base64, or an object of them by name")]
pub enum Classes {
    Named(BTreeMap<String, String>),
    Listed(Vec<String>),
}

impl Classes {
    /// Each class file with its name, and at least one. One that is too damaged to tell its own is taken for `main`.
    pub fn decode(self, main: Option<&str>) -> Result<Vec<(String, Vec<u8>)>, Failure> {
        let decode = |(name, text): (Option<String>, String)| {
            let not_base64 = |error| Failure::invalid(format!("a class is not base64: {error}"));
            let bytes = BASE64_STANDARD.decode(text).map_err(not_base64)?;
            let name = name.or_else(|| name_in(&bytes));
            Ok((name.as_deref().or(main).unwrap_or("Main").replace('.', "/"), bytes))
        };
        let all: Vec<_> = match self {
            Classes::Named(all) => all.into_iter().map(|(name, text)| (Some(name), text)).collect(),
            Classes::Listed(all) => all.into_iter().map(|text| (None, text)).collect(),
        };
        if all.is_empty() { Err(Failure::invalid("`classes` is empty")) } else { all.into_iter().map(decode).collect() }
    }
}

fn name_in(bytes: &[u8]) -> Option<String> {
    let file = ClassFile::parse(bytes.into(), Options { trusted: true, preview: true, ..Options::default() }).ok()?;
    Some(mutf8::to_string(file.name())).filter(|name| !name.is_empty())
}

fn open(class_path: &[String], jdk: &Jdk) -> anyhow::Result<ClassPath> {
    ClassPath::open(class_path.iter().flat_map(|path| expand(path)), jdk.feature)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asm {
    source: String,
    #[serde(default)]
    classpath: Vec<String>,
}

#[derive(Serialize)]
pub struct Assembled {
    classes: BTreeMap<String, String>,
}

pub fn asm(jdk: &Jdk, Asm { source, classpath }: Asm) -> Result<Assembled, Failure> {
    let classes = crate::asm::assemble("source", source, &(jdk, &open(&classpath, jdk)?))?;
    Ok(Assembled { classes: classes.into_iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes))).collect() })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verify {
    classes: Classes,
    #[serde(default)]
    classpath: Vec<String>,
    #[serde(default)]
    strict: bool,
    #[serde(default)]
    preview: bool,
}

#[derive(Serialize)]
pub struct Verified {
    /// That of the first class that is rejected, or else of the first that is incomplete, or else `ok`.
    verdict: &'static str,
    reports: Vec<Report>,
}

pub fn verify(jdk: &Jdk, Verify { classes, classpath, strict, preview }: Verify) -> Result<Verified, Failure> {
    let (classes, class_path) = (classes.decode(None)?, open(&classpath, jdk)?);
    let by_name: FxHashMap<&str, &Vec<u8>> = classes.iter().rev().map(|(name, bytes)| (&name[..], bytes)).collect();
    let library = Library::new(jdk, [], Settings { strict, preview, ..Settings::default() })
        .then(|name| Ok(by_name.get(name).copied().cloned()))
        .then(|name| Ok(class_path.find(name.as_bytes())?.map(|found| found.bytes)));
    let reports =
        Vec::from_iter(classes.iter().map(|(name, bytes)| Report { file: name.clone(), ..library.judge(bytes) }));
    let worst = reports.iter().min_by_key(|report| (!report.is_rejection(), report.verdict == "ok"));
    Ok(Verified { verdict: worst.map_or("ok", |report| report.verdict), reports })
}
