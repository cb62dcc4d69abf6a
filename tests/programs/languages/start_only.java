// FatMouse that never moves: right only when no neighbour is larger. The class is not named after the file.
import java.util.Scanner;

public class Mouse {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int n = in.nextInt(); n > 0; n = in.nextInt()) {
            in.nextInt();
            System.out.println(in.nextInt());
            for (int at = 1; at < n * n; at++) in.nextInt();
        }
    }
}
