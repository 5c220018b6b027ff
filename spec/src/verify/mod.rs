//! JVMS §4.9, §4.10: constraints on code, and verification.
