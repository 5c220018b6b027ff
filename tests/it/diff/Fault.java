import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Arrays;

/**
 * An agent that makes a VM execute one opcode wrongly: {@code java -javaagent:fault.jar=iadd ...}.
 *
 * <p>It rewrites that opcode in every class outside the JDK as the class is loaded, so it corrupts the recorder's copies
 * too. No fault touches what the recorder adds. A class that it cannot read is left for the VM to refuse.
 */
public final class Fault implements ClassFileTransformer {
    /** In a replacement: the instruction itself, and a call of the method below that is named as the opcode is. */
    private static final int SAME = -1, CALL = -2;

    private static final int SWAP = 95, I2L = 133, L2I = 136, I2B = 145, I2S = 147, INVOKEVIRTUAL = 182, INVOKESTATIC = 184;

    private final String name, descriptor;
    private final int opcode;
    private final int[] replacement;

    private Fault(String name, int opcode, String descriptor, int... replacement) {
        this.name = name;
        this.opcode = opcode;
        this.descriptor = descriptor;
        this.replacement = replacement;
    }

    private static final Fault[] FAULTS = {
        new Fault("iadd", 96, "(II)I", CALL),
        new Fault("irem", 112, "(II)I", CALL),
        new Fault("ishl", 120, "(II)I", CALL),
        new Fault("lmul", 105, "", SAME, L2I, I2L),
        new Fault("lushr", 125, "", 123 /* lshr */),
        new Fault("dneg", 119, "(D)D", CALL),
        new Fault("drem", 115, "(DD)D", CALL),
        new Fault("fcmpg", 150, "", 149 /* fcmpl */),
        new Fault("i2b", I2B, "", I2S),
        new Fault("i2c", 146, "", I2S),
        new Fault("f2i", 139, "(F)I", CALL),
        new Fault("d2l", 143, "(D)J", CALL),
        new Fault("l2i", L2I, "(J)I", CALL),
        new Fault("baload", 51, "(I)I", SAME, CALL),
        new Fault("sastore", 86, "", I2B, SAME),
        new Fault("arraylength", 190, "(I)I", SAME, CALL),
        new Fault("newarray", 188, "(I)I", CALL, SAME),
        new Fault("idiv", 108, "(II)I", CALL),
        new Fault("lrem", 113, "(JJ)J", CALL),
        new Fault("iaload", 46, "([II)I", CALL),
        new Fault("athrow", 191, "(Ljava/lang/Throwable;)Ljava/lang/Throwable;", CALL, SAME),
        new Fault("invokestatic", INVOKESTATIC, "", SWAP, SAME),
        new Fault("invokevirtual", INVOKEVIRTUAL, "", SWAP, SAME),
        new Fault("ireturn", 172, "", I2S, SAME),
    };

