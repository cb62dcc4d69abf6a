//! No path from a package leads outside it.

use std::fs;
use std::os::unix::fs::symlink;

use super::{CURRENT, RIGHT, package, polygon};
use crate::support::Folder;

const OUTSIDE: &str = "outside the package";

/// Puts a link to `target` in the place of `name`.
fn link(folder: &Folder, name: &str, target: &str) {
    let path = folder.path(name);
    _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    symlink(folder.path(target), path).unwrap();
}

fn with_private_files(folder: Folder) -> Folder {
    for name in ["private.c", "private01", "private/1.in", "private/1.ans"] {
        folder.write(name, "SECRET\n");
    }
    folder
}

#[test]
fn a_path_in_problem_xml_stays_inside() {
    let edits = [
        ("from-file='3'", "from-file='HERE/private01'"),
        ("from-file='3'", "from-file='../private01'"),
        (">tests/%02d<", ">../private%02d<"),
        (">tests/%02d.a<", ">HERE/private%02d<"),
        ("'check.c'", "'../private.c'"),
        ("'files/gen.c'", "'files/../../private.c'"),
        ("'solutions/0.c'", "'HERE/private.c'"),
        ("'files/testlib.h'", "'../private.c'"),
    ];
    for (old, new) in edits {
        let folder = with_private_files(polygon::package("", "", &[("main", RIGHT)]));
        let new = new.replace("HERE", folder.path("").to_str().unwrap());
        folder.write("p/problem.xml", folder.read("p/problem.xml").replace(old, &new));
        folder.run("replay p").exits(2).says(OUTSIDE).never_says("SECRET");
        assert_eq!(folder.read("private01"), "SECRET\n");
    }
}

#[test]
fn a_link_in_a_polygon_package_stays_inside() {
    for name in ["problem.xml", "tests/01", "tests/01.a", "check.c", "beside.h", "files/testlib.h"] {
        let folder = with_private_files(polygon::package("", "", &[("main", RIGHT)]));
        link(&folder, &format!("p/{name}"), "private.c");
        folder.run("replay p").exits(2).says(OUTSIDE).never_says("SECRET");
    }
}

#[test]
fn a_link_in_a_kattis_package_stays_inside() {
    let files = [
        "problem.yaml",
        "problem.toml",
        ".timelimit",
        "data/testdata.yaml",
        "data/sample/1.in",
        "data/secret/1.ans",
        "input_validators/range.c",
        "submissions/accepted/right.c",
        "submissions/submissions.yaml",
    ];
    let folders = ["data", "data/secret", "data/secret/more", "include/c", "output_validator"];
    for (name, target) in
        [&files.map(|it| (it, "private.c"))[..], &folders.map(|it| (it, "private"))].concat()
    {
        let folder = with_private_files(package("", &[]));
        link(&folder, &format!("p/{name}"), target);
        folder.run("replay p").exits(2).says(OUTSIDE).never_says("SECRET");
    }
}

#[test]
fn a_hidden_link_among_a_tests_working_files_stays_inside() {
    let folder = with_private_files(package(CURRENT, &[]));
    link(&folder, "p/data/secret/1.files/.hidden", "private.c");
    folder.run("replay p").exits(2).says(OUTSIDE).never_says("SECRET");
}

#[test]
fn a_packages_problem_file_and_corpus_stay_inside() {
    for keys in ["like = '../private01'", "generator = '../private.c'"] {
        let folder = with_private_files(package("", &[("problem.toml", keys)]));
        folder.run("check p").exits(2).says(OUTSIDE).never_says("SECRET");
    }
    let folder = with_private_files(package("", &[]));
    link(&folder, "p/corpus/p", "private");
    folder.run_in("p", "replay .").exits(2).says(OUTSIDE).never_says("SECRET");
}

#[test]
fn links_that_stay_inside_or_are_never_opened_do_no_harm() {
    let folder = with_private_files(package("", &[]));
    link(&folder, "p/data/secret/3.in", "p/data/sample/1.in");
    link(&folder, "p/data/secret/3.ans", "p/data/sample/1.ans");
    link(&folder, "p/data/gen.sh", "private.c");
    link(&folder, "linked", "p");
    folder.run("replay linked").exits(0);
}
