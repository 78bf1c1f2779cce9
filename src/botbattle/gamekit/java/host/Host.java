package botbattle.host;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Answers the engine's requests until standard input closes. A request is an instance's name, an
 * action, and the action's arguments.
 */
public final class Host {
    private final Wire wire;
    private final URL[] classPath;
    private final Globals globals = new Globals();
    private final Map<String, Instance> instances = new HashMap<>();

    private Host(Wire wire, URL[] classPath) {
        this.wire = wire;
        this.classPath = classPath;
    }

    /** The arguments are the path to write replies to, then the game's class path. */
    public static void main(String[] arguments) {
        try {
            URL[] classPath = new URL[arguments.length - 1];
            for (int i = 0; i < classPath.length; i++) {
                classPath[i] = new File(arguments[i + 1]).toURI().toURL();
            }
            new Host(new Wire(arguments[0]), classPath).serve();
        } catch (EOFException engineIsDone) {
            Runtime.getRuntime().halt(0); // Waits for none of the game's threads or hooks.
        } catch (Throwable error) {
            error.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private void serve() throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit));
        int ownThreads = Thread.activeCount();
        wire.reply("ok", null);
        while (true) {
            String[] request = wire.receive();
            String name = request[0];
            String action = request[1];
            String[] arguments = Arrays.copyOfRange(request, 2, request.length);
            if (action.equals("stack")) {
                wire.reply("stack", instances.get(name).stack());
            } else if (action.equals("close")) {
                instances.remove(name).close();
                boolean threadsLeft = Thread.activeCount() > ownThreads + instances.size();
                wire.reply("ok", threadsLeft ? "threads left" : null);
            } else {
                if (action.equals("new")) {
                    globals.reset(arguments[0].equals("quiet"));
                    instances.put(name, new Instance(classPath));
                }
                instances.get(name).answer(wire, action, arguments);
            }
        }
    }

    /** Says where the game called System.exit. */
    private void reportExit() {
        for (StackTraceElement[] frames : Thread.getAllStackTraces().values()) {
            for (int i = 0; i < frames.length; i++) {
                if (frames[i].getClassName().equals("java.lang.Runtime")
                        && frames[i].getMethodName().equals("exit")) {
                    wire.reply("exit", Traces.of(Arrays.copyOfRange(frames, i + 1, frames.length)));
                }
            }
        }
        Runtime.getRuntime().halt(1);
    }
}
