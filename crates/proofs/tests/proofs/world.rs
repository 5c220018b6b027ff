//! The machine that has linked the samples, and the classes that the theorem speaks of.

use bstr::BStr;
use jvmspec_model::classfile::ClassFile;
use jvmspec_model::machine::*;
use jvmspec_model::verify::{Hierarchy, Missing};
use jvmspec_proofs::samples::{self, Sample};
use jvmspec_runtime::jdk::{Jdk, bench::Bench};
use std::sync::LazyLock;
use triomphe::Arc;

/// The reference types that operands have, besides the class of the sample: one of each kind that a rule tells apart.
pub const OPERANDS: &str = "java/lang/Object Base Holder Sub Other Face SubFace java/lang/Cloneable java/lang/RuntimeException \
    java/lang/invoke/MethodHandle [Z [B [C [S [I [J [F [D [[I [Ljava/lang/Object; [LBase; [LHolder; [LFace; [[LBase;";

/// Those that only rules give or want.
const OTHERS: &str = "Sample Old java/lang/Throwable java/lang/String java/lang/Class java/lang/invoke/MethodType \
    java/io/Serializable [[Ljava/lang/Object;";

pub struct World {
    pub bench: Bench,
    pub samples: Vec<(Sample, MethodId)>,
    pub classes: Vec<ClassId>,
}

pub static WORLD: LazyLock<World> = LazyLock::new(|| {
    let files = samples::classes().unwrap();
    let (all, mut bench) =
        (samples::samples(&files).unwrap(), samples::bench(&Jdk::locate(None).unwrap(), files).unwrap());
    let samples = all.into_iter().map(|sample| (sample.clone(), sample.link(&mut bench).unwrap())).collect();
    let descriptor = |name: &str| if name.starts_with('[') { name.into() } else { format!("L{name};") };
    let classes =
        OPERANDS.split(' ').chain(OTHERS.split(' ')).map(|name| bench.load(&descriptor(name)).unwrap()).collect();
    World { bench, samples, classes }
});

impl World {
    pub fn m(&self) -> &Machine {
        &self.bench.vm
    }

    pub fn class(&self, name: &[u8]) -> ClassId {
        let found = self.classes.iter().find(|&&class| *self.m().class(class).name == *name);
        *found.unwrap_or_else(|| panic!("{} is not among the classes", BStr::new(name)))
    }

    /// The class that a value of a verification type is an instance of. Any object passes for an interface.
    pub fn promised(&self, class: ClassId) -> ClassId {
        match self.m().class(class) {
            it if it.is_interface() => ClassId::OBJECT,
            it => it.component.map_or(class, |component| self.m().class_state(self.promised(component)).array.unwrap()),
        }
    }
}

impl Hierarchy for &World {
    fn class(&mut self, name: &BStr) -> Result<Arc<ClassFile>, Missing> {
        Ok(self.m().file(World::class(self, name)).clone())
    }

    fn superclass(&mut self, class: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing> {
        let m = self.m();
        let id =
            m.classes().find(|&it| m.class(it).file.as_ref().is_some_and(|file| Arc::ptr_eq(file, class))).unwrap();
        Ok(m.class(id).superclass.map(|superclass| m.file(superclass).clone()))
    }

    fn same_runtime_package(&mut self, other: &Arc<ClassFile>) -> bool {
        !other.name().contains(&b'/')
    }
}
