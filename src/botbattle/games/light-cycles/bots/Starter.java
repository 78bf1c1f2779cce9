import java.io.PrintStream;
import java.util.Arrays;
import java.util.Scanner;

public class Starter {
    static final char[] WAYS = {'N', 'E', 'S', 'W'};
    static final int[] DOWN = {-1, 0, 1, 0};
    static final int[] RIGHT = {0, 1, 0, -1};

    // Return 'N', 'E', 'S' or 'W'. You are at board[row][column], and '.' is an empty cell.
    static char chooseMove(char[][] board, int row, int column) {
        // Anything you print goes to your bot's log.
        System.out.println("I am at row " + row + ", column " + column);
        // This lights up my cell on the board.
        System.out.println("@cell " + column + " " + row);
        for (int way = 0; way < 4; way++) {
            // The next cell that way. The edges wrap.
            int nextRow = Math.floorMod(row + DOWN[way], board.length);
            int nextColumn = Math.floorMod(column + RIGHT[way], board[0].length);
            if (board[nextRow][nextColumn] == '.') return WAYS[way]; // Could it be a dead end?
        }
        return 'N'; // Every way is blocked.
    }

    // The rest talks to the arena, one line for each turn. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            char[][] board = Arrays.stream(parts[3].split("/"))
                    .map(String::toCharArray)
                    .toArray(char[][]::new);
            moves.println(chooseMove(board, Integer.parseInt(parts[1]), Integer.parseInt(parts[2])));
            moves.flush();
        }
    }
}
