import java.io.PrintStream;
import java.util.Arrays;
import java.util.Scanner;

public class Starter {
    // Return a free cell, from 0 to 8. Each of `cells` is 0 if free, or else 1 or 2.
    static int chooseMove(int[] cells, int me) {
        // Anything you print goes to your bot's log.
        System.out.println("I am player " + me + " and I see " + Arrays.toString(cells));
        // This lights up column 1, row 1 of the board.
        System.out.println("@cell 1 1");
        if (cells[4] == 0) return 4; // The centre.
        int cell = 0;
        while (cells[cell] != 0) cell++;
        return cell; // The first free cell. Could another one win, or block?
    }

    // The rest talks to the arena, one line for each turn. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            int[] cells = parts[1].chars().map(digit -> digit - '0').toArray();
            moves.println(chooseMove(cells, Integer.parseInt(parts[0])));
            moves.flush();
        }
    }
}
