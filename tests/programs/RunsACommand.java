public class RunsACommand {
    public static void main(String[] args) throws Exception {
        var boards = new java.util.Scanner(System.in);
        while (boards.hasNextLine()) {
            boards.nextLine();
            System.out.println("ok " + new ProcessBuilder("true").start().waitFor());
        }
    }
}
