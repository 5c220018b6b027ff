// The clone of an array is a new array with the same components.
//
// Tests: JLS §10.7, JVMS §6.5.invokevirtual
// Expected: exit 0
//   | true
//   | true
// Origin: the specification

class Main {
    public static void main(String[] args) {
        int[][] grid = new int[1][1];
        int[][] copy = grid.clone();
        System.out.println(copy != grid);
        System.out.println(copy[0] == grid[0]);
    }
}
