package botbattle.host;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** What a game can change outside its own class loader, as it was before any game ran. */
final class Globals {
    private final PrintStream console = System.err;
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();

    /** Readies the JVM for a game. What a quiet one prints is thrown away. */
    void reset(boolean quiet) throws UnsupportedEncodingException {
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        System.setIn(new ByteArrayInputStream(new byte[0])); // The real one carries requests.
        System.setOut(newConsole(quiet));
        System.setErr(newConsole(quiet));
    }

    /** A game may close this stream without closing the next game's. */
    private PrintStream newConsole(boolean quiet) throws UnsupportedEncodingException {
        OutputStream sink = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                if (!quiet) {
                    console.write(bytes, start, length);
                }
            }
        };
        return new PrintStream(sink, true, "UTF-8");
    }
}
