import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

public class Starter {
    // Returns a move such as move;3 or retreat;1 or attack;22 or shuffle.
    static String chooseMove(List<Integer> myTiles, int distance) {
        // Anything you print goes to your bot's log.
        System.out.println("Tiles " + myTiles + " distance " + distance);
        // One tile is easy to block. Try more!
        if (myTiles.contains(distance)) return "attack;" + distance;
        int smallest = Collections.min(myTiles);
        if (smallest < distance) return "move;" + smallest;
        return "retreat;" + smallest;
    }

    // The rest talks to the arena. You need not change it.
    public static void main(String[] args) {
        PrintStream moves = System.out;
        System.setOut(System.err);
        Scanner boards = new Scanner(System.in);
        while (boards.hasNextLine()) {
            String[] parts = boards.nextLine().split(";");
            List<Integer> tiles = new ArrayList<>();
            for (char tile : parts[1].toCharArray()) tiles.add(tile - '0');
            moves.println(chooseMove(tiles, parts[2].indexOf('2') - parts[2].indexOf('1')));
            moves.flush();
        }
    }
}
