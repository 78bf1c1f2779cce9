import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

public class Starter {
    // Return one of the moves, such as "left". board[row][column] is a tile, or 0 if empty.
    static String chooseMove(int[][] board, List<String> moves) {
        // Anything you print goes to your bot's log.
        System.out.println("The bottom row is " + Arrays.toString(board[3]));
        // This draws an arrow down column 0.
        System.out.println("@line 0 0 0 3");
        if (moves.contains("down")) return "down";
        return moves.get(moves.size() - 1); // Would another move merge more tiles?
    }

    // The rest talks to the arena, one line for each turn. You need not change it.
    public static void main(String[] args) {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            int[][] board = Arrays.stream(parts[0].split("/"))
                    .map(row -> Arrays.stream(row.split(",")).mapToInt(Integer::parseInt).toArray())
                    .toArray(int[][]::new);
            answers.println(chooseMove(board, Arrays.asList(parts[1].split(","))));
            answers.flush();
        }
    }
}
