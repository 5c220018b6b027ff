//! `InstrumentationImpl`: starting an agent, and what it asks about classes.

use super::redefinition::{self, is_modifiable};
use crate::classpath::{Archive, Manifest};
use crate::jdk::agents::{self, FLAG, INSTRUMENTATION};
use crate::jdk::maps::static_object;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::linking::{current_version, lookup_method};
use crate::model::machine::*;
use crate::model::step::CAUGHT;
use std::path::Path;
use triomphe::Arc;

/// What stands for an agent in native code: whether it can retransform classes.
type Handle = (Ref, i64);

pub(super) fn register(n: &mut Natives) {
    n.class(INSTRUMENTATION)
        .ignore("setHasTransformers setHasRetransformableTransformers")
        .add("loadAgent0", start)
        .add("isRetransformClassesSupported0", |_: &mut Call, (_, can): Handle| Ok(can != 0))
        .add("isModifiableClass0", |c: &mut Call, _: Handle, class: ClassId| Ok(is_modifiable(c, class)))
        .add("retransformClasses0", |c: &mut Call, _: Handle, NonNull(classes)| redefinition::retransform(c, classes))
        .add("redefineClasses0", |c: &mut Call, _: Handle, NonNull(all)| redefinition::redefine_all(c, all))
        .add("getAllLoadedClasses0", |c: &mut Call| {
            let is_listed = |&id: &ClassId| id.kind() == Kind::Reference && !c.class(id).is_unloaded();
            Ok(c.classes().filter(is_listed).filter(|&id| current_version(c, id) == id).collect::<Vec<_>>())
        })
        .add("getInitiatedClasses0", |c: &mut Call, _: Handle, loader: Ref| {
            let loader = c.loader_of(loader);
            let with_arrays = |&class: &ClassId| std::iter::successors(Some(class), |&it| c.class_state(it).array);
            let mut classes: Vec<ClassId> = c.loader(loader).classes.values().flat_map(with_arrays).collect();
            classes.sort_unstable();
            Ok(classes)
        })
        .add("getObjectSize0", |c: &mut Call, _: Handle, NonNull(object)| Ok(c.size_of(object) as i64))
        .add("appendToClassLoaderSearch0", |c: &mut Call, _: Handle, path: String, is_for_boot: bool| {
            match c.stage() {
                0 if is_for_boot => {
                    append_to_boot_path(c, [path]);
                    Ok(())
                }
                0 => append_to_class_path(c, &path),
                _ => Ok(()),
            }
        });
}

fn append_to_boot_path(c: &mut Call, paths: impl IntoIterator<Item = String>) {
    for path in paths {
        Arc::make_mut(&mut c.platform.program).options.boot_class_path.push(path);
        c.platform.boot_path.0 = None;
        // Its classes are not verified.
        c.tampered = true;
    }
}

fn append_to_class_path(c: &mut Call, path: &str) -> Attempt<()> {
    let loader = static_object(c, "java/lang/ClassLoader", "scl");
    let (name, descriptor) = (b"appendToClassPathForInstrumentation", b"(Ljava/lang/String;)V");
    let Some(method) = lookup_method(c, c.heap.class_of(loader), name, descriptor) else {
        return raise("java/lang/UnsupportedOperationException", "the system class loader takes no further jar");
    };
    Abrupt::Call(method, vec![loader.into(), c.new_string(path).into()]).into()
}

/// The stages of starting an agent. After an exception there are two more, which report it.
const ON_CLASS_PATH: u32 = 1;
const CONSTRUCTED: u32 = 2;

/// Starts the agent of a flag, or the `Launcher-Agent-Class` of the jar that is run.
fn start(c: &mut Call, given: String) -> Attempt<()> {
    let flag = given.strip_prefix(FLAG);
    let (path, options) = flag.and_then(|it| it.split_once('=')).unzip();
    let path = path.or(flag).unwrap_or(&given);
    let jar = Archive::open(Path::new(path), c.jdk.feature)
        .or_else(|error| raise("java/io/IOException", format!("{error:#}")))?;
    match c.stage() {
        0 => {
            let folder = std::fs::canonicalize(path).unwrap_or(path.into());
            let more = jar.manifest().get("Boot-Class-Path").unwrap_or_default().split_whitespace();
            let more = more.map(|it| percent_encoding::percent_decode_str(it).decode_utf8_lossy());
            append_to_boot_path(c, more.map(|it| folder.with_file_name("").join(&*it).to_string_lossy().into()));
            append_to_class_path(c, path)
        }
        ON_CLASS_PATH => construct(c, jar.manifest()),
        CONSTRUCTED => {
            let (attribute, method) = match flag {
                Some(_) => ("Premain-Class", "loadClassAndCallPremain"),
                None => ("Launcher-Agent-Class", "loadClassAndCallAgentmain"),
            };
            let (method, agent) = (c.library_method(INSTRUMENTATION, method)?, c.kept(0));
            let class = c.new_string(jar.manifest().get(attribute).unwrap_or_default().trim());
            let options = options.or(flag.is_none().then_some("")).map_or(Ref::NULL, |text| c.new_string(text));
            agents::add(c, agent);
            c.set_catches(flag.is_some());
            Abrupt::Call(method, vec![agent.into(), class.into(), options.into()]).into()
        }
        stage if stage < CAUGHT => Ok(()),
        stage if stage == CAUGHT + CONSTRUCTED => {
            c.call_virtual(c.kept(0), "java/lang/Throwable", "printStackTrace", "()V", &[])
        }
        _ => {
            _ = c.host.write(2, format!("Error: processing of {given} failed\n").as_bytes());
            Abrupt::End(Ending::Exit(1)).into()
        }
    }
}

/// Makes an agent's instance, which can do what its manifest asks for. No prefix is put before the names of natives.
fn construct(c: &mut Call, manifest: &Manifest) -> Attempt<()> {
    let can = |name| manifest.get(name).is_some_and(|value| value.trim().eq_ignore_ascii_case("true"));
    let handle = i64::from(can("Can-Retransform-Classes"));
    let arguments = [handle.into(), can("Can-Redefine-Classes").into(), false.into(), false.into()];
    let (descriptor, count) = if c.jdk.feature >= 21 { ("(JZZZ)V", 4) } else { ("(JZZ)V", 3) };
    c.construct(INSTRUMENTATION, descriptor, &arguments[..count])
}
