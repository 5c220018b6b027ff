// Of two classes whose initializers need each other, the second sees the first half done.
//
// Tests: JVMS §5.5, JLS §12.4.2
// Expected: exit 0
//   | 111
//   | 101
// Origin: the specification

class Main {
    public static void main(String[] args) {
        System.out.println(Ping.b);
        System.out.println(Pong.c);
    }
}

class Ping {
    static int a = 1;
    static int b = Pong.c + 10;
}

class Pong {
    static int c = Ping.a + Ping.b + 100;
}
