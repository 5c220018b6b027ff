//! Walking the current thread's stack: `StackWalker`, and the access control of JDK 17 and 21.
//!
//! A walker is filled a batch at a time. Its peer is the depth of the oldest frame that it has been past.

use super::class::attribute;
use super::throwable::init_element;
use crate::jdk::natives::reflect::{bind_method, method_flags};
use crate::jdk::natives::{Bits, Call, Natives, NonNull};
use crate::jdk::stack::{Site, is_go_between, is_hidden, sites};
use crate::model::machine::*;

const WALKER: &str = "java/lang/StackStreamFactory$AbstractStackWalker";
const CONTEXT: &str = "java/security/AccessControlContext";

/// The bits of a walker's mode.
const SHOW_HIDDEN_FRAMES: i64 = 0x20;
const FILL_LIVE_STACK_FRAMES: i64 = 0x100;

/// A size, the index to start at, and the array to fill. JDK 25 gives the size of the array, and others of the batch.
type Batch = (i32, i32, NonNull);

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/StackStreamFactory").constant("checkStackWalkModes", true);
    n.class(WALKER)
        .add("callStackWalk(JIII[Ljava/lang/Object;)Ljava/lang/Object;", |c: &mut Call, this, _: (i64, i32), batch| {
            walk(c, this, batch)
        })
        .add("callStackWalk", |c: &mut Call, this, _: (Bits, i32), _: (Ref, Ref), batch| walk(c, this, batch))
        .add("fetchStackFrames(JJII[Ljava/lang/Object;)I", |c: &mut Call, this, _: (i64, i64), batch: Batch| {
            Ok(batch.1 + fill(c, this, batch)?)
        })
        .add("fetchStackFrames", |c: &mut Call, this, _: (i32, i64, i32), batch| fill(c, this, batch));
    n.class("java/lang/StackFrameInfo").add("expandStackFrameInfo", |c: &mut Call, this: Ref| {
        let method = site_of(c, this).method;
        crate::jdk::natives::reflect::spell_out(c, this, method);
        Ok(())
    });
    n.class("java/lang/StackTraceElement").add(
        "initStackTraceElement",
        |c: &mut Call, NonNull(element), NonNull(info)| {
            init_element(c, element, site_of(c, info));
            Ok(())
        },
    );
    n.class("java/lang/SecurityManager").add("getClassContext", |c: &mut Call| {
        let methods = sites(c, &c.thread).map(|site| site.method).filter(|&method| !is_go_between(c, method));
        let methods = methods.map(|method| c.method(method)).filter(|method| !method.flags.is_native());
        Ok(methods.map(|method| method.class).collect::<Vec<_>>())
    });
    n.class("java/security/AccessController")
        .ignore("ensureMaterializedForStackWalk")
        .add("getProtectionDomain", |c: &mut Call, class: ClassId| Ok(attribute(c, class, "protectionDomain")))
        .add("getStackAccessControlContext", stack_context)
        .add("getInheritedAccessControlContext", |c: &mut Call| {
            Ok(c.get::<Ref>(c.thread.object, "inheritedAccessControlContext"))
        });
}

/// Fills the first batch from below the walker's own frames, and has the walker consume it.
fn walk(c: &mut Call, this: Ref, batch: Batch) -> Attempt<Ref> {
    if c.stage() > 0 {
        return Ok(c.kept(0));
    }
    let walker = c.library_class(WALKER)?;
    let is_own = |view: &&Activation| {
        let class = c.method(view.method()).class;
        c.class(class).name() == "java/lang/StackWalker" || c.is_subtype(class, walker)
    };
    let depth = c.thread.frames.depth() + 1 - c.thread.frames.iter().take_while(is_own).count();
    c.heap.set_peer(this, depth as u32);
    let (count, (size, start, _)) = (fill(c, this, batch)?, batch);
    let size = if c.jdk.feature >= 25 { count } else { size };
    let arguments = vec![this.into(), 1_i64.into(), 0.into(), size.into(), start.into(), (start + count).into()];
    Abrupt::Call(c.library_method(WALKER, "doStackWalk")?, arguments).into()
}

