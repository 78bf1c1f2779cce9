public class Hoards {
    public static void main(String[] args) {
        byte[][] hoard = new byte[300][1 << 20];
        var boards = new java.util.Scanner(System.in);
        while (boards.hasNextLine()) System.out.println("ok " + boards.nextLine() + hoard.length);
    }
}
