//! Reading the `ClassFile` structure from bytes.

use super::{
    AccessFlags, Attributes, BootstrapMethod, ClassFile, Code, Constant, ExceptionHandler, FieldInfo, FormatError,
    FormatErrorKind, MethodInfo, Options, Reader, format, show_name,
};

impl ClassFile {
    /// Reads a class or interface, and checks its format unless it is trusted.
    ///
    /// JVMS §4.1, JVMS §4.8
    pub fn parse(bytes: Vec<u8>, options: Options) -> Result<ClassFile, FormatError> {
        let mut class = read(bytes, options)?;
        if !options.trusted {
            class.remarks = format::check_class(&class, super::Leniency::of(options.strict))?;
        }
        normalize_flags(&mut class);
        Ok(class)
    }

    /// Reads the `module-info` class file that declares a module, and checks its format.
    ///
    /// JVMS §4.1, JVMS §4.7.25
    pub fn parse_module(bytes: Vec<u8>, options: Options) -> Result<ClassFile, FormatError> {
        let mut module = read(bytes, options)?;
        module.remarks = format::check_module(&module, super::Leniency::of(options.strict))?;
        Ok(module)
    }
}

/// Reads the structure, which must use up the bytes exactly.
///
/// JVMS §4.1, JVMS §4.8
fn read(bytes: Vec<u8>, options: Options) -> Result<ClassFile, FormatError> {
    let r = &mut Reader::new(&bytes);
    let magic = r.u4().ok_or_else(|| truncated("magic number"))?;
    if magic != 0xCAFE_BABE {
        return Err(FormatError::new("4.1", format_args!("the magic number is {magic:#010X}, not 0xCAFEBABE")));
    }
    let (minor_version, major_version) = r.u2().zip(r.u2()).ok_or_else(|| truncated("version"))?;
    check_version(major_version, minor_version, options)?;
    let constant_pool = constant_pool(r)?;
    let mut header = || Some((AccessFlags(r.u2()?), r.u2()?, r.u2()?, r.table(Reader::u2)?));
    let (access_flags, this_class, super_class, interfaces) = header().ok_or_else(|| truncated("supertypes"))?;
    let fields = r.table(field_info).ok_or_else(|| truncated("fields"))?;
    let methods = r.table(method_info).ok_or_else(|| truncated("methods"))?;
    let attributes = Attributes::read(r).ok_or_else(|| truncated("attributes"))?;
    if !r.is_empty() {
        let extra = bytes.len() - r.position();
        return Err(FormatError::new("4.8", format_args!("extra bytes at the end of the class file: {extra}")));
    }
    let mut class = ClassFile {
        bytes,
        minor_version,
        major_version,
        constant_pool,
        access_flags,
        this_class,
        super_class,
        interfaces,
        fields,
        methods,
        attributes,
        remarks: Vec::new(),
        bootstrap_methods: Vec::new(),
    };
    decode_critical_attributes(&mut class)?;
    Ok(class)
}

fn truncated(part: &str) -> FormatError {
    FormatError::new("4.8", format_args!("truncated class file: it ends in the {part}")).remarked("verify-which-error")
}

/// From major version 56 on, the minor version is 0, or 65535 for a class that depends on preview features. Only the
/// release that has those very features can load such a class, and only when asked to.
///
/// JVMS §4.1
fn check_version(major: u16, minor: u16, options: Options) -> Result<(), FormatError> {
    let max = options.max_major;
    let reason = match (major, minor) {
        _ if options.trusted && major <= max => return Ok(()),
        _ if major < 45 || major > max => format!("the supported major versions are 45 to {max}"),
        (..56, _) | (_, 0) => return Ok(()),
        _ if minor != u16::MAX => "from major version 56 on, the minor version is 0 or 65535".to_owned(),
        _ if major != max => format!("only the preview features of major version {max} are supported"),
        _ if options.preview => return Ok(()),
        _ => "it needs preview features, which --enable-preview turns on".to_owned(),
    };
    let error = FormatError::new("4.1", format_args!("unsupported class file version {major}.{minor}: {reason}"));
    Err(FormatError { kind: FormatErrorKind::UnsupportedClassVersionError, too_new: major > max, ..error })
}

/// Entries count from 1, and a `Long` or `Double` takes two indices.
///
/// JVMS §4.4, JVMS §4.4.5
fn constant_pool(r: &mut Reader) -> Result<Vec<Constant>, FormatError> {
    let count = usize::from(r.u2().ok_or_else(|| truncated("constant pool"))?);
    let mut pool = Vec::with_capacity(count);
    pool.push(Constant::Unusable);
    while pool.len() < count {
        let tag = r.u1().ok_or_else(|| truncated("constant pool"))?;
        match constant(tag, r).ok_or_else(|| truncated("constant pool"))? {
            Constant::Unusable => {
                return Err(FormatError::new(
                    "4.4",
                    format_args!("constant #{} has the unknown tag {tag}", pool.len()),
                ));
            }
            wide @ (Constant::Long(_) | Constant::Double(_)) => pool.extend([wide, Constant::Unusable]),
            narrow => pool.push(narrow),
        }
    }
    match count {
        0 => Err(FormatError::new("4.1", "constant_pool_count is 0")),
        _ if pool.len() > count => Err(FormatError::new("4.4.5", "the constant pool ends in half a Long or Double")),
        _ => Ok(pool),
    }
}

