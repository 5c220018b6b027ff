import com.sun.jdi.Bootstrap;
import com.sun.jdi.StackFrame;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.StepRequest;

/** Usage: StepWithJdi STEPS MAIN [ARG]. Steps a program an instruction at a time, and reads its locals at each. */
public class StepWithJdi {
    public static void main(String[] args) throws Exception {
        var connector = Bootstrap.virtualMachineManager().defaultConnector();
        var settings = connector.defaultArguments();
        settings.get("main").setValue(args[1] + " " + args[2]);
        VirtualMachine vm = connector.launch(settings);
        ClassPrepareRequest prepare = vm.eventRequestManager().createClassPrepareRequest();
        prepare.addClassFilter(args[1]);
        prepare.enable();
        for (int left = Integer.parseInt(args[0]); left > 0; ) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent prepared) {
                    StepRequest step = vm.eventRequestManager()
                            .createStepRequest(prepared.thread(), StepRequest.STEP_MIN, StepRequest.STEP_INTO);
                    step.addClassFilter(args[1]);
                    step.enable();
                } else if (event instanceof StepEvent step) {
                    StackFrame frame = step.thread().frame(0);
                    frame.getValues(frame.visibleVariables());
                    left--;
                }
            }
            events.resume();
        }
        vm.exit(0);
        vm.process().waitFor();
    }
}
