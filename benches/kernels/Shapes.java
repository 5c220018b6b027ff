/** Calls with many targets, type tests and switches. */
public class Shapes {
    enum Kind { ROUND, SQUARE, LINE, DOT }

    abstract static class Shape {
        int size = 3;

        abstract Kind kind();

        int area() { return size; }
    }

    static class Round extends Shape { Kind kind() { return Kind.ROUND; } int area() { return 3 * size * size; } }
    static class Square extends Shape { Kind kind() { return Kind.SQUARE; } int area() { return size * size; } }
    static class Line extends Shape { Kind kind() { return Kind.LINE; } }
    static class Dot extends Line { Kind kind() { return Kind.DOT; } }

    public static void main(String[] args) {
        Shape[] all = {new Round(), new Square(), new Line(), new Dot(), new Square(), new Round(), new Dot()};
        int sum = 0;
        for (int i = Integer.parseInt(args[0]) * 10_000; i > 0; i--) {
            Shape shape = all[i % all.length];
            switch (shape.kind()) {
                case ROUND: sum += shape.area(); break;
                case SQUARE: sum ^= shape.area(); break;
                default: sum += shape instanceof Dot ? 1 : shape.size;
            }
        }
        System.out.println(sum);
    }
}
