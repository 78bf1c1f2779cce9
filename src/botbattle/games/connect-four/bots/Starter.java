import java.io.PrintStream;
import java.util.Arrays;
import java.util.Scanner;

public class Starter {
    // Returns a column. rows[0] is the top row; 0 is free, and 1 and 2 are the players.
    static int chooseMove(int[][] rows, int me) {
        // Anything you print goes to your bot's log.
        System.out.println("I am player " + me);
        // The first column with room. Is the middle better?
        int column = 0;
        while (rows[0][column] != 0) column++;
        return column;
    }

    // The rest talks to the arena. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            int[][] rows = Arrays.stream(parts[1].split("/"))
                .map(row -> row.chars().map(disc -> disc - '0').toArray())
                .toArray(int[][]::new);
            moves.println(chooseMove(rows, Integer.parseInt(parts[0])));
            moves.flush();
        }
    }
}
