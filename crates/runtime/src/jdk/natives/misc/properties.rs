//! The system properties that come from the machine and from the operating system.

use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    n.class("jdk/internal/util/SystemProps$Raw")
        .add("vmProperties", vm_properties)
        .add("platformProperties", platform_properties);
}

/// Names and values in turn. No flag changes what the machine says of itself.
fn vm_properties(c: &mut Call) -> Attempt<Ref> {
    let home = c.jdk.home.to_string_lossy();
    let own = [
        ("java.vm.specification.name", "Java Virtual Machine Specification"),
        ("java.vm.specification.vendor", "Oracle Corporation"),
        ("java.vm.specification.version", &c.jdk.feature.to_string()),
        ("java.vm.name", "jvmspec"),
        ("java.vm.vendor", "jvmspec"),
        ("java.vm.version", env!("CARGO_PKG_VERSION")),
        ("java.vm.info", "interpreted mode"),
        ("jdk.debug", "release"),
        ("java.home", &home),
        ("sun.boot.library.path", &format!("{home}/lib")),
        ("java.library.path", "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"),
    ];
    let describes_machine =
        |name: &str| (name.starts_with("java.vm.") || name == "jdk.debug") && own.iter().any(|it| it.0 == name);
    let given = c.platform.program.system_properties().into_iter().filter(|(name, _)| !describes_machine(name));
    let all = own.map(|(name, value)| (name.into(), value.into())).into_iter().chain(given);
    let texts: Vec<String> = all.flat_map(<[String; 2]>::from).collect();
    c.new_strings(&texts)
}

/// The language and country that the environment gives for a category of the locale. The C library falls back to its own
/// locale unless all that the environment names is installed.
fn locale(c: &mut Call, category: &str) -> (String, String) {
    let setting = ["LC_ALL", category, "LANG"]
        .into_iter()
        .find_map(|name| c.host.variable(name).filter(|value| !value.is_empty()))
        .filter(|_| c.host.locale_encoding().is_some());
    let setting = String::from_utf8_lossy(&setting.unwrap_or_default()).into_owned();
    let name = setting.split(['@', '.']).next().unwrap_or_default();
    let (language, country) = name.split_once('_').unwrap_or((name, ""));
    (if matches!(language, "" | "C" | "POSIX") { "en" } else { language }.into(), country.into())
}

/// An array in which each property has the place that a constant of the library gives it. File names are always UTF-8.
fn platform_properties(c: &mut Call) -> Attempt<Ref> {
    let (facts, directory) = (c.host.facts(), c.host.working_directory().unwrap_or_default());
    let (display, format) = (locale(c, "LC_MESSAGES"), locale(c, "LC_CTYPE"));
    let encoding = c.host.locale_encoding().and_then(|name| String::from_utf8(name).ok());
    let encoding = encoding.as_deref().unwrap_or("ANSI_X3.4-1968");
    let mut terminal = |fd| if c.host.is_terminal(fd) { encoding } else { "" };
    let (stdin, stdout, stderr) = (terminal(0), terminal(1), terminal(2));
    let values = [
        ("display_language", display.0.as_str()),
        ("display_country", &display.1),
        ("format_language", &format.0),
        ("format_country", &format.1),
        ("file_encoding native_encoding", encoding),
        ("sun_jnu_encoding", "UTF-8"),
        ("stdin_encoding", stdin),
        ("stdout_encoding sun_stdout_encoding", stdout),
        ("stderr_encoding sun_stderr_encoding", stderr),
        ("file_separator", "/"),
        ("path_separator", ":"),
        ("line_separator", "\n"),
        ("java_io_tmpdir", "/tmp"),
        ("os_name", &facts.os_name),
        ("os_arch", &facts.os_arch),
        ("os_version", &facts.os_version),
        ("sun_arch_data_model", "64"),
        ("sun_cpu_endian", "little"),
        ("sun_io_unicode_encoding", "UnicodeLittle"),
        ("user_dir", &String::from_utf8_lossy(&directory)),
        ("user_home", &facts.user_home),
        ("user_name", &facts.user_name),
    ];
    let class = c.current_class();
    let constant = |c: &Call, name: &str| i32::from_value(c.get_static(c.field_named(class, name)?));
    let mut strings = vec![Ref::NULL; constant(c, "FIXED_LENGTH").unwrap_or(0) as usize];
    for (names, value) in values.into_iter().filter(|(_, value)| !value.is_empty()) {
        if let Some(place) = names.split(' ').find_map(|name| constant(c, &format!("_{name}_NDX"))) {
            strings[place as usize] = c.new_string(value);
        }
    }
    c.new_objects("java/lang/String", &strings)
}
