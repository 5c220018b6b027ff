use super::*;
use std::io::Write;

fn jar(path: &Path, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn find(path: &ClassPath, name: &str) -> Option<String> {
    path.find(name.as_bytes()).unwrap().map(|found| String::from_utf8(found.bytes).unwrap())
}

#[test]
fn multi_release_jars_give_the_newest_version_that_suits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.jar");
    jar(
        &path,
        &[
            ("META-INF/MANIFEST.MF", b"Multi-Release: true\r\n\r\n"),
            ("p/A.class", b"base"),
            ("META-INF/versions/11/p/A.class", b"11"),
            ("META-INF/versions/21/p/A.class", b"21"),
            ("META-INF/versions/21/p/B.class", b"21"),
        ],
    );
    let [old, new] = [17, 25].map(|feature| ClassPath::open([&path], feature).unwrap());
    assert_eq!((find(&old, "p/A").unwrap().as_str(), find(&new, "p/A").unwrap().as_str()), ("11", "21"));
    assert_eq!(old.classes().unwrap(), ["p/A"]);
    assert_eq!(new.classes().unwrap(), ["p/A", "p/B"]);
    assert_eq!(old.entries[0].class_files().unwrap().len(), 4);
}

#[test]
fn manifests_extend_the_path_in_place_and_may_form_a_cycle() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    jar(&at("a.jar"), &[("META-INF/MANIFEST.MF", b"Class-Path: missing.jar b%20\r\n c.zip\r\n")]);
    jar(&at("b c.zip"), &[("META-INF/MANIFEST.MF", b"class-path: a.jar\n"), ("X.class", b"b")]);
    jar(&at("z.jar"), &[("X.class", b"z"), ("Y.class", b"z")]);
    let path = ClassPath::parse(&format!("{}/*", folder.path().display()), 17).unwrap();
    assert_eq!(path.entries.len(), 3);
    assert_eq!(find(&path, "X").unwrap(), "b");
    assert_eq!(path.classes().unwrap(), ["X", "Y"]);
}

#[test]
fn a_name_cannot_lead_out_of_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("p")).unwrap();
    std::fs::write(folder.path().join("A.class"), "a").unwrap();
    assert_eq!(find(&ClassPath::open([folder.path()], 17).unwrap(), "A").unwrap(), "a");
    assert_eq!(find(&ClassPath::open([folder.path().join("p")], 17).unwrap(), "../A"), None);
}

#[test]
fn damaged_jars_and_bombs_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.jar");
    let message = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        format!("{:#}", ClassPath::open([&path], 17).and_then(|path| path.find(b"A").map(drop)).unwrap_err())
    };
    jar(&path, &[("A.class", &[7; 1000])]);
    let whole = std::fs::read(&path).unwrap();
    assert!(message(&whole[..whole.len() / 2]).contains("bad.jar is damaged"));
    let with_size = |size: u32| {
        let mut bytes = whole.clone();
        let directory = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    assert!(message(&with_size(10)).contains("cannot read A.class in"));
    assert!(message(&with_size(1 << 30)).contains("bad.jar is refused"));
}
