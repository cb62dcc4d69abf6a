import java.util.Scanner;

/** One case of FatMouse, as a contestant would write it. */
public class Mouse {
    static int n, k;
    static int[][] cheese = new int[105][105], best = new int[105][105];

    static int eat(int row, int column) {
        if (best[row][column] >= 0) return best[row][column];
        int most = 0;
        for (int step = -k; step <= k; step++) {
            for (int[] to : new int[][] {{row + step, column}, {row, column + step}}) {
                boolean isInside = to[0] >= 0 && to[0] < n && to[1] >= 0 && to[1] < n;
                if (isInside && cheese[to[0]][to[1]] > cheese[row][column]) most = Math.max(most, eat(to[0], to[1]));
            }
        }
        return best[row][column] = cheese[row][column] + most;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        k = in.nextInt();
        for (int cell = 0; cell < n * n; cell++) {
            cheese[cell / n][cell % n] = in.nextInt();
            best[cell / n][cell % n] = -1;
        }
        System.out.println(eat(0, 0));
    }
}
