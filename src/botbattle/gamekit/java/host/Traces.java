package botbattle.host;

import java.lang.reflect.InvocationTargetException;

/** Stack traces for a game's author, without the host's own frames. */
final class Traces {
    private static final int MOST_FRAMES = 25;
    private static final int MOST_CAUSES = 5;

    private Traces() {}

    static String of(Throwable thrown) {
        Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        StringBuilder trace = new StringBuilder();
        for (int depth = 0; error != null && depth < MOST_CAUSES; depth++) {
            trace.append(depth == 0 ? "" : "\nCaused by: ");
            trace.append(error).append(of(error.getStackTrace()));
            error = error.getCause();
        }
        return trace.toString();
    }

    static String of(StackTraceElement[] frames) {
        int end = 0;
        while (end < frames.length && !frames[end].getClassName().startsWith("botbattle.host.")) {
            end++;
        }
        while (end > 0 && isPlumbing(frames[end - 1])) {
            end--;
        }
        StringBuilder trace = new StringBuilder();
        for (int i = 0; i < Math.min(end, MOST_FRAMES); i++) {
            trace.append("\n    at ").append(frames[i]);
        }
        if (end > MOST_FRAMES) {
            trace.append("\n    ... ").append(end - MOST_FRAMES).append(" more");
        }
        return trace.toString();
    }

    private static boolean isPlumbing(StackTraceElement frame) {
        return frame.getClassName().matches("(java|jdk|sun)\\..*");
    }
}
