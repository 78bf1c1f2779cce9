import java.lang.management.ManagementFactory;
import java.nio.file.*;

/** Spends the time in ms.txt on each move: computing or, given sleep.txt, sleeping. */
public class Works {
    public static void main(String[] args) throws Exception {
        long ms = Long.parseLong(Files.readString(Path.of("ms.txt")));
        boolean sleeps = Files.exists(Path.of("sleep.txt"));
        var clock = ManagementFactory.getThreadMXBean();
        var boards = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        while (boards.readLine() != null) {
            long until = clock.getCurrentThreadCpuTime() + ms * 1_000_000;
            if (sleeps) Thread.sleep(ms);
            else while (clock.getCurrentThreadCpuTime() < until) {}
            System.out.println("ok");
        }
    }
}
