//! `ClassLoader`: defining and finding classes, and the status of assertions.

use super::class::set_attribute;
use crate::jdk::agents::{Subject, transform_new};
use crate::jdk::class_files::{REFLECTION_LOADER, find_boot_class, load_boot_class, report_defined};
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::linking::{derive, initialize, link, nest_host, parse};
use crate::model::machine::*;

/// The flags of `defineClass0`.
const NESTMATE: i32 = 1;
const HIDDEN: i32 = 2;
const STRONG: i32 = 4;

/// A `byte[]`, an offset and a length.
type Bytes = (NonNull, i32, i32);

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/ClassLoader")
        .ignore("registerNatives")
        .add("defineClass0", define_for_lookup)
        .add("defineClass1", |c: &mut Call, loader: Ref, name: Ref, bytes: Bytes, domain: Ref, source: Ref| {
            define(c, loader, name, domain, false, |c| read(c, bytes)).inspect(|&class| report(c, class, source))
        })
        .add(
            "defineClass2",
            |c: &mut Call, loader: Ref, name: Ref, (NonNull(buffer), offset, length): Bytes, domain: Ref, source| {
                let address = (c.get::<i64>(buffer, "address") + i64::from(offset)).cast_unsigned();
                define(c, loader, name, domain, false, |c| Ok(c.memory().bytes(address, length as usize)?))
                    .inspect(|&class| report(c, class, source))
            },
        )
        .add("findBootstrapClass", |c: &mut Call, name: Ref| find_bootstrap_class(c, &c.internal_name(name)))
        .add("findLoadedClass0", |c: &mut Call, this: Ref, name: Ref| {
            let loader = c.loader_of(this);
            Ok(c.loader(loader).classes.get(&c.internal_name(name)[..]).copied())
        })
        .add("retrieveDirectives", assertion_directives);
    n.class("jdk/internal/misc/Unsafe").add(
        "defineClass0",
        |c: &mut Call, _: Ref, name: Ref, bytes: Bytes, loader: Ref, domain: Ref| {
            define(c, loader, name, domain, false, |c| read(c, bytes)).inspect(|&class| report(c, class, Ref::NULL))
        },
    );
    n.class("java/lang/Class").add("desiredAssertionStatus0", desired_assertion_status);
}

fn read(c: &Call, (NonNull(array), offset, length): Bytes) -> Attempt<Vec<u8>> {
    c.byte_range(array, offset, length).or_else(|_| Exception::new(Fault::ArrayIndexOutOfBoundsException).raise())
}

fn report(c: &mut Call, class: ClassId, source: Ref) {
    report_defined(c, class, |c| if source.is_null() { "__JVM_DefineClass__".into() } else { c.string(source) });
}

/// Whether `loader` may have classes in the packages whose names start with `java`.
pub(super) fn may_define_java(c: &Call, loader: Ref) -> bool {
    loader.is_null() || c.is_a(loader, "jdk/internal/loader/ClassLoaders$PlatformClassLoader")
}

/// Lets agents transform a class and derives it. Once that is kept, it is the result.
fn define(
    c: &mut Call,
    loader: Ref,
    name: Ref,
    domain: Ref,
    hidden: bool,
    bytes: impl FnOnce(&mut Call) -> Attempt<Vec<u8>>,
) -> Attempt<ClassId> {
    if c.is_a(c.kept(0), "java/lang/Class") {
        let class = c.mirrored(c.kept(0));
        set_attribute(c, class, "protectionDomain", domain);
        return Ok(class);
    }
    let (may_define_java, is_for_reflection) = (may_define_java(c, loader), c.is_a(loader, REFLECTION_LOADER));
    let (bytes, loader, name) =
        (bytes(c)?, c.loader_of(loader), (!name.is_null() && !hidden).then(|| c.internal_name(name)));
    let subject = Subject { loader, name: name.as_deref(), redefined: None, domain };
    let bytes = if hidden { bytes } else { transform_new(c, &subject, bytes)? };
    if is_for_reflection {
        c.method_area.loaders.update(loader.0, |loader| loader.built_in = true);
    }
    let file =
        parse(c, loader, name.as_deref(), bytes.clone()).inspect_err(|_| c.platform.failures.0.refuse(&bytes))?;
    if !may_define_java && file.name().starts_with(b"java/") {
        return raise(
            "java/lang/SecurityException",
            format!("Prohibited package name: {}", dotted(package_of(file.name()))),
        );
    }
    derive(c, Derivation { loader, file, hidden, requested: true }).inspect_err(|abrupt| {
        if matches!(**abrupt, Abrupt::Perform(_)) {
            c.set_stage(1);
        }
    })
}

