// The index of ldc is unsigned, and past 255 a compiler turns to ldc_w. Each long here takes two entries of the pool.
//
// Tests: JVMS §6.5.ldc, JVMS §6.5.ldc_w, JVMS §4.4.5
// Expected: exit 0
//   | above 127
//   | above 255
// Origin: the specification

class Main {
    static long[] padding() {
        return new long[] {
            100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119,
            120, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139,
            140, 141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 157, 158, 159,
            160, 161, 162, 163, 164, 165, 166, 167, 168, 169,
        };
    }

    static String byLdc() { return "above 127"; }

    static long[] morePadding() {
        return new long[] {
            200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 212, 213, 214, 215, 216, 217, 218, 219,
            220, 221, 222, 223, 224, 225, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238, 239,
            240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 251, 252, 253, 254, 255, 256, 257, 258, 259,
            260, 261, 262, 263, 264, 265, 266, 267, 268, 269,
        };
    }

    static String byLdcW() { return "above 255"; }

    public static void main(String[] args) {
        System.out.println(byLdc());
        System.out.println(byLdcW());
    }
}
