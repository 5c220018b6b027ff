//! The structure of annotations. A Java Virtual Machine need not look into them, so only strict checking does.

use super::attributes::Location;
use super::text::Form;
use super::{Checked, Checker};
use crate::classfile::Reader;

/// Values nest to any depth, so those still to be read are kept in a list: how many, and whether each has a name.
type Pending = Vec<(u16, bool)>;

impl Checker<'_> {
    /// JVMS §4.7.16, JVMS §4.7.17, JVMS §4.7.18, JVMS §4.7.19, JVMS §4.7.20, JVMS §4.7.21, JVMS §4.7.22
    pub(super) fn annotations(&mut self, attribute: &str, r: &mut Reader, location: Location) -> Checked {
        if attribute == "AnnotationDefault" {
            return self.element_values(r, vec![(1, false)]);
        }
        let lists = if attribute.ends_with("ParameterAnnotations") { self.complete(r.u1())? } else { 1 };
        for _ in 0..lists {
            for _ in 0..self.u2(r)? {
                if attribute.ends_with("TypeAnnotations") {
                    self.target_info(r, location)?;
                    self.type_path(r)?;
                }
                let pairs = self.annotation_head(r)?;
                self.element_values(r, vec![(pairs, true)])?;
            }
        }
        Ok(())
    }

    /// Reads the type of an annotation and the number of its element-value pairs.
    fn annotation_head(&mut self, r: &mut Reader) -> Checked<u16> {
        self.text(self.u2(r)?, Form::FieldDescriptor, "4.7.16", "type_index")?;
        self.u2(r)
    }

    fn element_values(&mut self, r: &mut Reader, mut pending: Pending) -> Checked {
        while let Some((count, named)) = pending.pop() {
            if count > 0 {
                pending.push((count - 1, named));
                if named {
                    self.item(r, "Utf8", "element_name_index")?;
                }
                self.element_value(r, &mut pending)?;
            }
        }
        Ok(())
    }

    /// JVMS §4.7.16.1
    fn element_value(&mut self, r: &mut Reader, pending: &mut Pending) -> Checked {
        match self.complete(r.u1())? {
            b'B' | b'C' | b'I' | b'S' | b'Z' => _ = self.item(r, "Integer", "const_value_index")?,
            b'D' => _ = self.item(r, "Double", "const_value_index")?,
            b'F' => _ = self.item(r, "Float", "const_value_index")?,
            b'J' => _ = self.item(r, "Long", "const_value_index")?,
            b's' => _ = self.item(r, "Utf8", "const_value_index")?,
            b'e' => {
                self.text(self.u2(r)?, Form::FieldDescriptor, "4.7.16.1", "type_name_index")?;
                self.item(r, "Utf8", "const_name_index")?;
            }
            b'c' => match self.u2(r)? {
                index if self.class.utf8(index) == "V" => {}
                index => _ = self.text(index, Form::FieldDescriptor, "4.7.16.1", "class_info_index")?,
            },
            b'@' => pending.push((self.annotation_head(r)?, true)),
            b'[' => pending.push((self.u2(r)?, false)),
            tag => self.require(false, "4.7.16.1", format_args!("an element value has the unknown tag {tag}"))?,
        }
        Ok(())
    }

    /// Each kind of target belongs in one kind of structure, and has items of its own.
    ///
    /// JVMS §4.7.20, JVMS §4.7.20.1
    fn target_info(&mut self, r: &mut Reader, location: Location) -> Checked {
        use Location::*;
        let size = match (self.complete(r.u1())?, location) {
            (0x13, Field(_) | RecordComponent) | (0x14 | 0x15, Method) => 0,
            (0x00, Class) | (0x01 | 0x16, Method) => 1,
            (0x10 | 0x11, Class) | (0x12 | 0x17, Method) | (0x42..=0x46, Code(_)) => 2,
            (0x47..=0x4B, Code(_)) => 3,
            (0x40 | 0x41, Code(_)) => 6 * usize::from(self.u2(r)?),
            (other, _) => {
                return self.require(false, "4.7.20", format_args!("target_type {other:#04X} cannot be here"));
            }
        };
        self.complete(r.take(size)).map(drop)
    }

    /// Only a step into a type argument has an index.
    ///
    /// JVMS §4.7.20.2
    fn type_path(&mut self, r: &mut Reader) -> Checked {
        for _ in 0..self.complete(r.u1())? {
            let step = self.complete(r.u1().zip(r.u1()))?;
            self.require(matches!(step, (0..=2, 0) | (3, _)), "4.7.20.2", format_args!("{step:?} is not a path step"))?;
        }
        Ok(())
    }
}