/// Describes the next frames, and yields how many.
fn fill(c: &mut Call, this: Ref, (size, start, NonNull(frames)): Batch) -> Attempt<i32> {
    let mode = c.get::<i64>(this, "mode") | i64::from(c.get::<i32>(this, "mode"));
    if mode & FILL_LIVE_STACK_FRAMES != 0 {
        return unsupported("LiveStackFrame");
    }
    let start = start as usize;
    let room = (c.heap.length(frames).min(size as usize + if c.jdk.feature >= 25 { 0 } else { start })) - start;
    let unseen = (0..c.heap.peer(this) as usize).rev();
    let unseen = unseen.filter_map(|depth| Some((depth, Site::of(c, c.thread.frames.get(depth)?)?)));
    let shown = unseen.filter(|(_, site)| mode & SHOW_HIDDEN_FRAMES != 0 || !is_hidden(c, site.method));
    let batch: Vec<(usize, Site)> = shown.take(room).collect();
    for (index, &(_, site)) in (start..).zip(&batch) {
        describe(c, frames, index, site)?;
    }
    c.heap.set_peer(this, batch.last().map_or(0, |last| last.0 as u32));
    Ok(batch.len() as i32)
}

/// Makes component `index` of `frames` stand for `site`. It is a `Class`, or an object whose peer becomes the method.
fn describe(c: &mut Call, frames: Ref, index: usize, site: Site) -> Attempt<()> {
    let (info, class): (Ref, _) = (c.heap.component(frames, index), c.method(site.method).class);
    let mirror = c.mirror(class);
    if !c.is_a(info, "java/lang/StackWalker$StackFrame") {
        c.heap.set_component(frames, index, mirror);
        return Ok(());
    }
    if c.jdk.feature < 25 {
        bind_method(c, c.get(info, "memberName"), site.method, class, false);
    } else {
        let member = match c.is_a(info, "java/lang/StackFrameInfo") {
            true => c.new_object("java/lang/invoke/ResolvedMethodName", &[("vmholder", mirror.into())])?,
            false => mirror,
        };
        let flags = c.get::<i32>(info, "flags") | method_flags(c, site.method);
        c.set(info, "classOrMemberName", member);
        c.set(info, "flags", flags);
    }
    let pc = site.pc(c).map_or(0, i32::from);
    c.set(info, "bci", pc);
    c.heap.set_peer(info, site.method.0);
    Ok(())
}

fn site_of(m: &Machine, info: Ref) -> Site {
    let method = MethodId(m.heap.peer(info));
    let index = m.bytecode(method).and_then(|code| code.index_of(m.get::<i32>(info, "bci") as u16));
    Site { method, index: index.unwrap_or(0) as u32 }
}

/// The protection domains of the callers, down to the one that has asked for privileges. It is `null` if that leaves
/// nothing to check.
fn stack_context(c: &mut Call) -> Attempt<Ref> {
    let (mut classes, mut privileged) = (Vec::new(), None);
    for view in c.thread.frames.iter().filter(|view| view.method().is_declared()) {
        let class = c.method(view.method()).class;
        if class == c.current_class() && c.signature(view.method()).0 == "executePrivileged" {
            let [context, caller] = [1, 2].map(|local| view.locals()[local].reference().unwrap_or_default());
            classes.extend((!caller.is_null()).then(|| c.mirrored(caller)));
            privileged = Some(context);
            break;
        }
        classes.push(class);
    }
    let domains = classes.into_iter().map(|class| attribute(c, class, "protectionDomain"));
    let mut domains: Vec<Ref> = domains.filter(|domain| !domain.is_null()).collect();
    domains.dedup();
    if domains.is_empty() && privileged == Some(Ref::NULL) {
        return Ok(Ref::NULL);
    }
    let domains =
        if domains.is_empty() { Ref::NULL } else { c.new_objects("java/security/ProtectionDomain", &domains)? };
    let fields = [
        ("context", domains.into()),
        ("isPrivileged", privileged.is_some().into()),
        ("privilegedContext", privileged.unwrap_or_default().into()),
        ("isAuthorized", true.into()),
    ];
    c.new_object(CONTEXT, &fields)
}
