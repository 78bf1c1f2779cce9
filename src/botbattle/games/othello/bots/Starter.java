import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

public class Starter {
    // Return one of the moves, such as "d3". board[row][column] is 0 if empty, or else 1 or 2.
    // board[0][0] is a1, and board[2][3] is d3.
    static String chooseMove(int[][] board, int me, List<String> moves) {
        // Anything you print goes to your bot's log.
        System.out.println("I am player " + me + ", with " + timeLeftMs() + " ms for " + moves);
        // This lights up a1: column 0, row 0.
        System.out.println("@cell 0 0 gold");
        for (String move : moves) {
            if (List.of("a1", "h1", "a8", "h8").contains(move)) return move; // A corner never flips.
        }
        return moves.get(0); // Is another move better than the first?
    }

    // The time that this turn began with, bank included.
    static long timeLeftMs() {
        String clock = System.getenv("BOTBATTLE_CLOCK");
        try {
            return clock == null ? 1000 : Long.parseLong(Files.readString(Path.of(clock)).trim());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    // The rest talks to the arena, one line for each turn. You need not change it.
    public static void main(String[] args) {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            int[][] board = Arrays.stream(parts[1].split("/"))
                    .map(row -> row.chars().map(digit -> digit - '0').toArray())
                    .toArray(int[][]::new);
            List<String> moves = Arrays.asList(parts[2].split(","));
            answers.println(chooseMove(board, Integer.parseInt(parts[0]), moves));
            answers.flush();
        }
    }
}
