/** Arrays of arrays of doubles and floats. */
public class Matrix {
    public static void main(String[] args) {
        int n = 40;
        double[][] a = new double[n][n], product = new double[n][n];
        float[] weights = new float[n];
        for (int i = 0; i < n * n; i++) a[i / n][i % n] = weights[i % n] = i % 7 * 0.25f;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    double sum = 0;
                    for (int k = 0; k < n; k++) sum += a[i][k] * a[k][j];
                    product[i][j] += Math.sqrt(sum) * weights[j];
                }
            }
        }
        System.out.println((long) product[3][5]);
    }
}
