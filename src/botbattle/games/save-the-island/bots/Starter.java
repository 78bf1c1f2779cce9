import java.io.PrintStream;
import java.util.Arrays;
import java.util.Scanner;

public class Starter {
    // Return a move such as "move;3", "retreat;1", "attack;22" or "shuffle".
    static String chooseMove(int[] myTiles, int distance) {
        // Anything you print goes to your bot's log.
        System.out.println("Tiles " + Arrays.toString(myTiles) + " distance " + distance);
        // This is written on the board, under cell 7.
        System.out.println("@text 7 1 I was " + distance + " away");
        for (int tile : myTiles) {
            if (tile == distance) return "attack;" + tile; // Two or three tiles would hit harder...
        }
        for (int tile : myTiles) {
            if (tile < distance) return "move;" + tile;
        }
        return "retreat;" + myTiles[0];
    }

    // The rest talks to the arena, one line for each turn. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            int[] tiles = parts[1].chars().map(digit -> digit - '0').toArray();
            String island = parts[2];
            moves.println(chooseMove(tiles, island.indexOf('2') - island.indexOf('1')));
            moves.flush();
        }
    }
}
