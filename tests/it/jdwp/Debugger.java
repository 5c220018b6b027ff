import com.sun.jdi.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Usage: Debugger PORT SCENARIO. Attaches to Bank on loopback, and prints what it sees without any ID. */
public class Debugger {
    static VirtualMachine vm;
    static EventRequestManager requests;
    static ThreadReference thread;
    static ClassType bank;

    public static void main(String[] args) throws Exception {
        var connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.name().endsWith("SocketAttach")).findFirst().orElseThrow();
        var options = connector.defaultArguments();
        options.get("hostname").setValue("127.0.0.1");
        options.get("port").setValue(args[0]);
        vm = connector.attach(options);
        requests = vm.eventRequestManager();
        thread = ((VMStartEvent) vm.eventQueue().remove().iterator().next()).thread();
        var prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter("Bank");
        bank = (ClassType) ((ClassPrepareEvent) once(prepare)).referenceType();
        Debugger.class.getDeclaredMethod(args[1]).invoke(null);
    }

    static void say(Object... words) {
        System.out.println(Arrays.stream(words).map(Debugger::show).collect(Collectors.joining(" ")));
    }

    static String show(Object it) {
        if (it instanceof Location at) {
            return show(at.declaringType()) + "." + at.method().name() + ":" + at.lineNumber() + "@" + at.codeIndex();
        } else if (it instanceof ThreadReference each) {
            return each.name();
        } else if (it instanceof ArrayReference array) {
            return show(array.getValues());
        } else if (it instanceof ObjectReference object && !(it instanceof StringReference)) {
            return show(object.referenceType());
        } else if (it instanceof Type type) {
            return type.name().replaceAll("Lambda.*", "Lambda");
        } else if (it instanceof Collection<?> all) {
            return all.stream().map(Debugger::show).toList().toString();
        }
        return String.valueOf(it);
    }

    static String attempt(Callable<Object> action) {
        try {
            return show(action.call());
        } catch (Exception e) {
            return e instanceof InvocationException thrown ? show(thrown.exception()) : e.getClass().getSimpleName();
        }
    }

    static EventSet next() throws Exception {
        return Objects.requireNonNull(vm.eventQueue().remove(60_000), "no event came");
    }

    /** Resumes until the first event of `request`. */
    static Event once(EventRequest request) throws Exception {
        request.enable();
        vm.resume();
        Event event = next().iterator().next();
        requests.deleteEventRequest(request);
        return event;
    }

    static Method method(ReferenceType type, String name) {
        return type.methodsByName(name).get(0);
    }

    static void runTo(ReferenceType type, String name) throws Exception {
        thread = ((LocatableEvent) once(requests.createBreakpointRequest(method(type, name).location()))).thread();
    }

    static Location step(int size, int depth) throws Exception {
        var request = requests.createStepRequest(thread, size, depth);
        List.of("java.*", "jdk.*", "sun.*").forEach(request::addClassExclusionFilter);
        request.addCountFilter(1);
        return ((LocatableEvent) once(request)).location();
    }

    static Value local(String name) throws Exception {
        return thread.frame(0).getValue(thread.frame(0).visibleVariableByName(name));
    }

    static Value field(Value object, String name) {
        return ((ObjectReference) object).getValue(((ObjectReference) object).referenceType().fieldByName(name));
    }

    static Value call(Value receiver, String name, Value... arguments) throws Exception {
        var object = (ObjectReference) receiver;
        var method = object.referenceType().methodsByName(name).stream()
            .filter(each -> each.argumentTypeNames().size() == arguments.length).findFirst().orElseThrow();
        return object.invokeMethod(thread, method, List.of(arguments), ObjectReference.INVOKE_SINGLE_THREADED);
    }

    static ReferenceType type(String name) {
        return vm.classesByName(name).get(0);
    }

    /** Runs to the end, and hands each event to `sink`. */
    static void finish(Consumer<Event> sink) throws Exception {
        for (vm.resume(); ; ) {
            EventSet events = next();
            events.forEach(sink);
            if (events.iterator().next() instanceof VMDeathEvent) {
                return;
            }
            events.resume();
        }
    }

    static void steps() throws Exception {
        runTo(bank, "main");
        for (char move : "nssssosiiiiIIosssssosnnsssnssssossnnssssnn".toCharArray()) {
            move = move == 'o' && thread.frameCount() == 1 ? 'n' : move;
            if (thread.frame(0).location().method().name().equals("threads") || thread.frame(0).location().lineNumber() == 92) {
                break;
            }
            int depth = "si".indexOf(move) >= 0 ? StepRequest.STEP_INTO : move == 'o' ? StepRequest.STEP_OUT : StepRequest.STEP_OVER;
            boolean byLine = "iI".indexOf(move) < 0;
            String place = show(step(byLine ? StepRequest.STEP_LINE : StepRequest.STEP_MIN, depth));
            // HotSpot comes one instruction late into a method that an excluded class has called.
            say(move, byLine && place.contains("lambda$") ? place.split("@")[0] : place, thread.frameCount());
        }
        vm.exit(0);
    }

    static void events() throws Exception {
        var prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter("*Account");
        var entry = requests.createMethodEntryRequest();
        var exit = requests.createMethodExitRequest();
        for (String pattern : List.of("Bank$$*", "Bank$Named")) {
            entry.addClassExclusionFilter(pattern);
            exit.addClassExclusionFilter(pattern);
        }
        entry.addClassFilter("Bank*");
        exit.addClassFilter("Bank*");
        var third = requests.createBreakpointRequest(method(bank, "factorial").location());
        third.addCountFilter(3);
        var uncaught = requests.createExceptionRequest(null, false, true);
        var caught = requests.createExceptionRequest(null, true, false);
        caught.addClassFilter(bank);
        var death = requests.createVMDeathRequest();
        List.of(prepare, entry, exit, third, uncaught, caught, death).forEach(EventRequest::enable);
        finish(event -> {
            if (event instanceof ClassPrepareEvent it) {
                say("prepare", it.referenceType(), it.referenceType().isInitialized());
                for (Field field : it.referenceType().fields()) {
                    requests.createAccessWatchpointRequest(field).enable();
                    requests.createModificationWatchpointRequest(field).enable();
                }
            } else if (event instanceof ModificationWatchpointEvent it) {
                say("write", it.location(), it.field(), it.object(), it.valueCurrent(), it.valueToBe());
            } else if (event instanceof AccessWatchpointEvent it) {
                say("read", it.location(), it.field(), it.valueCurrent());
            } else if (event instanceof ExceptionEvent it) {
                say("throw", it.location(), it.exception(), it.catchLocation());
            } else if (event instanceof LocatableEvent it && !it.thread().name().equals("main")) {
                return;
            } else if (event instanceof MethodExitEvent it) {
                say("exit", it.location(), it.returnValue());
            } else if (event instanceof LocatableEvent it) {
                say(event instanceof BreakpointEvent ? "break" : "enter", it.location());
            } else {
                say("death", event.request() != null);
            }
        });
    }

    static void data() throws Exception {
        runTo(bank, "pause");
        for (StackFrame frame : thread.frames()) {
            say(frame.location(), frame.thisObject(), frame.getArgumentValues());
            for (LocalVariable variable : new TreeSet<>(frame.visibleVariables())) {
                if (!variable.name().startsWith("$")) {
                    say(variable.name(), variable.signature(), variable.genericSignature(), frame.getValue(variable));
                }
            }
        }
        var account = (ObjectReference) local("account");
        var type = (ClassType) account.referenceType();
        say(type, type.superclass(), type.interfaces(), type.sourceName(), type.isStatic(), type.majorVersion());
        say(type.allFields(), type.methods().stream().map(Method::toString).sorted().toList(),
            bank.nestedTypes().stream().map(Type::name).filter(name -> !name.contains("Lambda")).sorted().toList());
        say(type.classLoader(), type.classLoader().visibleClasses().contains(type), type.classObject().reflectedType());
        say(type.module().name(), type.module().classLoader(), type("java.lang.String").module().name());
        say(vm.allModules().stream().anyMatch(module -> "java.base".equals(module.name())), vm.allClasses().contains(type));
        say(type.instances(0).size(), vm.instanceCounts(List.of(type))[0], ((ObjectReference) field(account, "next")).referringObjects(0));
        say(local("names").type().signature(), type("java.util.ArrayList").genericSignature(), attempt(bank::sourceDebugExtension));
        Method share = method(bank, "share");
        say(share.allLineLocations(), Arrays.toString(share.bytecodes()), share.arguments(), share.isObsolete());
        say(method(bank, "lambda$main$1").isSynthetic(), type.constantPoolCount(), type.constantPool().length);

        say(call(account, "toString"), call(local("names"), "size"), attempt(() -> call(local("names"), "get", vm.mirrorOf(9))));
        say(bank.invokeMethod(thread, method(bank, "factorial"), List.of(vm.mirrorOf(5)), 0));
        var named = (InterfaceType) type.interfaces().get(0);
        say(named.invokeMethod(thread, method(named, "bank"), List.of(), 0).toString().equals("\"Bank \u00e9\""));
        Value iterator = call(local("names"), "iterator");
        say(call(iterator, "next"), call(iterator, "next"), call(iterator, "hasNext"));
        say(call(vm.mirrorOf("x"), "concat", call(type.newInstance(thread, method(type, "<init>"), List.of(vm.mirrorOf(7L)), 0), "toString")));
        var days = (ArrayReference) local("days");
        var fresh = ((ArrayType) days.type()).newInstance(2);
        fresh.setValue(1, vm.mirrorOf(8));
        say(fresh, days.getValues(1, 2), account.isCollected());

        days.setValue(1, vm.mirrorOf(20));
        account.setValue(type.fieldByName("balance"), vm.mirrorOf(-5L));
        bank.setValue(bank.fieldByName("motto"), vm.mirrorOf("risk"));
        StackFrame frame = thread.frame(0);
        frame.setValue(frame.visibleVariableByName("rate"), vm.mirrorOf(0.25));
        frame.setValue(frame.visibleVariableByName("grade"), vm.mirrorOf('C'));
        frame.setValue(frame.visibleVariableByName("open"), vm.mirrorOf(false));
        vm.dispose();
    }

    static void threads() throws Exception {
        runTo(bank, "threads");
        var lock = (ObjectReference) bank.getValue(bank.fieldByName("LOCK"));
        ThreadReference clerk = ((ThreadStartEvent) once(requests.createThreadStartRequest())).thread();
        var entering = requests.createMonitorContendedEnterRequest();
        entering.addThreadFilter(clerk);
        entering.addClassFilter(bank);
        entering.setSuspendPolicy(EventRequest.SUSPEND_NONE);
        var meeting = requests.createBreakpointRequest(method(bank, "meet").location());
        meeting.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        List.of(entering, meeting).forEach(EventRequest::enable);
        vm.resume();
        // The two come in either order.
        for (int n = 0; n < 2; n++) {
            if (next().iterator().next() instanceof MonitorContendedEnterEvent blocked) {
                say("blocked", blocked.thread(), blocked.monitor().equals(lock), blocked.location().method());
            }
        }
        requests.deleteEventRequest(entering);
        while (clerk.status() != ThreadReference.THREAD_STATUS_MONITOR) {
            Thread.sleep(10);
        }
        vm.suspend();
        thread.resume();
        say(thread.status(), clerk.status(), clerk.suspendCount(), clerk.currentContendedMonitor().equals(lock));
        say(lock.owningThread(), lock.entryCount(), thread.ownedMonitors(), thread.ownedMonitorsAndFrames().get(0).stackDepth());
        say(clerk.threadGroup().name(), clerk.threadGroup().threads(), clerk.threadGroup().parent().name(), vm.topLevelThreadGroups().size());
        say(vm.allThreads().containsAll(List.of(thread, clerk)), clerk.frame(0).location().method());
        var waiting = (MonitorWaitEvent) once(requests.createMonitorWaitRequest());
        say("wait", waiting.thread(), waiting.monitor().equals(lock), waiting.timeout());
        var waited = requests.createMonitorWaitedRequest();
        waited.addThreadFilter(thread);
        var death = requests.createThreadDeathRequest();
        death.addThreadFilter(clerk);
        var seen = new TreeSet<String>();
        List.of(waited, death).forEach(EventRequest::enable);
        finish(event -> seen.add(event.getClass().getSimpleName()));
        say(seen);
    }

    /** The main thread goes on, through its sleeps, only if the clerk's suspension does not hold it. */
    static void oneThread() throws Exception {
        var start = requests.createBreakpointRequest(method(bank, "work").location());
        start.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        ThreadReference clerk = ((LocatableEvent) once(start)).thread();
        var again = requests.createBreakpointRequest(bank.locationsOfLine(64).get(0));
        again.addCountFilter(5);
        again.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        again.enable();
        say(((LocatableEvent) next().iterator().next()).location(), clerk.frame(0).location(), clerk.suspendCount());
        finish(event -> say(event.getClass().getSimpleName()));
    }

    static void forks() throws Exception {
        runTo(bank, "pause");
        Value account = local("account");
        say(call(account, "deposit", vm.mirrorOf(1)), call(account, "deposit", vm.mirrorOf(1)), field(account, "balance"));
        say(call(local("names"), "clear"), call(local("names"), "toString"));
        vm.dispose();
    }

    static void drop() throws Exception {
        runTo(bank, "factorial");
        step(StepRequest.STEP_LINE, StepRequest.STEP_OUT);
        runTo(bank, "pause");
        Value account = local("account");
        ((ObjectReference) account).setValue(type("Bank$Account").fieldByName("balance"), vm.mirrorOf(0L));
        step(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
        thread.popFrames(thread.frame(0));
        say(thread.frame(0).location().lineNumber(), field(account, "balance"), local("$stack2"), local("$stack3"));
        thread.frame(0).setValue(thread.frame(0).visibleVariableByName("$stack3"), vm.mirrorOf(9.0));
        say(step(StepRequest.STEP_LINE, StepRequest.STEP_INTO), local("rate"));
        say(attempt(() -> {
            thread.popFrames(thread.frame(1));
            return null;
        }));
        vm.dispose();
    }

    /** Stops, waits for a line of input while the page goes back, and carries on. */
    static void shared() throws Exception {
        runTo(bank, "share");
        say("stopped");
        System.in.read();
        say(step(StepRequest.STEP_LINE, StepRequest.STEP_OVER).lineNumber(), field(local("account"), "balance"));
        runTo(type("Bank$Account"), "deposit");
        say(thread.frame(0).location().lineNumber());
        vm.dispose();
    }
}
