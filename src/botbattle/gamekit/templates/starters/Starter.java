import java.io.PrintStream;
import java.util.Scanner;

public class Starter {
    // The game's rules say what a board and a move look like.
    static String chooseMove(String board) {
        System.out.println("The board is " + board); // Anything you print goes to your bot's log.
        System.out.println("@plot length " + board.length()); // This makes a chart beside the board.
        return "1";
    }

    // The rest talks to the arena, one line for each board. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            moves.println(chooseMove(boards.nextLine()));
            moves.flush();
        }
    }
}
