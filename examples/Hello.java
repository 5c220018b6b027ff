/** The smallest program that prints. The JDK's whole start-up runs before it. */
public class Hello {
    public static void main(String[] args) {
        System.out.println("Hello, World!");
    }
}
