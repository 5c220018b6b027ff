import java.lang.reflect.*;
import java.util.*;

/** Runs methods on inputs for which two versions differ. Run it with each version on the class path. */
public class Witness {
    public static void main(String[] names) throws Throwable {
        Object[] in;
        /* CASES */
    }

    /** Prints the result, the inputs afterwards, and the static fields of the class. */
    static void run(String holder, String name, String[] types, Object[] in) throws Throwable {
        System.out.println(holder + "." + name);
        try {
            System.out.println("  returns " + show(call(holder, name, types, in), 0));
        } catch (InvocationTargetException thrown) {
            System.out.println("  throws " + thrown.getCause().getClass().getName());
        } catch (LinkageError error) {
            System.out.println("  throws " + error.getClass().getName());
            return;
        }
        System.out.println("  inputs " + show(in, 0) + "\n  statics " + fields(type(holder), null, 0));
    }

    static Object call(String holder, String name, String[] names, Object... in) throws Throwable {
        Class<?>[] types = new Class<?>[names.length];
        for (int i = 0; i < types.length; i++) types[i] = type(names[i]);
        Object[] arguments = Arrays.copyOfRange(in, in.length - types.length, in.length);
        if (name.equals("<clinit>")) return Class.forName(holder) == null;
        if (name.equals("<init>")) return open(type(holder).getDeclaredConstructor(types)).newInstance(arguments);
        return open(type(holder).getDeclaredMethod(name, types)).invoke(in.length > types.length ? in[0] : null, arguments);
    }

    static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    static Class<?> type(String name) throws Throwable {
        if (name.length() == 2 && name.charAt(0) == ';') return type("[" + name.charAt(1)).getComponentType();
        return Class.forName(name, false, Witness.class.getClassLoader());
    }

    static Object array(String component, Object... values) throws Throwable {
        Object array = Array.newInstance(type(component), values.length);
        for (int i = 0; i < values.length; i++) Array.set(array, i, values[i]);
        return array;
    }

    /** An instance on which no constructor has run. */
    static Object blank(String name) throws Throwable {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        return unsafe.getMethod("allocateInstance", Class.class).invoke(get(unsafe.getName(), "theUnsafe"), type(name));
    }

    static Object get(String holder, String name) throws Throwable {
        return open(type(holder).getDeclaredField(name)).get(null);
    }

    static Object set(Object object, String holder, String name, Object value) throws Throwable {
        open(type(holder).getDeclaredField(name)).set(object, value);
        return object;
    }

    static Object stub(String name, int result) throws Throwable {
        return Proxy.newProxyInstance(Witness.class.getClassLoader(), new Class<?>[] {type(name)}, (self, method, in) -> {
            System.out.println("  calls " + method.getName() + show(in == null ? new Object[0] : in, 0));
            Class<?> type = method.getReturnType();
            if (type == boolean.class) return method.getName().equals("equals") ? self == in[0] : (Object) (result % 2 == 1);
            if (type == char.class) return (char) result;
            if (!type.isPrimitive() || type == void.class) return null;
            Object widened = Array.newInstance(type, 1);
            Array.setByte(widened, 0, (byte) result);
            return Array.get(widened, 0);
        });
    }

    static String show(Object value, int depth) throws Throwable {
        if (value == null || depth > 4) return value == null ? "null" : "...";
        Class<?> type = value.getClass();
        if (type.isArray()) {
            List<String> parts = new ArrayList<>();
            for (int i = 0; i < Array.getLength(value); i++) parts.add(show(Array.get(value, i), depth + 1));
            return parts.toString();
        }
        if (Proxy.isProxyClass(type) || type.isSynthetic()) return "<a stub or lambda>";
        if (type.getClassLoader() == Witness.class.getClassLoader()) return type.getName() + fields(type, value, depth);
        boolean plain = value instanceof Throwable || type.getMethod("toString").getDeclaringClass() == Object.class;
        return plain ? type.getName() : value.toString();
    }

    static String fields(Class<?> type, Object object, int depth) throws Throwable {
        Map<String, String> values = new TreeMap<>();
        for (; type != null && type.getClassLoader() == Witness.class.getClassLoader(); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) == (object == null) && !field.isSynthetic()) {
                    values.put(field.getName(), show(open(field).get(object), depth + 1));
                }
            }
        }
        return values.toString();
    }
}
