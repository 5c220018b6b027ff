//! The chapters that open with a text of their own, and which files of the model each holds.

use super::entries::module_link;
use super::markup::*;
use super::{Book, Page, cases, pictures};
use crate::book::{calls, instruction};
use crate::source::{Module, SOURCE};
use rayon::prelude::*;

/// A chapter.
struct Chapter {
    path: &'static str,
    /// Its opening page in Markdown, whose first line is its title.
    text: &'static str,
    /// Its files in reading order, each without `.rs`. One that ends in a slash stands for the rest of that folder.
    files: &'static str,
}

const NARRATIVE: [Chapter; 9] = [
    Chapter { path: "index.html", text: include_str!("../text/introduction.md"), files: "lib" },
    Chapter {
        path: "machine.html",
        text: include_str!("../text/machine.md"),
        files: "machine/mod step/mod machine/values machine/frames machine/invocation machine/heap \
            machine/method_area machine/classes machine/subtyping machine/ intrinsics/mod intrinsics/ step/",
    },
    Chapter {
        path: "class-files.html",
        text: include_str!("../text/class-files.md"),
        files: "classfile/mod classfile/parse classfile/constant_pool classfile/names classfile/descriptor classfile/ \
            classfile/format/mod classfile/format/",
    },
    Chapter {
        path: "verification.html",
        text: include_str!("../text/verification.md"),
        files: "verify/mod verify/static_constraints verify/types verify/subtyping verify/frame verify/method \
            verify/stack_map verify/type_checking verify/inference verify/rules/mod verify/rules/ verify/",
    },
    Chapter {
        path: "linking.html",
        text: include_str!("../text/linking.md"),
        files: "linking/mod machine/tasks step/tasks linking/loading linking/derivation linking/creation \
            linking/constraints machine/modules linking/link linking/references linking/resolution linking/lookup \
            linking/dynamic linking/access linking/selection linking/",
    },
    Chapter {
        path: "initialization.html",
        text: include_str!("../text/initialization.md"),
        files: "linking/initialization",
    },
    Chapter {
        path: "exceptions.html",
        text: include_str!("../text/exceptions.md"),
        files: "machine/abrupt step/exceptions",
    },
    Chapter {
        path: "threads.html",
        text: include_str!("../text/threads.md"),
        files: "machine/threads machine/scheduler machine/monitors intrinsics/waiting",
    },
    Chapter { path: "memory.html", text: include_str!("../text/memory.md"), files: "memory/mod memory/order memory/" },
];

const INSTRUCTIONS: Chapter = Chapter {
    path: "instructions/index.html",
    text: include_str!("../text/instructions.md"),
    files: "instructions/mod instructions/vocabulary machine/words machine/primitives instructions/",
};

const APPENDIX: Chapter = Chapter {
    path: "mechanics.html",
    text: include_str!("../text/mechanics.md"),
    files: "machine/layout machine/members machine/names instructions/dispatch step/actions classfile/reader \
        classfile/listing classfile/error verify/finding /",
};

impl Chapter {
    /// Its files. Each file belongs to the entry, of any chapter, that names it most exactly.
    fn modules(&self) -> Vec<&'static Module> {
        let chapters = NARRATIVE.iter().chain([&INSTRUCTIONS, &APPENDIX]);
        let entries: Vec<_> = chapters.flat_map(|chapter| chapter.files.split(' ')).collect();
        let entry_of = |path: &str| {
            let fits =
                |entry: &&str| path.strip_prefix(entry).is_some_and(|rest| rest == ".rs" || entry.ends_with('/'));
            entries.iter().copied().filter(fits).max_by_key(|entry| entry.len()).unwrap_or("/")
        };
        let files = |entry| SOURCE.modules.iter().filter(move |module| entry_of(module.path) == entry);
        self.files.split(' ').flat_map(files).collect()
    }
}

impl Book {
    /// The chapters that are meant to be read in order.
    pub(super) fn narrative(&self) -> Vec<Vec<Page>> {
        NARRATIVE.iter().map(|chapter| self.chapter(chapter)).collect()
    }

    /// The chapter with a page for each instruction.
    pub(super) fn instructions(&self) -> Vec<Page> {
        let pages = Vec::from_iter(instruction::Page::all());
        let pages: Vec<_> = pages.into_par_iter().map(|page| self.instruction_page(page)).collect();
        self.chapter(&INSTRUCTIONS)
            .into_iter()
            .enumerate()
            .map(|(i, it)| Page { listed: i == 0, ..it })
            .chain(pages)
            .collect()
    }

    /// The files that are not part of the specification.
    pub(super) fn appendix(&self) -> Vec<Page> {
        self.chapter(&APPENDIX)
    }

    fn chapter(&self, chapter: &Chapter) -> Vec<Page> {
        let modules = chapter.modules();
        let row = |module: &&Module| [module_link(module.path), self.inline(&module.doc.summary(), module.path)];
        let mut lead = self.written(chapter.path, chapter.text);
        lead.body += &part("The definitions", table(["Page", "What it defines"], modules.iter().map(row)));
        [lead].into_iter().chain(modules.into_iter().map(|module| self.module_page(module))).collect()
    }

    /// A page from Markdown, whose first line is its title. A search finds each of its parts.
    pub(super) fn written(&self, path: &str, text: &str) -> Page {
        let mut page = Page::new(path, "", String::new());
        for (heading, text) in text.trim_start_matches("# ").split("\n## ").filter_map(|it| it.split_once('\n')) {
            let (mut body, mut words) = (String::new(), String::new());
            // A line in double braces asks for something generated.
            for piece in text.split("}}") {
                let (markdown, request) = piece.split_once("{{").unwrap_or((piece, ""));
                body += &(self.markdown(markdown, "machine/mod.rs") + &self.generated(request));
                words += markdown;
            }
            if page.title.is_empty() {
                page = Page::new(path, heading, body).found_as(
                    "chapter",
                    if path == "initialization.html" { "<clinit>" } else { "" },
                    &words,
                );
            } else {
                page.body += &part(&escape(heading), body);
                let address = format!("{path}#{}", part_id(&escape(heading)));
                page.targets.push(("chapter", heading.into(), address, page.title.clone(), plain(&words)));
            }
        }
        page
    }

    fn generated(&self, request: &str) -> String {
        let item = |name| calls::named(name, "step/mod.rs").unwrap_or_else(|| panic!("the model has no {name}"));
        match request.split_whitespace().collect::<Vec<_>>()[..] {
            [] => String::new(),
            ["entry", name] => self.entry(item(name), false),
            ["example", page, ending] => self.example_of(page, ending),
            ["program", case] => cases::program(&self.run(case).case),
            ["run", case] => self.whole_run(case),
            ["bytes", case, class] => self.bytes(case, class),
            ["types", case, method] => self.types(case, method),
            ["hierarchy", case, top] => self.hierarchy(case, top),
            ["life"] => pictures::life(),
            ["procedure"] => include_str!("../text/procedure.html").into(),
            ["happens-before"] => include_str!("../text/happens-before.html").into(),
            ["opcodes"] => self.opcode_tables(),
            ["diagram"] => {
                let mut pieces = include_str!("../text/state.html").split('@');
                let first = pieces.next().unwrap_or_default().to_owned();
                let linked = |(name, rest)| format!("{}\"{rest}", item_address(item(name)));
                first + &join(pieces.filter_map(|piece| piece.split_once('"')), linked)
            }
            _ => panic!("the book cannot make {request}"),
        }
    }
}
