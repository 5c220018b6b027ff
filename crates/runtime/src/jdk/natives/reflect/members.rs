//! The objects that reflect a class's fields, methods and record components, and the attributes behind them.
//! The `slot` of such an object is the member's place in the class file.

use crate::jdk::natives::{Call, Natives};
use crate::model::classfile::{Attributes, ClassFile, Constant, descriptor};
use crate::model::linking::{link, load_type};
use crate::model::machine::*;

const ANNOTATIONS: &str = "RuntimeVisibleAnnotations";
const TYPE_ANNOTATIONS: &str = "RuntimeVisibleTypeAnnotations";

/// The bits of `access_flags` that are assigned for fields, and for methods.
pub(super) const FIELD_MODIFIERS: u16 = 0x50DF;
pub(super) const METHOD_MODIFIERS: u16 = 0x1DFF;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/Class")
        .add("getDeclaredFields0", declared_fields)
        .add("getDeclaredMethods0", |c: &mut Call, this, public| declared_methods(c, this, public, Role::Ordinary))
        .add("getDeclaredConstructors0", |c: &mut Call, this, public| {
            declared_methods(c, this, public, Role::InstanceInitialization)
        })
        .add("isRecord0", |c: &mut Call, this: ClassId| Ok(is_record(c, this)))
        .add("getRecordComponents0", record_components)
        .add("getGenericSignature0", |c: &mut Call, this: ClassId| {
            let file = c.class(this).file.clone();
            Ok(file.map(|file| signature(c, &file, file.attributes)))
        })
        .add("getRawAnnotations", |c: &mut Call, this: ClassId| Ok(class_attribute(c, this, ANNOTATIONS)))
        .add("getRawTypeAnnotations", |c: &mut Call, this: ClassId| Ok(class_attribute(c, this, TYPE_ANNOTATIONS)))
        .add("getConstantPool", |c: &mut Call, this: Ref| match c.class(c.mirrored(this)).file {
            Some(_) => c.new_object("jdk/internal/reflect/ConstantPool", &[("constantPoolOop", this.into())]),
            None => Ok(Ref::NULL),
        });
    n.class("java/lang/reflect/Executable").add("getParameters0", parameters).add(
        "getTypeAnnotationBytes0",
        |c: &mut Call, this: Ref| {
            let (file, info) = c.declaration(method_of(c, this));
            Ok(file.attribute(info.attributes, TYPE_ANNOTATIONS).map(<[u8]>::to_vec))
        },
    );
    n.class("java/lang/reflect/Field").add("getTypeAnnotationBytes0", |c: &mut Call, this: Ref| {
        let Field { class, index, .. } = field_of(c, this);
        Ok(c.file(class)
            .attribute(c.file(class).fields[usize::from(index)].attributes, TYPE_ANNOTATIONS)
            .map(<[u8]>::to_vec))
    });
}

/// The field that a `Field` stands for.
pub(in crate::jdk::natives) fn field_of(m: &Machine, field: Ref) -> Field {
    m.class(m.mirrored(m.get(field, "clazz"))).fields[m.get::<i32>(field, "slot") as usize]
}

/// The method that a `Method` or `Constructor` stands for.
pub(super) fn method_of(m: &Machine, executable: Ref) -> MethodId {
    MethodId(m.class(m.mirrored(m.get(executable, "clazz"))).first_method.0 + m.get::<i32>(executable, "slot") as u32)
}

fn class_attribute(c: &Call, class: ClassId, name: &str) -> Option<Vec<u8>> {
    c.class(class).file.as_ref().and_then(|file| file.attribute(file.attributes, name)).map(<[u8]>::to_vec)
}

fn raw(c: &mut Call, file: &ClassFile, attributes: Attributes, name: &str) -> Value {
    file.attribute(attributes, name).map_or(Ref::NULL, |bytes| c.new_bytes(bytes)).into()
}

