// Annotations of each kind and retention are attributes for tools and reflection. They do not change how code runs.
//
// Tests: JVMS §4.7.16, JVMS §4.7.15, JVMS §4.7.16.1, JVMS §4.7.17, JVMS §4.7.18, JVMS §4.7.19, JVMS §4.7.20
// Tests: JVMS §4.7.20.1, JVMS §4.7.20.2, JVMS §4.7.21, JVMS §4.7.22
// Expected: exit 0
//   | 2
// Origin: the specification

import java.lang.annotation.*;

class Main {
    @Deprecated @Kept(level = 2) @Dropped
    static int count(@Kept @Dropped String @Kept [] @Dropped [] rows) { return rows.length; }

    public static void main(String[] args) {
        System.out.println(count(new String[2][]));
    }
}

@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.PARAMETER, ElementType.TYPE_USE})
@interface Kept { int level() default 1; }

@Target({ElementType.METHOD, ElementType.PARAMETER, ElementType.TYPE_USE})
@interface Dropped {}