fn define_for_lookup(
    c: &mut Call,
    (loader, lookup): (Ref, ClassId),
    name: Ref,
    bytes: Bytes,
    domain: Ref,
    (initializes, flags, data): (bool, i32, Ref),
) -> Attempt<ClassId> {
    let host = if flags & NESTMATE != 0 { Some(nest_host(c, lookup)?) } else { None };
    let class = define(c, loader, name, domain, flags & HIDDEN != 0, |c| read(c, bytes))?;
    c.update_class(class, |state| state.nest_host = state.nest_host.or(host));
    if c.stage() == 1 {
        c.set_stage(2);
        set_attribute(c, class, "classData", data);
        host.into_iter().for_each(|host| c.m.retain(c.m.holder_of(class), host));
        if flags & STRONG != 0 {
            c.m.retain(Holder::Loader(c.m.class(class).loader), class);
        }
        report_defined(c, class, |c| host.map_or("__JVM_LookupDefineClass__".into(), |host| c.class(host).java_name()));
    }
    if initializes {
        initialize(c, class)?
    } else {
        link(c, class)?
    }
    Ok(class)
}

/// The class that the bootstrap class loader has or can load under `name`.
pub(super) fn find_bootstrap_class(c: &mut Call, name: &[u8]) -> Attempt<Option<ClassId>> {
    if let Some(&class) = c.loader(LoaderId::BOOT).classes.get(name) {
        return Ok(Some(class));
    }
    match find_boot_class(c, name) {
        Some(found) => load_boot_class(c, name, Some(found.bytes)).map(|()| None),
        None => Ok(None),
    }
}

/// The flag for the class itself decides, then that for its nearest package, then the default. Of equals, the last.
fn desired_assertion_status(c: &mut Call, class: ClassId) -> Attempt<bool> {
    let (options, name) = (&c.platform.program.options, c.class(class).java_name());
    let precision = |scope: &str| match scope.strip_suffix("...") {
        Some("") => (!name.contains('.')).then_some(0),
        Some(package) => name.strip_prefix(package).is_some_and(|rest| rest.starts_with('.')).then_some(package.len()),
        None => (scope == name).then_some(usize::MAX),
    };
    let flags = options.scoped_assertions.iter().filter_map(|flag| Some((precision(&flag.scope)?, flag.enabled)));
    let default =
        if c.class(class).loader == LoaderId::BOOT { options.system_assertions } else { options.user_assertions };
    Ok(flags.max_by_key(|flag| flag.0).map_or(default, |flag| flag.1))
}

fn assertion_directives(c: &mut Call) -> Attempt<Ref> {
    let program = c.platform.program.clone();
    let mut fields = vec![("deflt", program.options.user_assertions.into())];
    for (names, enabled, of_packages) in [("classes", "classEnabled", false), ("packages", "packageEnabled", true)] {
        let flags = program.options.scoped_assertions.iter().filter(|flag| flag.scope.ends_with("...") == of_packages);
        let (scopes, values): (Vec<&str>, Vec<bool>) =
            flags.map(|flag| (flag.scope.trim_end_matches("..."), flag.enabled)).unzip();
        fields.push((names, c.new_strings(&scopes)?.into()));
        fields.push((enabled, c.new_array_of(ClassId::of(Kind::Boolean), &values).into()));
    }
    c.new_object("java/lang/AssertionStatusDirectives", &fields)
}
