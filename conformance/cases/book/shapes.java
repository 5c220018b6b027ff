// One resolved method runs different code for receivers of different classes.
//
// Tests: JVMS §5.4.6, JVMS §5.4.3.3, JVMS §2.6.3, JVMS §2.5.5
// Expected: exit 0
//   | 5
//   | 8
// Origin: the specification

class Main {
    public static void main(String[] args) {
        System.out.println(cost(new Square()));
        System.out.println(cost(new Cube()));
    }

    static int cost(Shape shape) {
        return shape.sides() + shape.layers();
    }
}

interface Flat {
    default int layers() { return 1; }
}

class Shape implements Flat {
    int sides() { return 0; }
}

class Square extends Shape {
    int sides() { return 4; }
}

class Cube extends Square {
    public int layers() { return 4; }
}