#[inline]
fn constant(tag: u8, r: &mut Reader) -> Option<Constant> {
    use Constant::*;
    Some(match tag {
        1 => Utf8(r.u2().and_then(|length| r.span(length.into()))?),
        3 => Integer(r.u4()? as i32),
        4 => Float(r.u4()?),
        5 => Long(r.u8()? as i64),
        6 => Double(r.u8()?),
        7 => Class(r.u2()?),
        8 => String(r.u2()?),
        9 => Fieldref(r.u2()?, r.u2()?),
        10 => Methodref(r.u2()?, r.u2()?),
        11 => InterfaceMethodref(r.u2()?, r.u2()?),
        12 => NameAndType(r.u2()?, r.u2()?),
        15 => MethodHandle(r.u1()?, r.u2()?),
        16 => MethodType(r.u2()?),
        17 => Dynamic(r.u2()?, r.u2()?),
        18 => InvokeDynamic(r.u2()?, r.u2()?),
        19 => Module(r.u2()?),
        20 => Package(r.u2()?),
        _ => Unusable,
    })
}

/// The bits that have a meaning for a class, a field and a method. The others are ignored.
const CLASS_FLAGS: u16 = 0xF631;
const FIELD_FLAGS: u16 = 0x50DF;
const METHOD_FLAGS: u16 = 0x1DFF;

fn field_info(r: &mut Reader) -> Option<FieldInfo> {
    let (access_flags, name_index, descriptor_index) = (AccessFlags(r.u2()? & FIELD_FLAGS), r.u2()?, r.u2()?);
    Some(FieldInfo {
        access_flags,
        name_index,
        descriptor_index,
        constant_value: None,
        attributes: Attributes::read(r)?,
    })
}

fn method_info(r: &mut Reader) -> Option<MethodInfo> {
    let (access_flags, name_index, descriptor_index) = (AccessFlags(r.u2()? & METHOD_FLAGS), r.u2()?, r.u2()?);
    Some(MethodInfo { access_flags, name_index, descriptor_index, code: None, attributes: Attributes::read(r)? })
}

fn code(mut r: Reader) -> Option<Code> {
    let (max_stack, max_locals, code_length) = (r.u2()?, r.u2()?, r.u4()?);
    let code = r.span(code_length)?;
    let exception_table = r.table(|r| {
        Some(ExceptionHandler { start_pc: r.u2()?, end_pc: r.u2()?, handler_pc: r.u2()?, catch_type: r.u2()? })
    })?;
    let attributes = Attributes::read(&mut r)?;
    r.is_empty().then_some(Code { max_stack, max_locals, code, exception_table, attributes })
}

/// Decodes the attributes that running the class needs: `ConstantValue`, `Code` and `BootstrapMethods`.
///
/// JVMS §4.7
fn decode_critical_attributes(class: &mut ClassFile) -> Result<(), FormatError> {
    for i in 0..class.fields.len() {
        if class.fields[i].access_flags.is_static() {
            let attribute = class.reader(class.fields[i].attributes, "ConstantValue", 45);
            class.fields[i].constant_value = attribute.and_then(|mut r| r.u2());
        }
    }
    for i in 0..class.methods.len() {
        let method = &class.methods[i];
        let Some(attribute) = class.reader(method.attributes, "Code", 45) else { continue };
        class.methods[i].code = Some(code(attribute).ok_or_else(|| {
            let name = show_name(class.utf8(method.name_index));
            FormatError::new("4.7.3", format_args!("the Code attribute of method {name} has the wrong length"))
        })?);
    }
    let attribute = class.reader(class.attributes, "BootstrapMethods", 51);
    class.bootstrap_methods = attribute.and_then(|mut r| r.table(BootstrapMethod::read)).unwrap_or_default();
    Ok(())
}

/// Drops the flags that are to be ignored, and adds those that old class files may leave out.
///
/// JVMS §2.9.2, JVMS §4.1, JVMS §4.6
fn normalize_flags(class: &mut ClassFile) {
    let major = class.major_version;
    class.access_flags.0 &= if major < 53 { CLASS_FLAGS & !AccessFlags::MODULE.0 } else { CLASS_FLAGS };
    if major < 50 && class.access_flags.is_interface() {
        class.access_flags = class.access_flags | AccessFlags::ABSTRACT;
    }
    for i in 0..class.methods.len() {
        class.methods[i].access_flags = effective_flags(class, &class.methods[i]);
    }
}

/// Of a class initializer's flags only `ACC_STATIC` and `ACC_STRICT` count, and before version 51 it is static
/// whatever they say.
///
/// JVMS §2.9.2, JVMS §4.6
pub(super) fn effective_flags(class: &ClassFile, method: &MethodInfo) -> AccessFlags {
    match class.major_version {
        _ if class.utf8(method.name_index) != "<clinit>" => method.access_flags,
        ..51 => AccessFlags::STATIC,
        51.. => method.access_flags & (AccessFlags::STATIC | AccessFlags::STRICT),
    }
}
