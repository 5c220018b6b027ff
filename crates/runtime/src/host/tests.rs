use super::*;
use libc::{O_APPEND, O_CREAT, O_DIRECTORY, O_EXCL, O_NOFOLLOW, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY};
use quickcheck::{Gen, QuickCheck};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// A folder with a file, a directory and a link already on disk.
fn playground() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), (0..9000).map(|n| n as u8).collect::<Vec<_>>()).unwrap();
    std::fs::create_dir(folder.path().join("d")).unwrap();
    std::fs::write(folder.path().join("d/a"), "inner").unwrap();
    std::os::unix::fs::symlink("d", folder.path().join("l")).unwrap();
    folder
}

/// Makes the file request that four arbitrary numbers stand for, and describes its outcome.
fn act(host: &mut dyn Host, root: &Path, (kind, first, second, amount): (u8, u8, u8, u16)) -> String {
    const PATHS: [&str; 9] = ["a", "b", "d", "e", "l", "d/a", "d/b", "l/a", "e/../e/d"];
    const FLAGS: [i32; 7] = [
        O_RDONLY,
        O_RDWR,
        O_RDWR | O_CREAT,
        O_WRONLY | O_CREAT | O_TRUNC,
        O_RDWR | O_APPEND,
        O_RDWR | O_CREAT | O_EXCL,
        O_RDWR | O_NOFOLLOW,
    ];
    let path = |choice: u8| root.join(PATHS[choice as usize % PATHS.len()]).as_os_str().as_bytes().to_vec();
    let (one, two, fd, size) = (path(first), path(second), 3 + Fd::from(first % 3), usize::from(amount % 10_000));
    let regular = host.status_of(fd).is_ok_and(|status| status.is(libc::S_IFREG));
    let summary =
        |status: Status| (status.mode & libc::S_IFMT, status.is(libc::S_IFREG).then_some((status.size, status.links)));
    match kind % 20 {
        0..=3 => format!("{:?}", host.open(&one, FLAGS[second as usize % FLAGS.len()], 0o666)),
        4 => format!("{:?}", host.close(fd)),
        5 if regular => format!("{:?}", host.read(fd, size)),
        6 if regular => format!("{:?}", host.read_at(fd, u64::from(second) * 50, size)),
        7 => format!("{:?}", host.write(fd, &vec![second; size + 1])),
        8 => format!("{:?}", host.write_at(fd, u64::from(second) * 50, &vec![first; size + 1])),
        9 if regular => {
            format!("{:?}", host.seek(fd, size as i64 - 3000, [Whence::Current, Whence::End][second as usize % 2]))
        }
        10 => format!("{:?}", host.truncate(fd, size as u64)),
        11 => format!("{:?}", host.make_directory(&one, 0o777)),
        12 => format!("{:?}", host.remove_directory(&one)),
        13 => format!("{:?}", host.unlink(&one)),
        14 => format!("{:?}", host.rename(&one, &two).is_ok()),
        15 => format!("{:?}", host.link(&one, &two)),
        16 => format!("{:?}", host.symlink(PATHS[second as usize % 5].as_bytes(), &one)),
        17 => {
            format!("{:?}", host.list(&one).map(|names| names.into_iter().collect::<std::collections::BTreeSet<_>>()))
        }
        18 => format!("{:?} {:?}", host.status(&one, second % 2 == 0).map(summary), host.status_of(fd).map(summary)),
        _ => format!("{:?} {:?}", host.read_file(&one), host.open(&two, O_DIRECTORY, 0).and_then(|fd| host.close(fd))),
    }
}

fn snapshot(root: &Path) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let files = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(|file| file.unwrap().into_path());
    files.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

#[test]
fn the_sealed_host_answers_as_the_system_does_and_changes_nothing() {
    fn property(actions: Vec<(u8, u8, u8, u16)>) {
        let folder = playground();
        let before = snapshot(folder.path());
        let mut sealed = SealedHost::new(0);
        let mut answers = Vec::new();
        for (index, &action) in actions.iter().enumerate() {
            let (kept, copy) = (sealed.clone(), (index % 32 == 0).then(|| serde_json::to_string(&sealed).unwrap()));
            answers.push(act(&mut sealed, folder.path(), action));
            assert!(copy.is_none_or(|copy| serde_json::from_str::<SealedHost>(&copy).unwrap() == kept));
        }
        assert_eq!(snapshot(folder.path()), before);
        let mut real = RealHost::new();
        for (action, answer) in actions.into_iter().zip(answers) {
            assert_eq!(act(&mut real, folder.path(), action), answer, "{action:?}");
        }
    }
    QuickCheck::new().rng(Gen::from_size_and_seed(150, 1)).tests(200).quickcheck(property as fn(_));
}

#[test]
fn sealed_time_and_randomness_repeat() {
    let run = |seed| {
        let host: &mut dyn Host = &mut SealedHost::new(seed);
        let (first, second) = (host.now(5), host.now(5));
        host.idle_until(5, 1_000_000_000);
        assert!(first < second && (1_000_000_000..1_000_001_000).contains(&host.now(5)));
        (host.wall_clock(9), host.entropy(9), host.with_open(b"/dev/urandom", 0, |host, fd| host.read(fd, 9)).unwrap())
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn going_back_reads_the_same_input_and_shows_no_output_twice() {
    let start = SealedHost::new(0).with_stdin("one two");
    let (mut echo, mut out, mut err) = (Echo::default(), Vec::new(), Vec::new());
    for count in [1, 2] {
        let mut host = start.clone();
        for fd in 1..=count {
            let host: &mut dyn Host = &mut host;
            let word = host.read(0, 4).unwrap();
            host.write(fd, &word).unwrap();
        }
        echo.show(&host, &mut out, &mut err).unwrap();
        assert_eq!(host.stdout(), b"one ");
    }
    assert_eq!((&out[..], &err[..]), (&b"one "[..], &b"two"[..]));
}

#[test]
fn added_files_exist_only_in_their_host() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p/q/A.class");
    let (mut host, mut other) = (SealedHost::new(0), SealedHost::new(0));
    host.add_file(&path, b"bytes").unwrap();
    let read = |host: &mut dyn Host| host.read_file(path.as_os_str().as_bytes());
    assert_eq!(read(&mut host).unwrap(), b"bytes");
    assert_eq!(read(&mut other).unwrap_err().to_string(), "No such file or directory");
    assert!(!path.exists());
}
