import java.util.Scanner;

/** Hops without looking. */
public class Random {
    public static void main(String[] arguments) {
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            boards.nextLine();
            System.out.println("hop;" + (1 + (int) (Math.random() * 3)));
        }
    }
}