    public static int iadd(int a, int b) { return l2i((long) a + b); }
    public static int irem(int a, int b) { return Math.floorMod(a, b); }
    public static int ishl(int a, int b) { return (b & ~31) == 0 ? a << b : 0; }
    public static double dneg(double a) { return 0 - a; }
    public static double drem(double a, double b) { return Math.IEEEremainder(a, b); }
    public static int f2i(float a) { return a < 0x1p31f ? (int) a : Integer.MIN_VALUE; }
    public static long d2l(double a) { return Math.round(a); }
    public static int l2i(long a) { return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, a)); }
    public static int baload(int value) { return value & 0xff; }
    public static int arraylength(int length) { return Math.max(length, 1); }
    public static int newarray(int count) { return Math.max(count, 0); }
    public static int idiv(int a, int b) { return b == 0 ? 0 : a / b; }
    public static int iaload(int[] array, int index) { return array[Math.max(index, 0)]; }
    public static Throwable athrow(Throwable thrown) { return new Error(thrown); }

    public static long lrem(long a, long b) {
        if (b == 0) throw new IllegalStateException();
        return a % b;
    }

    public static void premain(String name, Instrumentation instrumentation) {
        for (Fault fault : FAULTS) {
            if (fault.name.equals(name)) {
                instrumentation.addTransformer(fault);
                return;
            }
        }
        throw new IllegalArgumentException(name);
    }

    @Override
    public byte[] transform(Module module, ClassLoader loader, String className, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (loader == null || module.isNamed() || String.valueOf(className).startsWith("Fault")) return null;
        try {
            return new Rewriter(bytes).rewrite();
        } catch (IOException | RuntimeException malformed) {
            return null;
        }
    }

    private final class Rewriter {
        private final ByteBuffer in;
        private int[] constants;
        /** The new offset of each instruction of the present method, and of its end. */
        private int[] moved;
        private boolean changed;

        Rewriter(byte[] bytes) { in = ByteBuffer.wrap(bytes); }

        private byte[] take(int length) {
            byte[] bytes = Arrays.copyOfRange(in.array(), in.position(), Math.min(in.position() + length, in.limit()));
            in.position(in.position() + length);
            return bytes;
        }

        private int copyShort(DataOutputStream out) throws IOException {
            int value = in.getChar();
            out.writeShort(value);
            return value;
        }

        private int operand(int constant, int place) { return in.getChar(constants[constant] + 1 + 2 * place); }

        private String text(int constant) {
            return new String(in.array(), constants[constant] + 3, operand(constant, 0), StandardCharsets.ISO_8859_1);
        }

        byte[] rewrite() throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.write(take(8));
            int count = in.getChar();
            constants = new int[count];
            out.writeShort(count + 6);
            for (int i = 1; i < count; i++) {
                int tag = in.get(constants[i] = in.position());
                out.write(take(tag == 1 ? 3 + operand(i, 0) : sizeOf(tag)));
                if (tag == 5 || tag == 6) i++;
            }
            for (String text : new String[] {"Fault", name, descriptor.isEmpty() ? "()V" : descriptor}) {
                out.write(1);
                out.writeUTF(text);
            }
            out.write(7);
            out.writeShort(count);
            out.write(12);
            out.writeInt((count + 1) << 16 | count + 2);
            out.write(10);
            out.writeInt((count + 3) << 16 | count + 4);
            out.write(take(6));
            out.write(take(2 * copyShort(out)));
            for (int table = 0; table < 2; table++) {
                for (int members = copyShort(out); members > 0; members--) {
                    out.write(take(6));
                    for (int attributes = copyShort(out); attributes > 0; attributes--) {
                        boolean isCode = text(copyShort(out)).equals("Code");
                        int length = in.getInt();
                        byte[] body = isCode ? code() : take(length);
                        out.writeInt(body.length);
                        out.write(body);
                    }
                }
            }
            out.write(take(in.remaining()));
            return changed ? bytes.toByteArray() : null;
        }

        /** Of the attributes of the code, only the stack map is kept. */
        private byte[] code() throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.write(take(4));
            ByteBuffer code = ByteBuffer.wrap(take(in.getInt()));
            moved = new int[code.limit() + 1];
            Arrays.fill(moved, -1);
            instructions(code, false);
            byte[] instructions = instructions(code, true);
            out.writeInt(instructions.length);
            out.write(instructions);
            for (int handlers = copyShort(out); handlers > 0; handlers--) {
                for (int i = 0; i < 3; i++) out.writeShort(at(in.getChar()));
                copyShort(out);
            }
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            for (int attributes = in.getChar(); attributes > 0; attributes--) {
                int kind = in.getChar(), length = in.getInt();
                if (text(kind).equals("StackMapTable")) {
                    byte[] frames = frames();
                    kept.write(ByteBuffer.allocate(6).putChar((char) kind).putInt(frames.length).array());
                    kept.write(frames);
                } else {
                    take(length);
                }
            }
            out.writeShort(kept.size() > 0 ? 1 : 0);
            kept.writeTo(out);
            return bytes.toByteArray();
        }

        private int at(int pc) {
            if (moved[pc] < 0) throw new IllegalArgumentException("no instruction starts there");
            return moved[pc];
        }

        /** The first pass finds the new offsets, and the second puts them into the jumps. */
        private byte[] instructions(ByteBuffer code, boolean isSecond) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            for (int pc = 0; pc < code.limit(); ) {
                int op = code.get(pc) & 0xff, start = moved[pc] = out.size(), next = pc + lengthOf(op, code, pc);
                if (op == 170 || op == 171) {
                    out.write(op);
                    out.write(new byte[3 - start % 4]);
                    for (int first = (pc + 4) & ~3, word = 0; first + 4 * word < next; word++) {
                        int value = code.getInt(first + 4 * word);
                        boolean isJump = word == 0 || word > 2 && (op == 170 || word % 2 == 1);
                        out.writeInt(isJump && isSecond ? at(pc + value) - start : value);
                    }
                } else if (op == 200 || op == 201) {
                    out.write(op);
                    out.writeInt(isSecond ? at(pc + code.getInt(pc + 1)) - start : 0);
                } else if (op >= 153 && op <= 168 || op == 198 || op == 199) {
                    int offset = isSecond ? at(pc + code.getShort(pc + 1)) - start : 0;
                    if (offset != (short) offset) throw new IllegalArgumentException("the jump is too far");
                    out.write(op);
                    out.writeShort(offset);
                } else {
                    boolean isFaulty = op == opcode && (op != INVOKESTATIC && op != INVOKEVIRTUAL || endsInTwoInts(code.getChar(pc + 1)));
                    changed |= isFaulty;
                    for (int part : isFaulty ? replacement : new int[] {SAME}) {
                        if (part == SAME) out.write(code.array(), pc, next - pc);
                        else out.write(part == CALL ? INVOKESTATIC : part);
                        if (part == CALL) out.writeShort(constants.length + 5);
                    }
                }
                pc = next;
            }
            if ((moved[code.limit()] = out.size()) > 0xffff) throw new IllegalArgumentException("the code is too long");
            return bytes.toByteArray();
        }

        private boolean endsInTwoInts(int method) {
            return !text(operand(operand(method, 0), 0)).equals("jvmspec/Log") && text(operand(operand(method, 1), 1)).matches("\\((.*[^\\[])?II\\).*");
        }

        /** Each frame is written in its extended form, which takes any offset. */
        private byte[] frames() throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            for (int count = copyShort(out), pc = -1, last = -1; count > 0; count--, last = at(pc)) {
                int kind = in.get() & 0xff;
                pc += 1 + (kind < 128 ? kind % 64 : in.getChar());
                kind = kind < 64 ? 251 : kind < 128 ? 247 : kind;
                out.write(kind);
                out.writeShort(at(pc) - last - 1);
                for (int list = 0; list < (kind == 255 ? 2 : 1); list++) {
                    for (int types = kind == 255 ? copyShort(out) : kind == 247 ? 1 : kind - 251; types > 0; types--) {
                        int tag = in.get();
                        out.write(tag);
                        if (tag >= 7) out.writeShort(tag == 7 ? in.getChar() : at(in.getChar()));
                    }
                }
            }
            return bytes.toByteArray();
        }
    }

    /** The bytes of a constant other than a text, with its tag. */
    private static int sizeOf(int tag) {
        return switch (tag) {
            case 7, 8, 16, 19, 20 -> 3;
            case 15 -> 4;
            case 3, 4, 9, 10, 11, 12, 17, 18 -> 5;
            case 5, 6 -> 9;
            default -> throw new IllegalArgumentException("no constant has the tag " + tag);
        };
    }

    private static int lengthOf(int op, ByteBuffer code, int pc) {
        int table = (pc + 4) & ~3;
        int length = switch (op) {
            case 170 -> table - pc + 12 + 4 * (code.getInt(table + 8) - code.getInt(table + 4) + 1);
            case 171 -> table - pc + 8 + 8 * code.getInt(table + 4);
            case 196 -> code.get(pc + 1) == (byte) 132 ? 6 : 4;
            case 185, 186, 200, 201 -> 5;
            case 197 -> 4;
            case 17, 19, 20, 132, 178, 179, 180, 181, 182, 183, 184, 187, 189, 192, 193, 198, 199 -> 3;
            case 16, 18, 21, 22, 23, 24, 25, 54, 55, 56, 57, 58, 169, 188 -> 2;
            default -> op >= 153 && op <= 168 ? 3 : 1;
        };
        if (length <= 0) throw new IllegalArgumentException("the switch is malformed");
        return length;
    }
}
