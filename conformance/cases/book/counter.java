// An object is made, a method changes its field, and the field is read.
//
// Tests: JVMS §2.6, JVMS §2.5.3, JVMS §2.9, JVMS §2.7
// Expected: exit 0
//   | 5
// Origin: the specification

class Main {
    public static void main(String[] args) {
        Counter counter = new Counter();
        counter.add(5);
        System.out.println(counter.total);
    }
}

class Counter {
    int total;

    void add(int n) {
        total += n;
    }
}