fn signature(c: &mut Call, file: &ClassFile, attributes: Attributes) -> Value {
    c.new_text(file.signature(attributes).map(|text| &**text)).into()
}

fn type_in(c: &mut Call, class: ClassId, descriptor: &[u8]) -> Attempt<ClassId> {
    let loader = c.class(class).loader;
    load_type(c, loader, descriptor)
}

fn is_record(c: &Call, class: ClassId) -> bool {
    let class = c.class(class);
    let extends_record = class.superclass.is_some_and(|superclass| c.class(superclass).name() == "java/lang/Record");
    extends_record
        && class.flags.is_final()
        && class.file.as_ref().is_some_and(|file| file.record_components().is_some())
}

/// Whether not even reflection may change `field`.
pub(super) fn is_trusted_final(c: &Call, field: Field) -> bool {
    field.flags.is_final() && (field.flags.is_static() || c.class(field.class).hidden || is_record(c, field.class))
}

fn declared_fields(c: &mut Call, this: ClassId, only_public: bool) -> Attempt<Ref> {
    link(c, this)?;
    let fields: Vec<Field> =
        c.class(this).fields.iter().copied().filter(|field| !only_public || field.flags.is_public()).collect();
    let types = fields
        .iter()
        .map(|&field| type_in(c, this, &c.field_signature(field).1.to_owned()))
        .collect::<Attempt<Vec<_>>>()?;
    let objects =
        fields.into_iter().zip(types).map(|(field, kind)| new_field(c, field, kind)).collect::<Attempt<Vec<_>>>()?;
    c.new_objects("java/lang/reflect/Field", &objects)
}

pub(super) fn new_field(c: &mut Call, field: Field, field_type: ClassId) -> Attempt<Ref> {
    let file = c.file(field.class).clone();
    let info = &file.fields[usize::from(field.index)];
    let fields = [
        ("clazz", c.mirror(field.class).into()),
        ("slot", field.index.into()),
        ("name", c.interned(file.utf8(info.name_index)).into()),
        ("type", c.mirror(field_type).into()),
        ("modifiers", (field.flags.0 & FIELD_MODIFIERS).into()),
        ("trustedFinal", is_trusted_final(c, field).into()),
        ("signature", signature(c, &file, info.attributes)),
        ("annotations", raw(c, &file, info.attributes, ANNOTATIONS)),
    ];
    c.new_object("java/lang/reflect/Field", &fields)
}

/// All types are loaded before any object is made, since loading has this run again.
fn declared_methods(c: &mut Call, this: ClassId, only_public: bool, role: Role) -> Attempt<Ref> {
    link(c, this)?;
    let is_wanted = |&method: &MethodId| {
        let Method { flags, role: own, .. } = *c.method(method);
        let is_ordinary =
            own == Role::SignaturePolymorphic || (own == Role::Ordinary && c.signature(method).0 != "<clinit>");
        (if role == Role::Ordinary { is_ordinary } else { own == role }) && (!only_public || flags.is_public())
    };
    let methods: Vec<MethodId> = c.class(this).methods().filter(is_wanted).collect();
    methods.iter().try_for_each(|&method| method_types(c, method).map(drop))?;
    let objects = methods.into_iter().map(|method| new_executable(c, method)).collect::<Attempt<Vec<_>>>()?;
    c.new_objects(executable_class(role), &objects)
}

fn executable_class(role: Role) -> &'static str {
    if role == Role::InstanceInitialization { "java/lang/reflect/Constructor" } else { "java/lang/reflect/Method" }
}

/// The types of the parameters, of the result and of the declared exceptions.
fn method_types(c: &mut Call, method: MethodId) -> Attempt<(Vec<ClassId>, ClassId, Vec<ClassId>)> {
    let Method { class, index, .. } = *c.method(method);
    let file = c.file(class).clone();
    let info = &file.methods[usize::from(index)];
    let descriptor = file.utf8(info.descriptor_index);
    let parameters = descriptor::parameters(descriptor).map(|each| type_in(c, class, each)).collect::<Attempt<_>>()?;
    let result = type_in(c, class, descriptor::return_type(descriptor))?;
    let exceptions = file.exceptions(info).into_iter().map(|index| {
        let loader = c.class(class).loader;
        crate::model::linking::load(c, loader, file.class_name(index))
    });
    Ok((parameters, result, exceptions.collect::<Attempt<_>>()?))
}

