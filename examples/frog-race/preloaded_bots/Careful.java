import java.util.Scanner;

/** Never gambles on a long hop, and never gets wet. */
public class Careful {
    public static void main(String[] arguments) {
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] board = boards.nextLine().split(";");
            int place = Integer.parseInt(board[0]);
            boolean gapAhead = board[2].startsWith("~", place + 2);
            System.err.println(gapAhead ? "Water two ahead" : "All clear");
            System.out.println(gapAhead ? "hop;1" : "hop;2");
        }
    }
}
