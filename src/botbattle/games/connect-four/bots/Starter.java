import java.io.PrintStream;
import java.util.Arrays;
import java.util.Scanner;

public class Starter {
    // Return a column with room. board[row][column] is 0 if empty, or else 1 or 2.
    static int chooseMove(int[][] board, int me) {
        int[] topRow = board[0];
        // Anything you print goes to your bot's log.
        System.out.println("I am player " + me + " and the top row is " + Arrays.toString(topRow));
        int middle = topRow.length / 2;
        // This lights up that column's top cell.
        System.out.println("@cell " + middle + " 0");
        if (topRow[middle] == 0) return middle;
        int column = 0;
        while (topRow[column] != 0) column++;
        return column; // The first column with room. Could another one win, or block?
    }

    // The rest talks to the arena, one line for each turn. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            int[][] board = Arrays.stream(parts[1].split("/"))
                    .map(row -> row.chars().map(digit -> digit - '0').toArray())
                    .toArray(int[][]::new);
            moves.println(chooseMove(board, Integer.parseInt(parts[0])));
            moves.flush();
        }
    }
}