pub(super) fn new_executable(c: &mut Call, method: MethodId) -> Attempt<Ref> {
    let (Method { class, index, role, .. }, (parameters, result, exceptions)) =
        (*c.method(method), method_types(c, method)?);
    let file = c.file(class).clone();
    let info = &file.methods[usize::from(index)];
    let fields = [
        ("clazz", c.mirror(class).into()),
        ("slot", index.into()),
        ("name", c.interned(file.utf8(info.name_index)).into()),
        ("returnType", c.mirror(result).into()),
        ("parameterTypes", c.new_classes(&parameters).into()),
        ("exceptionTypes", c.new_classes(&exceptions).into()),
        ("modifiers", (info.access_flags.0 & METHOD_MODIFIERS).into()),
        ("signature", signature(c, &file, info.attributes)),
        ("annotations", raw(c, &file, info.attributes, ANNOTATIONS)),
        ("parameterAnnotations", raw(c, &file, info.attributes, "RuntimeVisibleParameterAnnotations")),
        ("annotationDefault", raw(c, &file, info.attributes, "AnnotationDefault")),
    ];
    c.new_object(executable_class(role), &fields)
}

fn record_components(c: &mut Call, this: ClassId) -> Attempt<Ref> {
    let Some((components, file)) = c.class(this).file.clone().and_then(|file| Some((file.record_components()?, file)))
    else {
        return Ok(Ref::NULL);
    };
    let mut objects = Vec::new();
    for component in components {
        let (name, descriptor) = (file.utf8(component.name_index), file.utf8(component.descriptor_index));
        let accessor = c.class(this).declared_method(name, &[b"()", &**descriptor].concat());
        let (accessor, component_type) =
            (accessor.map(|method| new_executable(c, method)).transpose()?, type_in(c, this, descriptor)?);
        let fields = [
            ("clazz", c.mirror(this).into()),
            ("name", c.interned(name).into()),
            ("type", c.mirror(component_type).into()),
            ("accessor", accessor.unwrap_or_default().into()),
            ("signature", file.signature(component.attributes).map_or(Ref::NULL, |text| c.interned(text)).into()),
            ("annotations", raw(c, &file, component.attributes, ANNOTATIONS)),
            ("typeAnnotations", raw(c, &file, component.attributes, TYPE_ANNOTATIONS)),
        ];
        objects.push(c.new_object("java/lang/reflect/RecordComponent", &fields)?);
    }
    c.new_objects("java/lang/reflect/RecordComponent", &objects)
}

fn parameters(c: &mut Call, this: Ref) -> Attempt<Ref> {
    let Method { class, index, .. } = *c.method(method_of(c, this));
    let file = c.file(class).clone();
    let Some(parameters) = file.method_parameters(&file.methods[usize::from(index)]) else { return Ok(Ref::NULL) };
    let mut objects = Vec::new();
    for (index, parameter) in (0_i32..).zip(parameters) {
        let name = match file.constant(parameter.name_index) {
            Constant::Utf8(text) => c.new_text(Some(file.slice(text))),
            _ if parameter.name_index == 0 => Ref::NULL,
            _ => return raise(Fault::IllegalArgumentException, "Wrong type at constant pool index"),
        };
        let fields = [
            ("name", name.into()),
            ("modifiers", parameter.access_flags.into()),
            ("executable", this.into()),
            ("index", index.into()),
        ];
        objects.push(c.new_object("java/lang/reflect/Parameter", &fields)?);
    }
    c.new_objects("java/lang/reflect/Parameter", &objects)
}
