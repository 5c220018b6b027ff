//! JVMS §4: the `class` file format.
