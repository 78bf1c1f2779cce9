import java.io.PrintStream;
import java.util.Scanner;

public class Starter {
    // Returns a cell from 0 to 8. In `cells`, 0 is free, and 1 and 2 are the players.
    static int chooseMove(int[] cells, int me) {
        // Anything you print goes to your bot's log.
        System.out.println("I am player " + me);
        // The first free cell. Could you win, or block, instead?
        int cell = 0;
        while (cells[cell] != 0) cell++;
        return cell;
    }

    // The rest talks to the arena. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            int[] cells = parts[1].chars().map(mark -> mark - '0').toArray();
            moves.println(chooseMove(cells, Integer.parseInt(parts[0])));
            moves.flush();
        }
    }
}
