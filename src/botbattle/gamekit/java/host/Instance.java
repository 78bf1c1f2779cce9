package botbattle.host;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One Game object. Its class loader and thread are its own, so no static field outlives it. */
final class Instance {
    private static final long STACK_BYTES = 8L << 20;
    private static final List<Class<?>> WHOLE_NUMBERS =
            Arrays.<Class<?>>asList(int.class, Integer.class, long.class, Long.class, short.class);

    private final URLClassLoader loader;
    private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newThread);
    private final Map<String, Method> methods = new HashMap<>();
    private Thread thread;
    private Object game;

    Instance(URL[] classPath) {
        loader = new URLClassLoader(classPath, ClassLoader.getSystemClassLoader().getParent());
    }

    /** Runs a request on the game's thread, which leaves the caller free to notice a hang. */
    void answer(Wire wire, String action, String[] arguments) {
        executor.execute(() -> {
            try {
                Object value = perform(action, arguments);
                wire.reply("ok", value == null ? null : value.toString());
            } catch (Throwable error) {
                wire.reply("threw", Traces.of(error));
            }
        });
    }

    String stack() {
        return Traces.of(thread.getStackTrace());
    }

    void close() throws IOException, InterruptedException {
        executor.shutdown();
        thread.join();
        loader.close();
    }

    private Thread newThread(Runnable work) {
        thread = new Thread(null, work, "game", STACK_BYTES);
        thread.setContextClassLoader(loader);
        return thread;
    }

    private Object perform(String action, String[] arguments) throws ReflectiveOperationException {
        switch (action) {
            case "new":
                return construct();
            case "field":
                return wholeNumberField(arguments[0]);
            case "getWinner":
                return winner();
            default:
                return invoke(methods.get(action), arguments);
        }
    }

    /** Returns what is wrong with the class, or null once there is a game. */
    private String construct() throws ReflectiveOperationException {
        Class<?> type;
        Class<?> contract;
        Constructor<?> constructor;
        String declaration = "Game.java must declare `public class Game implements GameInterface`,"
                + " with no `package` line.";
        try {
            type = loader.loadClass("Game");
            contract = loader.loadClass("GameInterface");
            constructor = type.getDeclaredConstructor();
        } catch (ClassNotFoundException missing) {
            return declaration;
        } catch (NoSuchMethodException missing) {
            return "Game needs a constructor that takes no arguments.";
        }
        if (!contract.isAssignableFrom(type)) {
            return declaration;
        }
        for (Method method : contract.getMethods()) {
            method.setAccessible(true);
            methods.put(method.getName(), method);
        }
        constructor.setAccessible(true);
        game = constructor.newInstance();
        return null;
    }

    private Object invoke(Method method, String[] arguments) throws ReflectiveOperationException {
        Class<?>[] types = method.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            if (types[i] == int.class) {
                values[i] = Integer.valueOf(arguments[i]);
            } else if (types[i].isEnum()) {
                Field constant = types[i].getField(arguments[i]);
                constant.setAccessible(true);
                values[i] = constant.get(null);
            } else {
                values[i] = arguments[i];
            }
        }
        return method.invoke(game, values);
    }

    /** Null only if the game has no such method. */
    private Object winner() throws ReflectiveOperationException {
        List<Method> candidates = new ArrayList<>();
        for (Class<?> type = game.getClass(); type != null; type = type.getSuperclass()) {
            candidates.addAll(Arrays.asList(type.getDeclaredMethods()));
        }
        candidates.addAll(Arrays.asList(game.getClass().getMethods())); // Adds default methods.
        for (Method method : candidates) {
            if (method.getName().equals("getWinner")
                    && method.getParameterCount() == 0
                    && WHOLE_NUMBERS.contains(method.getReturnType())) {
                method.setAccessible(true);
                Object winner = method.invoke(game);
                return winner == null ? 0 : winner;
            }
        }
        return null;
    }

    private Object wholeNumberField(String name) throws ReflectiveOperationException {
        for (Class<?> type = game.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && WHOLE_NUMBERS.contains(field.getType())) {
                    field.setAccessible(true);
                    return field.get(game);
                }
            }
        }
        return null;
    }
}
