import java.lang.foreign.*;
import java.util.stream.*;

/** An instance main method, scoped values and memory segments. */
public class Since25 extends Base {
    final ScopedValue<String> user = ScopedValue.newInstance();

    void descend() { ScopedValue.where(user, "deep").run(this::descend); }

    void main() throws Exception {
        ScopedValue.where(user, "outer").run(() -> show(user::get, () -> ScopedValue.where(user, "inner").call(user::get),
            () -> kinds(this::descend), user::get));
        MemorySegment segment;
        try (Arena arena = Arena.ofShared()) {
            segment = arena.allocateFrom("text");
            show(() -> segment.getString(1), () -> kinds(() -> segment.get(ValueLayout.JAVA_LONG, 0)));
        }
        show(user::isBound, () -> segment.getString(0), () -> Stream.of(1, 2, 3).gather(Gatherers.mapConcurrent(2, x -> -x)).toList(),
            () -> StackWalker.getInstance(StackWalker.Option.DROP_METHOD_INFO).walk(frames -> frames.map(f -> f.getClassName()).toList()));
    }
}
